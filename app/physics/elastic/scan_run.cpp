#include "app/physics/elastic/scan_run.hpp"

#include <fmt/format.h>

#include "app/ui/widgets.hpp"
#include "engine/physics/elastic/keys.hpp"
#include "engine/physics/elastic/part_outline.hpp"
#include "engine/physics/elastic/scan_image.hpp"
#include "engine/session/comparison.hpp"

namespace wt {
namespace {

// A scene that asks for no such scan gets the one that suits its probe.
Scene with_scan_of_shots(Scene scene) {
    Record& settings = scene.records_to_edit("scan").front();
    if (!is_made_of_shots(settings[key::scan::kind])) {
        settings.set(key::scan::kind, std::string("none"));
        const bool sweeps = scanning_probe(scene)[key::probe::kind] == ProbeKind::array;
        settings.set(key::scan::kind, std::string(sweeps ? "sector" : "b"));
    }
    return scene;
}

}  // namespace

ShotRun::ShotRun(const Simulation& live) : scanned_(live.now()), outline_(outline_of_part(live)) {}

std::optional<std::string> ShotRun::follow(const Scene& scene) {
    const Scene now = unaimed(scene);
    if (effect_between(scanned_, now) > Effect::redraw) return "The scan is cancelled, because the scene has changed";
    if (scanned_.view() == now.view()) return std::nullopt;
    edit_view(view_like(scanned_, now));
    scanned_ = now;
    return std::nullopt;
}

Scene ShotRun::with_probe_as_scanned(Scene scene, const std::string& name,
                                     const std::function<Record(Record)>& aim) const {
    const Record *then = scanned_.find("source", name), *now = scene.find("source", name);
    if (now != nullptr && *now != *then && aim(*now) == aim(*then))
        std::ranges::replace(scene.records_to_edit("source"), Record(*now), *then);
    return scene;
}

ScanRun::ScanRun(const Simulation& live, const std::string& probe)
    : ShotRun(live), scan_(scanned_with(with_scan_of_shots(live.now()), probe), live.backend()) {
    if (scan_.kind() != ScanKind::b) usual_legs_ = ScanImage(scan_, std::nullopt).legs();
}

Scene ScanRun::unaimed(Scene scene) const {
    if (scan_.kind() == ScanKind::b) return scene;
    return with_probe_as_scanned(std::move(scene), scan_.probe_name(),
                                 [&](const Record& probe) { return scan_.aimed(probe, 0); });
}

std::string ScanRun::status() const {
    return fmt::format("Scanning: shot {} of {}", scan_.shots().size() + 1, scan_.runs());
}

std::optional<double> ElementRun::clock() const {
    return static_cast<double>(capture_->step()) * capture_->simulation().time_step();
}

std::int64_t ElementRun::play(double elapsed, double budget) {
    constexpr double least_seconds = 2.4;
    const double aim = std::min(capture_->progress() + elapsed / least_seconds, 1.0);
    const std::int64_t before = capture_->steps_to(1);
    capture_->advance_toward(aim, std::max(budget, patient_budget));
    return before - capture_->steps_to(1);
}

bool draw_cancel_button(Session& session, float width) {
    if (!session.runs.is_aside()) return false;
    if (ui::button("Cancel the scan", "Keeps the shots so far (Escape).", true, true, width))
        session.runs.cancel_side_run();
    return true;
}

void draw_scan_note(std::string_view words, const ImRect& area) {
    if (words.empty()) return;
    ui::note_area("scan note",
                  ui::draw_label(*ImGui::GetWindowDrawList(), {area.GetCenter().x, area.Min.y + px(4)}, {0.5F, 0},
                                 colour::dim, words, Font::small),
                  words);
}

}  // namespace wt
