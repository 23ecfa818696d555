// The workspace and its files: opening, saving, reloading, and the steps of a lesson.
#include <fmt/format.h>
#include <malloc.h>

#include "app/state/workspace.hpp"
#include "engine/model/library.hpp"
#include "engine/model/named_files.hpp"
#include "engine/scene/difference.hpp"
#include "engine/studies/import/import.hpp"

namespace wt {

namespace fs = std::filesystem;

Draft open_draft(const std::string& file_or_name, const std::vector<std::string>& overrides) {
    std::error_code ignored;
    const bool has_file = fs::is_regular_file(file_or_name, ignored);
    const SceneFile file = has_file ? SceneFile::at(file_or_name, overrides) : SceneFile{};
    return {open_scene(file_or_name, overrides), fs::path(file_or_name).stem(), file};
}

fs::path Workspace::folder() const {
    std::error_code ignored;
    return source().empty() ? fs::current_path(ignored) : source().path.parent_path();
}

std::string Workspace::name_to_save() const {
    return is_in_step() && step_file_.empty() ? fmt::format("{}-step-{}", name_, lesson_->number()) : name();
}

Draft Workspace::draft() const {
    return {player_->timeline().latest(), name_to_save(), is_in_step() ? step_file_ : file_, has_unsaved_changes()};
}

ProtectedFiles Workspace::inputs() const {
    ProtectedFiles files = inputs_of(player_->timeline().latest());
    files.add(inputs_of(lesson_->cover()));
    files.add(inputs_of_file(file_.path));
    files.add(step_file_.path);
    return files;
}

void Workspace::adopt(const Draft& draft) {
    start(draft.scene);
    malloc_trim(0);  // or the heap may keep a gigabyte of the last scene's history
    file_ = draft.file;
    step_file_ = {};
    name_ = draft.name;
    is_unsaved_ = draft.is_unsaved;
    has_conflict_ = false;
    lesson_.emplace(draft.scene);
    messages_.clear();
    if (file_.empty()) return;
    used_files.push_back(file_.path);
    attempt([&] { lesson_->check(); });
}

void Workspace::leave(std::function<void()> action, bool closes) {
    if (has_unsaved_changes() && (closes || is_unsaved_ || !file().empty())) {
        leaving_ = std::move(action);
        return;
    }
    requests_.emplace_back([this, action = std::move(action)] {
        const Draft old = draft();
        action();
        leave_behind(old);
    });
}

void Workspace::leave_behind(const Draft& old) {
    if (!old.is_unsaved) return;
    left_behind = old;
    tell("Your changes to " + old.name + " are among the recent files", false);
}

void Workspace::open(const std::string& file_or_name, bool built_in) {
    attempt([&] {
        if (!built_in && is_data_file(file_or_name)) return void(data_files.emplace_back(file_or_name));
        const auto read = [=] {
            return built_in ? Draft{built_in_scene(file_or_name), file_or_name} : open_draft(file_or_name);
        };
        // First now, so that a bad file asks nothing; and again later, since the answer may have saved over it.
        if (has_unsaved_changes() && !built_in) read();
        leave([=, this] { adopt(read()); });
    });
}

void Workspace::reload() {
    requests_.emplace_back([this] {
        has_conflict_ = false;
        messages_.clear();
        const Draft old = draft();
        const int step = step_file_.empty() ? lesson_->number() : 0;
        const bool was_paused = !player_->playing();
        const double time = simulation().time();
        const Scene before = lesson_->cover();
        const bool is_only_moved = !is_in_step() && !old.is_unsaved;
        adopt(open_draft(source().path, source().overrides));
        // The camera stays where the user has put it, unless the file now has another view or another grid.
        if (is_only_moved && before.view() == scene().view() && before.grid() == scene().grid())
            edit(edits_between(before, old.scene));
        if (step > 0) take_step(std::min(step, lesson_->size()));
        if (was_paused) player_->seek(step_at(std::min(time, player_->end_time()), simulation().time_step()));
        tell("Reloaded " + source().path.filename().string(), false);
        leave_behind(old);
    });
}

void Workspace::go_to_step(int number) {
    if (number < 0 || number > lesson_->size()) return;
    const auto go = [=, this] { take_step(number); };
    // What is tried in a step is meant to be thrown away, but an edit of the lesson itself is not.
    !is_in_step() && !file_.empty() ? leave(go) : void(requests_.emplace_back(go));
}

void Workspace::take_step(int number) {
    lesson_->go_to(number, *player_, [&](const Scene& scene) -> Player& {
        start(scene);
        return *player_;
    });
    is_answer_shown = false;
    step_file_ = {};
    player_->mark_saved();
}

void Workspace::save(const fs::path& path) {
    requests_.emplace_back([=, this] {
        if (is_in_step() && file_.is(path)) {
            throw InputError(
                fmt::format("{} is the lesson, and would lose its steps; save this step under another name",
                            path.filename().string()));
        }
        has_conflict_ = source().is(path) && source().has_changed();
        if (!has_conflict_) write(path, false);
    });
}

void Workspace::save_over_changes() {
    has_conflict_ = false;
    requests_.emplace_back([this] { write(file(), true); });
}

void Workspace::write(const fs::path& path, bool keeps_old) {
    const Scene scene = player_->timeline().latest();
    const SceneFile& own = is_in_step() ? step_file_ : file_;
    if (!own.is(path)) inputs().check_output(path);
    const std::optional<fs::path> backup = save_scene(scene, path, keeps_old);
    const SceneFile saved = SceneFile::at(path);
    if (is_in_step()) {
        step_file_ = saved;
    } else {
        file_ = saved;
        name_ = path.stem();
        lesson_.emplace(scene);  // or going back from a step would undo the save
    }
    player_->mark_saved();
    is_unsaved_ = false;
    used_files.push_back(saved.path);
    tell("Saved " + saved.path.string() + note_on(backup), false);
}

std::string note_on(const std::optional<fs::path>& backup) {
    return backup ? ". The old file is kept as " + backup->filename().string() : "";
}

}  // namespace wt
