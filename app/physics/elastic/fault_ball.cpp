#include "app/physics/elastic/fault_ball.hpp"

#include <numbers>

#include "app/ui/widgets.hpp"
#include "app/view/first_motion_marks.hpp"
#include "engine/physics/elastic/first_motions.hpp"
#include "engine/physics/elastic/sources.hpp"

namespace wt {

void draw_fault_ball(const Scene& scene, const Record& source, ImVec2 centre, float radius, ImDrawList& list) {
    constexpr auto quarter = static_cast<float>(std::numbers::pi / 2);
    const MomentTensor moment = moment_of(scene, source, source[key::place::at]) * source[key::source::amplitude];
    const auto tension = static_cast<float>(std::atan2(2 * moment.xz, moment.xx - moment.zz) / 2);
    list.AddCircleFilled(centre, radius + px(1), pulled_colour);
    for (const float middle : {tension, tension + 2 * quarter}) {
        list.PathLineTo(centre);
        list.PathArcTo(centre, radius, middle - quarter / 2, middle + quarter / 2);
        list.PathFillConvex(pushed_colour);
    }
}

void draw_fault_panel(const Document& document, const Record& source) {
    const Simulation& simulation = document.simulation();
    const Record played = simulation.model().as_played(source);
    const float radius = px(46);
    const ImVec2 size{ImGui::GetContentRegionAvail().x, 2 * radius + px(14)},
        centre = ImGui::GetCursorScreenPos() + size / 2;
    ImGui::Dummy(size);
    draw_fault_ball(document.scene(), source, centre, radius, *ImGui::GetWindowDrawList());
    mark_first_motions(
        simulation, section_first_motions(simulation, document.player().traces(), played),
        [&](Point way) { return centre + ImVec2(static_cast<float>(way.x), static_cast<float>(way.z)) * radius; },
        "The beachball, as the section cuts it: dark where the ground is first pushed away from the source. Each "
        "station "
        "appears where its ray leaves");
    if (!simulation.channels().empty() && is_too_shallow(simulation, played))
        ui::paragraph("First motions show once the source is a quarter of a P wave deep.");
}

}  // namespace wt
