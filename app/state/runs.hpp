// Gives each frame's computing time to the document's run, its frozen copy, or a run on the side.
#pragma once

#include "app/state/document.hpp"
#include "engine/session/comparison.hpp"

namespace wt {

// A study that a physics makes on a copy of the scene. While it goes on, the wave view shows it and the scene's own run
// waits.
class SideRun {
public:
    virtual ~SideRun() = default;

    virtual Study& study() = 0;
    virtual std::string status() const = 0;
    // Takes in the edits of a frame. If they leave it unable to go on, it returns the message that says so.
    virtual std::optional<std::string> follow(const Scene& scene) = 0;
};

class Runs {
public:
    Runs(Document& document, Messages& messages) : document_(document), messages_(messages) {}

    // The frozen copy that the scene is compared with, or null.
    const Comparison* comparison() const { return comparison_.get(); }
    void toggle_comparison();

    // It is made at the next commit, of the scene as it then is.
    void start_side_run(std::function<std::unique_ptr<SideRun>(const Simulation&)> make);
    void cancel_side_run();
    // Whether the side run is going on.
    bool is_aside() const { return side_run_ && side_run_->study().is_running(); }
    double side_progress() const { return side_run_->study().progress(); }
    // The latest, complete or not; null if there is none.
    const SideRun* side_run() const { return side_run_.get(); }
    const Simulation& shown() const { return is_aside() ? side_run_->study().simulation() : document_.simulation(); }

    void follow_edits();
    // Returns the steps taken.
    std::int64_t play(double elapsed, double budget);
    void clear();

private:
    Document& document_;
    Messages& messages_;
    std::unique_ptr<Comparison> comparison_;
    std::unique_ptr<SideRun> side_run_;
};

}  // namespace wt
