#include "app/state/scene_files.hpp"

#include <fmt/format.h>

#include "engine/base/system.hpp"
#include "engine/model/library.hpp"
#include "engine/model/named_files.hpp"
#include "engine/scene/difference.hpp"
#include "engine/scene/film_keys.hpp"
#include "engine/session/lesson_writing.hpp"

namespace wt {

namespace fs = std::filesystem;

Draft open_draft(const std::string& file_or_name, const std::vector<std::string>& overrides) {
    std::error_code ignored;
    const bool has_file = fs::is_regular_file(file_or_name, ignored);
    const SceneFile file = has_file ? SceneFile::at(file_or_name, overrides) : SceneFile{};
    return {open_scene(file_or_name, overrides), fs::path(file_or_name).stem(), file};
}

SceneFiles::SceneFiles(Document& document, Messages& messages, const Draft& draft)
    : document_(document), messages_(messages) {
    settle(draft);
}

fs::path SceneFiles::folder() const {
    std::error_code ignored;
    return source().empty() ? fs::current_path(ignored) : source().path.parent_path();
}

std::string SceneFiles::name_to_save() const {
    return is_in_step() && step_file_.empty() ? fmt::format("{}-step-{}", name_, lesson_->number()) : name();
}

Scene SceneFiles::scene_to_save() const {
    const Scene scene = document_.player().timeline().latest();
    if (is_writing_) return with_scene(*lesson_, scene).cover();
    if (lesson_->number() > 0 && is_unsaved_) return lesson_->cover();
    return is_directed(scene) ? with_shortening_given(scene) : scene;
}

Draft SceneFiles::draft() const {
    return {scene_to_save(), name_to_save(), is_in_step() ? step_file_ : file_, has_unsaved_changes()};
}

ProtectedFiles SceneFiles::inputs() const {
    ProtectedFiles files = inputs_of(document_.player().timeline().latest());
    files.add(inputs_of(lesson_->cover()));
    files.add(inputs_of_file(file_.path));
    files.add(step_file_.path);
    return files;
}

void SceneFiles::adopt(const Draft& draft) {
    document_.start(draft.scene);
    settle(draft);
}

void SceneFiles::settle(const Draft& draft) {
    return_free_memory();  // or the heap may keep a gigabyte of the last scene's history
    file_ = draft.file;
    step_file_ = {};
    name_ = draft.name;
    is_unsaved_ = draft.is_unsaved;
    has_conflict_ = is_writing_ = is_answer_shown = false;
    lesson_.emplace(draft.scene);
    earlier_.clear();
    messages_.clear();
    if (file_.empty()) return;
    used_files.push_back(file_.path);
    messages_.attempt([&] { lesson_->check(); });
}

void SceneFiles::read_again() {
    has_conflict_ = false;
    messages_.clear();
    const Draft old = draft();
    const int step = step_file_.empty() ? lesson_->number() : 0;
    const bool was_paused = !document_.player().playing();
    const double time = document_.simulation().time();
    const Scene before = lesson_->cover();
    const bool is_only_moved = !is_in_step() && !old.is_unsaved;
    adopt(open_draft(source().path, source().overrides));
    // The camera stays where the user has put it, unless the file now has another view or another grid.
    if (is_only_moved && before.view() == document_.scene().view() && before.grid() == document_.scene().grid())
        document_.edit(edits_between(before, old.scene));
    if (step > 0) take_step(std::min(step, lesson_->size()));
    Player& player = document_.player_to_drive();
    if (was_paused) player.seek(step_at(std::min(time, player.end_time()), player.simulation().time_step()));
    messages_.tell("Reloaded " + source().path.filename().string(), false);
}

void SceneFiles::take_step(int number) {
    if (lesson_->number() == 0 && is_unsaved_) lesson_.emplace(scene_to_save());
    lesson_->go_to(number, document_.player_to_drive(), [&](const Scene& scene) -> Player& {
        document_.start(scene);
        return document_.player_to_drive();
    });
    is_answer_shown = false;
    step_file_ = {};
    document_.player_to_drive().mark_saved();
}

void SceneFiles::open_step() {
    document_.start(scene_to_write(*lesson_));
    opened_ = lesson_;
    document_.player_to_drive().set_playing(true);
    is_answer_shown = false;
}

void SceneFiles::set_writing(bool is_writing) {
    if (is_writing_) rewrite([](const Lesson& lesson) { return Lesson(lesson.cover()); }, true);
    document_.request([=, this] {
        if (is_writing && lesson_->number() > 0) open_step();
        opened_ = lesson_;
        is_writing_ = is_writing;
        step_file_ = {};
    });
}

void SceneFiles::rewrite(std::function<Lesson(const Lesson&)> change, bool reopens) {
    document_.request([=, this, change = std::move(change)] {
        const Scene scene = document_.player().timeline().latest();
        const Lesson played = with_scene(*lesson_, scene), changed = change(played);
        if (reopens) changed.scene_at(changed.number());  // so that one which cannot open changes nothing
        is_unsaved_ = has_unsaved_changes() || changed.cover().steps != lesson_->cover().steps;
        lesson_ = changed;
        if (!reopens) return;
        if (scene_to_write(played).steps != scene.steps)
            messages_.tell("Later steps have dropped the changes that they can no longer make", false);
        if (played.cover() != opened_->cover()) earlier_.push_back(*opened_);
        if (changed.cover() != played.cover()) earlier_.push_back(played);
        open_step();
    });
}

void SceneFiles::take_back() {
    document_.request([this] {
        if (!can_take_back()) return;
        lesson_ = earlier_.back();
        earlier_.pop_back();
        is_unsaved_ = true;
        open_step();
    });
}

void SceneFiles::save(const fs::path& path) {
    document_.request([=, this] {
        if (is_in_step() && file_.is(path)) {
            throw InputError(
                fmt::format("{} is the lesson, and would lose its steps; save this step under another name",
                            path.filename().string()));
        }
        has_conflict_ = source().is(path) && source().has_changed();
        if (!has_conflict_) write(path, false);
    });
}

void SceneFiles::save_over_changes() {
    has_conflict_ = false;
    document_.request([this] { write(file(), true); });
}

void SceneFiles::write(const fs::path& path, bool keeps_old) {
    const Scene scene = scene_to_save();
    const SceneFile& own = is_in_step() ? step_file_ : file_;
    if (!own.is(path)) inputs().check_output(path);
    const std::optional<fs::path> backup = save_scene(scene, path, keeps_old);
    const SceneFile saved = SceneFile::at(path);
    if (is_in_step()) {
        step_file_ = saved;
    } else {
        file_ = saved;
        name_ = path.stem();
        lesson_.emplace(scene, lesson_->number());  // or going back from a step would undo the save
    }
    document_.player_to_drive().mark_saved();
    is_unsaved_ = false;
    used_files.push_back(saved.path);
    messages_.tell("Saved " + saved.path.string() + note_on(backup), false);
    lesson_->check();
}

std::string note_on(const std::optional<fs::path>& backup) {
    return backup ? ". The old file is kept as " + backup->filename().string() : "";
}

}  // namespace wt
