// The scene that a command is given.
#include <fmt/format.h>

#include "app/commands/commands.hpp"
#include "engine/model/library.hpp"
#include "engine/model/named_files.hpp"

namespace wt {

Scene with_overrides(const Scene& scene, const CommonOptions& common) {
    return common.overrides.empty() ? scene
                                    : parse_scene(scene_to_toml(scene), common.scene, scene.folder, common.overrides);
}

ProtectedFiles given_files(const CommonOptions& common) {
    ProtectedFiles files;
    if (!common.overrides.empty() && !is_data_file(common.scene)) files = inputs_of_file(common.scene);
    files.add(common.scene);
    return files;
}

void refuse_answers(const CommonOptions& common) {
    if (common.answers.empty()) return;
    throw InputError(Origin{"--" + common.answers.begin()->first},
                     "this is for a data file; change a scene with --set");
}

Scene scene_for(const CommonOptions& common, const RunObserver& observer) {
    if (!is_data_file(common.scene)) {
        refuse_answers(common);
        return open_scene(common.scene, common.overrides);
    }
    const Proposal proposal = Import(common.scene).propose(common.answers, nullptr);
    for (const auto& [key, answer] : common.answers) {
        const auto asked = std::ranges::find(proposal.questions, key, &Question::key);
        if (asked == proposal.questions.end() && proposal.problem.empty())
            throw InputError(Origin{"--" + key}, "this file has no use for it");
        if (asked != proposal.questions.end() && asked->is_guessed)
            throw InputError(
                Origin{"--" + key},
                unknown(key, answer, std::vector<std::string_view>(asked->choices.begin(), asked->choices.end())));
    }
    if (!proposal.scene) throw InputError(proposal.problem);
    for (const Question& question : proposal.questions) {
        if (question.is_guessed)
            observer.warning(
                fmt::format("{} is taken to be {}", question.key.substr(0, question.key.find(' ')), question.answer));
    }
    for (const std::string& note : proposal.notes) observer.warning(note);
    return with_overrides(*proposal.scene, common);
}

}  // namespace wt
