#include "app/services/exporter.hpp"

#include <fmt/format.h>

#include <sstream>

#include "engine/base/system.hpp"
#include "engine/model/library.hpp"

namespace wt {
namespace {

namespace fs = std::filesystem;

// Its lines as sentences.
std::string remarks_of(const Process& process) {
    std::string remarks;
    std::istringstream lines(process.errors());
    for (std::string line; std::getline(lines, line);) {
        for (const std::string_view prefix : {"warning: ", "wavetank: "}) {
            if (line.starts_with(prefix)) line.erase(0, prefix.size());
        }
        if (line.empty()) continue;
        line.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(line.front())));
        remarks += "\n" + line;
    }
    return remarks;
}

}  // namespace

void Exporter::start(const Order& order, const fs::path& path, const Simulation& like) {
    if (job_) return;

    const int shot = std::min(like.shot() + 1, order.scene.survey()[key::survey::shots]);
    try {
        job_.emplace(fs::absolute(path));
        save_scene(order.scene, job_->scene.path());
        std::vector<std::string> command{this_program(), "render", job_->scene.path(), "--output", job_->path};
        command.insert(command.end(), order.options.begin(), order.options.end());
        command.insert(command.end(), {"--progress", "--backend", std::string(name_of(like.backend())), "--shot",
                                       std::to_string(shot)});
        if (order.frozen) {
            save_scene(*order.frozen, job_->frozen.path());
            command.insert(command.end(), {"--compare", job_->frozen.path()});
        }
        job_->process.emplace(command);
    } catch (...) {
        job_.reset();
        throw;
    }
}

void Exporter::update(Messages& messages) {
    if (!job_) return;
    Process& process = *job_->process;
    std::istringstream percentages(process.output());
    for (int percent = 0; percentages >> percent;) job_->progress = percent / 100.0;
    if (!process.has_ended()) return;
    const bool failed = process.wait() != 0;
    messages.tell((failed ? "Did not finish " : "Saved ") + job_->path.string() + remarks_of(process), failed);
    job_.reset();
}

void Exporter::wind_up() {
    if (!job_) return;
    cancel();
    const bool failed = job_->process->wait() != 0;
    fmt::print(stderr, "{} {}{}\n", failed ? "Did not finish" : "Saved", job_->path.string(),
               remarks_of(*job_->process));
    job_.reset();
}

}  // namespace wt
