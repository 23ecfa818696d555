#include "engine/physics/coast/view_keys.hpp"

#include "engine/physics/coast/keys.hpp"

namespace wt {

// clang-format off
const Param<bool> key::view::natural({.key = "natural", .label = "Natural", .fallback = true, .effect = Effect::redraw,
    .help = "Shows the wave as water looks, with foam and mud, in place of colours on a scale. The other fields and the maps have a scale."});
const Param<bool> key::view::floats({.key = "floats", .label = "Floats", .fallback = false, .effect = Effect::redraw,
    .panel = Panel::view, .help = "Shows things that drift with the water, each with a trail as long as it is fast."});
const Param<bool> key::view::run_up({.key = "run_up", .label = "Run-up line", .fallback = true, .effect = Effect::redraw,
    .panel = Panel::view, .help = "Traces the limit of the flood so far and, with the markers, gives its highest point."});
// clang-format on

void adapt_coast_view(Schema& schema) {
    namespace view = key::view;
    schema.remove_params("view", {view::average, view::model, view::shading});
    schema.add_params("view", {view::natural, view::floats, view::run_up}, view::field);
    schema.param_to_edit("view", view::field).help =
        "The wave is the surface less the tide, and the height is the surface itself. The depth is shown over land.";
    ParamInfo& show = schema.param_to_edit("view", view::show);
    show.choices = {"wavefield", "peak", "arrival"};
    show.effect = Effect::redraw;
    show.help = "The water now, the most that each place has seen so far, or when the wave arrived.";
    schema.param_to_edit("view", view::surface).help =
        "Shows the land and the water as a block, under a camera that orbits with the right button.";
    schema.param_to_edit("view", view::relief).help =
        "Multiplies the exaggeration of heights, which is first chosen to suit the ground.";
    schema.param_to_edit("medium", key::ground::tide).panel = Panel::none;  // it heads the inspector
    schema.param_to_edit("view", view::outlines).fallback = false;
    schema.param_to_edit("view", view::time_gain).fallback = 0.0;
}

}  // namespace wt
