// Where the open scene belongs: its file, saving it, and the step of its lesson.
#pragma once

#include <filesystem>

#include "app/state/document.hpp"
#include "app/state/scene_file.hpp"
#include "engine/base/protected_files.hpp"
#include "engine/session/lesson.hpp"

namespace wt {

// A scene, and where it belongs.
struct Draft {
    Scene scene;
    std::string name;
    SceneFile file;  // empty if it has none of its own
    bool is_unsaved = false;
};
// Of a file, or of a built-in scene.
Draft open_draft(const std::string& file_or_name, const std::vector<std::string>& overrides = {});
// For the end of a message that a scene is saved.
std::string note_on(const std::optional<std::filesystem::path>& backup);

class SceneFiles {
public:
    // `draft` is the one that the document already holds.
    SceneFiles(Document& document, Messages& messages, const Draft& draft);

    // Where Save writes. Empty for a built-in scene, or a step of a lesson, that has not been saved.
    const std::filesystem::path& file() const { return (is_in_step() ? step_file_ : file_).path; }
    // Where the scene came from: that file, or else its lesson's.
    const SceneFile& source() const { return step_file_.empty() ? file_ : step_file_; }
    // That of the source, or else the present one.
    std::filesystem::path folder() const;
    std::string name() const { return step_file_.empty() ? name_ : step_file_.path.stem().string(); }
    // To offer for a new file. A step's is not that of its lesson.
    std::string name_to_save() const;
    // The scene's file and its lesson's, and all that they name. No output may replace these.
    ProtectedFiles inputs() const;
    Draft draft() const;
    bool has_unsaved_changes() const { return is_unsaved_ || document_.player().has_unsaved_changes(); }
    // As recovered work does, and a lesson that has just been written.
    bool came_unsaved() const { return is_unsaved_; }
    const Lesson& lesson() const { return *lesson_; }

    // While a lesson is being written, the open scene is what its present step comes to, and the lesson is what is
    // saved.
    bool is_writing() const { return is_writing_; }
    void set_writing(bool is_writing);
    // Changes the lesson that is being written. With `reopens`, the step that is then in hand is opened afresh.
    void rewrite(std::function<Lesson(const Lesson&)> change, bool reopens);
    // To the lesson as it was before the last step that was changed and left, or deleted.
    bool can_take_back() const { return is_writing_ && !earlier_.empty(); }
    void take_back();

    // If that is the scene's own file and it has changed on disk, this waits for the user to answer.
    void save(const std::filesystem::path& path);
    bool has_conflict() const { return has_conflict_; }
    void drop_conflict() { has_conflict_ = false; }
    // The other version is kept in a backup.
    void save_over_changes();

    // These three act at once and drop unsaved changes, so they are for the actions of an Opener.
    void adopt(const Draft& draft);
    void take_step(int number);
    // Stays at the same step of a lesson.
    void read_again();

    bool is_answer_shown = false;                   // of this step
    std::vector<std::filesystem::path> used_files;  // for the list of recent ones to take

private:
    // What is saved is then the step. While the lesson itself is unsaved, it is the lesson.
    bool is_in_step() const { return lesson_->number() > 0 && !is_writing_ && !is_unsaved_; }
    Scene scene_to_save() const;
    void open_step();
    void settle(const Draft& draft);
    void write(const std::filesystem::path& path, bool keeps_old);

    Document& document_;
    Messages& messages_;
    std::optional<Lesson> lesson_, opened_;  // the second as it was when the step in hand was opened to be written
    std::vector<Lesson> earlier_;
    SceneFile file_, step_file_;  // the second is where this step of a lesson has been saved
    std::string name_;
    bool is_unsaved_ = false, has_conflict_ = false, is_writing_ = false;
};

}  // namespace wt
