#include "app/physics/elastic/capture/capture_run.hpp"

#include <fmt/format.h>

#include "app/ui/widgets.hpp"
#include "engine/physics/elastic/capture/keys.hpp"
#include "engine/physics/elastic/capture/tfm.hpp"

namespace wt {

CaptureRun::CaptureRun(const Simulation& live, const std::string& probe)
    : ElementRun(live, capture_for_tfm(scanned_with(live.now(), probe), live.backend())) {}

std::string CaptureRun::status() const {
    return fmt::format("Capturing: element {} of {}", capture().shots() + 1, capture().runs());
}

const Capture* capture_to_export(const Runs& runs) {
    const CaptureRun* run = latest_capture(runs);
    return run != nullptr && run->capture().shots() > 0 ? &run->capture() : nullptr;
}

void draw_capture_button(Session& session, const Probe& probe, float width) {
    if (!ui::button(fmt::format("{}  Run capture", icon::play),
                    "Fires each element from rest while all of them listen, and focuses what they hear at every point.",
                    false, true, width))
        return;
    session.document.set(session.scene().view(), key::view::drawer, std::string("scan"));
    const std::string name = probe.kind == ProbeKind::array ? probe.name : "";
    session.runs.start_side_run([=](const Simulation& live) { return std::make_unique<CaptureRun>(live, name); });
}

std::optional<Value> usual_capture_duration(const Simulation& simulation) {
    const Record& scan = simulation.now().table("scan");
    if (scan.has(key::tfm::duration)) return std::nullopt;
    // The settings that change no wave leave what was derived alone, so they are part of its name.
    const std::string name = fmt::format("capture duration {} {} {}", scan.value_or(key::tfm::view, {}),
                                         scan.value_or(key::scan::probe, {}), simulation.now().duration());
    return simulation.derived(name, [&]() -> std::optional<Value> {
        try {
            return capture_duration(simulation.model());
        } catch (const InputError&) {
            return std::nullopt;  // the capture's button says why
        }
    });
}

}  // namespace wt
