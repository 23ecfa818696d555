#include "app/physics/quake/panel.hpp"

#include "app/physics/quake/beachball.hpp"
#include "app/ui/widgets.hpp"
#include "app/view/first_motion_marks.hpp"
#include "engine/physics/quake/keys.hpp"
#include "engine/physics/quake/phases.hpp"
#include "engine/physics/quake/taps.hpp"

namespace wt {
namespace {

// In the order of Look, then the peak.
constexpr auto looks = std::to_array<ui::Option>({
    {"Surface", "The ground, moved and coloured by its motion (3 goes to the next)."},
    {"Block", "A corner cut away. Drag the round handles to move the slices."},
    {"Fronts", "The P and S waves inside the rock."},
    {"Peak", "The highest ground speed so far."},
});
constexpr std::size_t peak_look = looks.size() - 1;

std::size_t look_in(const Record& view) {
    return view[key::view::show] == Show::peak ? peak_look : static_cast<std::size_t>(view[key::view::look]);
}

void show(Document& document, std::size_t look) {
    const Record& view = document.scene().view();
    document.set(view, key::view::show, look == peak_look ? std::optional<Value>(std::string("peak")) : std::nullopt);
    if (look != peak_look) document.set(view, key::view::look, std::string(key::view::look.choices[look]));
}

struct FaultType {
    ui::Option choice;
    double dip, rake;
};
constexpr auto fault_types = std::to_array<FaultType>({
    {{"Strike-slip", "Upright, and sliding sideways."}, 90, 0},
    {{"Thrust", "The upper side is pushed up the slope."}, 30, 90},
    {{"Normal", "The upper side slides down the slope."}, 60, -90},
});

void draw_first_motions(const Document& document, const Record& source, ImVec2 centre, float radius) {
    const Simulation& simulation = document.simulation();
    const auto place = [&](Point take_off) {
        const Point on_ball = on_beachball(take_off);
        return centre + ImVec2(static_cast<float>(on_ball.x), static_cast<float>(-on_ball.y)) * radius;
    };
    mark_first_motions(
        simulation, first_motions(simulation, document.player().traces(), simulation.model().as_played(source)), place,
        "The beachball, with north up: the directions down from the source, dark where the ground is first pushed away "
        "from it. Each station appears where its ray leaves, or opposite if that is upward");
}

}  // namespace

void draw_look_buttons(Document& document) {
    if (const auto look = ui::button_grid(looks, look_in(document.scene().view()), looks.size())) show(document, *look);
}

void show_next_look(Document& document) { show(document, (look_in(document.scene().view()) + 1) % looks.size()); }

void draw_mechanism(Document& document, const Record& source) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float side = 3 * ImGui::GetFrameHeightWithSpacing() - ImGui::GetStyle().ItemSpacing.y,
                radius = side / 2 - px(2);
    const ImVec2 centre = ImGui::GetCursorScreenPos() + ImVec2(side, side) / 2;
    ImGui::Dummy({side, side});
    draw_beachball(Mechanism(source), centre, radius, list);
    draw_first_motions(document, source, centre, radius);
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), px(120)));
    ImGui::BeginGroup();
    for (const auto& [choice, dip, rake] : fault_types) {
        if (ui::button(std::string(choice.name), choice.help,
                       source[key::quake::dip] == dip && source[key::quake::rake] == rake, true,
                       ImGui::GetContentRegionAvail().x))
            document.edit({set_value(source, key::quake::dip, dip), set_value(source, key::quake::rake, rake)});
    }
    ImGui::EndGroup();
    if (source[key::quake::kind] == QuakeKind::fault)
        ui::readout("Slip", format_quantity(slip_of(document.simulation().model(), source), Unit::metre, 3),
                    "The moment, over the fault's area and rigidity. It is the same all over the fault.");
}

}  // namespace wt
