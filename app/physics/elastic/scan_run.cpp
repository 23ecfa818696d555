#include "app/physics/elastic/scan_run.hpp"

#include <fmt/format.h>
#include <chrono>

#include "engine/physics/elastic/keys.hpp"
#include "engine/session/comparison.hpp"

namespace wt {
namespace {

Scene scanned_by(Scene scene, const std::string& probe) {
    Record& settings = scene.records_to_edit("scan").front();
    if (!probe.empty() && !settings.has(key::scan::probe)) settings.set(key::scan::probe, probe);
    return scene;
}

}  // namespace

ScanRun::ScanRun(const Simulation& live, const std::string& probe)
    : scan_(scanned_by(live.now(), probe), live.backend()), scanned_(live.now()) {}

// In ever larger pieces, since nothing is known yet of how long a step takes.
std::int64_t ScanRun::advance(double budget) {
    using Clock = std::chrono::steady_clock;
    const auto last_start = Clock::now() + std::chrono::duration<double>(budget / 2);
    std::int64_t steps = 0;
    for (std::int64_t piece = 8; !scan_.is_done() && Clock::now() < last_start;
         piece = std::min(steps, std::int64_t{512})) {
        scan_.advance(piece);
        steps += piece;
    }
    return steps;
}

std::string ScanRun::status() const {
    return fmt::format("Scanning: shot {} of {}", scan_.shots().size() + 1, scan_.count());
}

std::optional<std::string> ScanRun::follow(const Scene& scene) {
    if (effect_between(scanned_, scene) > Effect::redraw) return "The scan is cancelled, because the scene has changed";
    if (scanned_.view() == scene.view()) return std::nullopt;
    scan_.edit_view(view_like(scanned_, scene));
    scanned_ = scene;
    return std::nullopt;
}

}  // namespace wt
