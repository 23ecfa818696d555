// What the window has open, and the changes that its panels ask for.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "app/state/scene_file.hpp"
#include "engine/base/protected_files.hpp"
#include "engine/physics/elastic/scan.hpp"
#include "engine/scene/edit.hpp"
#include "engine/session/comparison.hpp"
#include "engine/session/lesson.hpp"

namespace wt {

enum class Tool { select, source, receiver, probe, flaw, brush, eraser, box, ellipse, polygon, basin, measure, pan };
enum class ComparisonLayout { beside, wipe, difference };
enum class Sheet { none, gallery, keys, import };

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

struct Message {
    std::string text;
    bool is_error = false;
    double age = 0;  // seconds
};

// Panels read a scene that holds still for the whole frame. What they ask for is done by commit(), between frames, and
// whatever fails there becomes a message and leaves the scene as it was.
class Workspace {
public:
    Workspace(const Draft& draft, Backend backend, std::optional<HistoryBudget> budget);

    const Player& player() const { return *player_; }
    // For a film, which has no panels and lets failures end it.
    Player& player_to_drive() { return *player_; }
    const Simulation& simulation() const { return player_->simulation(); }
    const Scene& scene() const { return simulation().now(); }
    const Scales& scales() const { return player_->scales(); }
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
    // Changes each time a scene is opened.
    int generation() const { return generation_; }

    void edit(Edits edits);
    void set(const Record& record, const ParamInfo& param, std::optional<Value> value) {
        edit({set_value(record, param, std::move(value))});
    }
    // Gives the item a name, and selects it. Returns its path.
    std::string add(Record item, std::string_view stem);
    void control(std::function<void(Player&)> action);
    // A data file goes to the import preview instead.
    void open(const std::string& file_or_name, bool built_in);
    // If that is the scene's own file and it has changed on disk, this waits for the user to answer.
    void save(const std::filesystem::path& path);
    bool has_conflict() const { return has_conflict_; }
    void drop_conflict() { has_conflict_ = false; }
    // The other version is kept in a backup.
    void save_over_changes();
    // Reads the source again, and stays at the same step of a lesson. Unsaved changes become `left_behind`.
    void reload();
    Draft draft() const;
    bool has_unsaved_changes() const { return is_unsaved_ || player_->has_unsaved_changes(); }

    // For what ends this scene. With unsaved changes it waits for the user to answer. Play with a scene that has no
    // file is not worth a question unless the window closes, and becomes `left_behind`.
    void leave(std::function<void()> action, bool closes = false);
    bool is_leaving() const { return leaving_ != nullptr; }
    void go_on_leaving() { requests_.emplace_back(std::exchange(leaving_, nullptr)); }
    void stay() { leaving_ = nullptr; }
    // At once, so only within an action of leave().
    void adopt(const Draft& draft);
    // For this scene and those opened later; nothing for the usual one.
    void set_budget(std::optional<HistoryBudget> budget);

    // While a scan runs, it is what the wave view shows, and the scene's own run waits. An edit that would change its
    // echoes cancels it. `probe` may be empty, for the one that the scene's [scan] chooses.
    void start_scan(const std::string& probe);
    void cancel_scan() { scanning_ = false; }
    bool is_scanning() const { return scanning_; }
    // The latest, complete or not; null if there is none. Each has a number of its own.
    const Scan* scan() const { return scan_.get(); }
    bool is_scan_stale() const { return effect_between(*scanned_, scene()) >= Effect::medium; }
    int scan_number() const { return scan_number_; }
    const Simulation& shown() const { return scanning_ ? scan_->simulation() : simulation(); }

    const Lesson& lesson() const { return *lesson_; }
    void go_to_step(int number);
    // The frozen copy that the scene is compared with, or null.
    const Comparison* comparison() const { return comparison_.get(); }
    void toggle_comparison();

    bool has_requests() const { return !requests_.empty(); }
    void commit();
    // Returns the steps taken.
    std::int64_t play(double elapsed, double budget);

    // What fails in it becomes a message.
    void attempt(const std::function<void()>& action);
    void tell(std::string text, bool is_error);
    std::vector<Message>& messages() { return messages_; }

    // The item at a path such as "shape.lens", or null.
    const Record* item(const std::string& path) const;
    const Record* selected() const { return item(selection); }

    bool offers(Tool wanted) const;

    Tool tool = Tool::source;
    ProbeKind probe_kind = ProbeKind::contact;
    FlawKind flaw_kind = FlawKind::hole;
    const Param<Points>* measure = &key::view::ruler;
    ComparisonLayout layout = ComparisonLayout::beside;
    Sheet sheet = Sheet::none;
    bool is_presenting = false, is_light = false, is_answer_shown = false;
    std::string selection;
    std::string wanted_file;  // the path of a setting that a file is to be chosen for
    // For others to take.
    std::vector<std::filesystem::path> data_files, used_files;
    std::optional<Draft> left_behind;

private:
    bool is_in_step() const { return lesson_->number() > 0; }
    void take_step(int number);
    void write(const std::filesystem::path& path, bool keeps_old);
    void leave_behind(const Draft& old);
    void follow_scan();
    std::int64_t advance_scan(double budget);
    void start(const Scene& scene);

    Backend backend_;
    std::optional<HistoryBudget> budget_;
    std::unique_ptr<Player> player_;
    std::optional<Lesson> lesson_;
    std::unique_ptr<Comparison> comparison_;
    std::unique_ptr<Scan> scan_;
    std::optional<Scene> scanned_;  // the scene as the scan last saw it
    bool scanning_ = false;
    int scan_number_ = 0;
    SceneFile file_, step_file_;  // the second is where this step of a lesson has been saved
    std::string name_;
    int generation_ = 0;
    bool is_unsaved_ = false, has_conflict_ = false;
    std::function<void()> leaving_;
    std::vector<std::function<void()>> requests_;
    std::vector<Message> messages_;
};

}  // namespace wt
