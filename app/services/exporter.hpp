// Renders a film or a still while the window goes on. It runs this same program's `render`, so a video is the same from
// either, and nothing that befalls it can harm the open scene.
#pragma once

#include "app/state/messages.hpp"
#include "engine/base/file.hpp"
#include "engine/base/process.hpp"
#include "engine/sim/simulation.hpp"

namespace wt {

class Exporter {
public:
    struct Order {
        Scene scene;
        std::optional<Scene> frozen;       // to compare it with
        std::vector<std::string> options;  // of `render`
    };

    // On the same back end, and of the same shot, as `like`. Throws if it cannot be started.
    void start(const Order& order, const std::filesystem::path& path, const Simulation& like);
    void cancel() { job_->process->interrupt(); }
    bool is_running() const { return job_.has_value(); }
    double progress() const { return job_->progress; }
    std::string name() const { return job_->path.filename(); }

    // Once a frame.
    void update(Messages& messages);
    // Cancels it, waits, and says on the console what is left.
    void wind_up();

private:
    struct Job {
        explicit Job(const std::filesystem::path& where) : path(where), scene(where, "toml"), frozen(where, "a.toml") {}

        std::filesystem::path path;
        ScratchFile scene, frozen;
        std::optional<Process> process;
        double progress = 0;
    };

    std::optional<Job> job_;
};

}  // namespace wt
