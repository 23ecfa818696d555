#include "app/physics/coast/building.hpp"

#include "app/panels/controls.hpp"
#include "app/tools/shape_tools.hpp"
#include "app/ui/widgets.hpp"
#include "engine/physics/coast/keys.hpp"
#include "engine/physics/coast/terrain.hpp"

namespace wt {
namespace {

enum Work : std::size_t { wall, channel, houses, forest };
constexpr std::array<const char*, 4> work_names{"wall", "channel", "houses", "forest"};

// Shapes with no place yet. The `height` of a wall or a channel is how far it goes up or down from where it starts.
struct Plans {
    std::vector<Record> samples;
    double level = 0;  // of the one that is being drawn
};

std::vector<Record> usual_samples(const Workspace& workspace) {
    const Grid& grid = workspace.simulation().grid();
    const auto across = [&](double cells, double share) {
        return rounded(std::max(cells * grid.spacing, share * std::max(grid.size.x, grid.size.z)), 2);
    };
    const auto sample = [&](const Param<double>& size, double length, const Param<double>& property, double value) {
        return Record(workspace.scene().schema().section("shape")).set(size, length).set(property, rounded(value, 2));
    };
    // A wave stands about twice as high at the shore as at sea.
    const double wave = std::min(rounded(workspace.scales().field, 1), 100.0);
    return {sample(key::shape::width, across(3, 0.006), key::ground::height, 2.5 * wave),
            sample(key::shape::width, across(5, 0.02), key::ground::height, 2 * wave),
            sample(key::ground::houses, across(6, 0.015), key::ground::height, 3 * wave),
            sample(key::shape::width, across(8, 0.07), key::ground::manning, 0.12)};
}

Plans& plans_of(Workspace& workspace) {
    auto& plans = workspace.scene_locals.get<Plans>();
    if (plans.samples.empty()) plans.samples = usual_samples(workspace);
    return plans;
}

// A wall rises from the ground or the sea, whichever is higher. A channel goes below the sea, or deepens it.
double level_from(Work work, const Model& model, Point place, double height) {
    const Material material = model.material(model.grid().nearest_inside(place));
    const double tide = model.scene().medium()[key::ground::tide], ground = ground_in(material);
    return std::clamp(rounded(work == wall ? std::max(ground, tide) + height : std::min(ground, tide) - height, 3),
                      key::ground::elevation.range.low, key::ground::elevation.range.high);
}

template <Work work>
void build(Gesture& gesture, const Pointer& pointer) {
    Plans& plans = plans_of(pointer.workspace);
    Record sample = plans.samples[work];
    if (work == wall || work == channel) {
        if (pointer.pressed || pointer.pressed_outside)
            plans.level =
                level_from(work, pointer.workspace.simulation().model(), pointer.place, sample[key::ground::height]);
        // It clears the houses in its way.
        sample.set(key::ground::elevation, plans.level).set(key::ground::height, 0.0);
    }
    const Paint paint(sample, work_names[work]);
    (work == houses ? span_box : brush)(gesture, pointer.with(paint));
}

void offer(Workspace& workspace, Record& sample, const ParamInfo& shared, std::string_view label,
           std::string_view help = {}) {
    ParamInfo param = *sample.section().find(shared.key);
    if (!help.empty()) param.help = help;
    control(workspace, Record(sample), param, {.label = label}, [&](const std::optional<Value>& value) {
        if (value) workspace.messages.attempt([&] { sample.set(shared, *value); });
    });
}

template <Work work>
void draw_plan(Workspace& workspace) {
    constexpr std::array titles{"New wall", "New channel", "New houses", "New forest"};
    if (!ui::heading(titles[work])) return;
    const ui::ScopedId id(titles[work]);
    Record& sample = plans_of(workspace).samples[work];
    if (work == wall)
        offer(workspace, sample, key::ground::height, "Height",
              "Of its level top, above the ground or the sea where it starts.");
    if (work == channel)
        offer(workspace, sample, key::ground::height, "Depth",
              "Of its level bed, below the sea or the ground where it starts.");
    if (work == houses) offer(workspace, sample, key::ground::height, "Height");
    if (work == forest) offer(workspace, sample, key::ground::manning, "Roughness");
    work == houses ? offer(workspace, sample, key::ground::houses, "Spacing")
                   : offer(workspace, sample, key::shape::width, "Width");
}

}  // namespace

// clang-format off
std::vector<Tool> building_tools() {
    return {
        {.icon = icon::wall, .name = "Wall", .key = 'W', .use = build<wall>,
         .hint = "Drag to raise a sea wall or a breakwater. With Shift, or from outside the picture, it is straight.",
         .is_simple = true, .draw_options = draw_plan<wall>},
        {.icon = icon::channel, .name = "Channel", .key = 'D', .use = build<channel>,
         .hint = "Drag to dig a channel, into which the sea flows. With Shift it is straight.", .draw_options = draw_plan<channel>},
        {.icon = icon::house, .name = "Houses", .key = 'U', .use = build<houses>,
         .hint = "Drag out a plot, to fill it with houses.", .is_simple = true, .draw_options = draw_plan<houses>},
        {.icon = icon::tree, .name = "Forest", .key = 'J', .use = build<forest>,
         .hint = "Drag to plant trees, which slow a flood.", .is_simple = true, .draw_options = draw_plan<forest>},
    };
}
// clang-format on

}  // namespace wt
