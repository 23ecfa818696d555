#include "engine/physics/coast/view_keys.hpp"

namespace wt {

void adapt_coast_view(Schema& schema) {
    namespace view = key::view;
    schema.remove_params("view", {view::average});
    schema.param_to_edit("view", view::field).help =
        "The wave is the surface less the tide, and the height is the surface itself, or the ground where it is dry.";
    ParamInfo& show = schema.param_to_edit("view", view::show);
    show.choices = {"wavefield", "peak", "arrival"};
    show.effect = Effect::redraw;
    show.help = "The water now, the most that each place has seen so far, or when the wave arrived.";
    schema.param_to_edit("view", view::time_gain).fallback = 0.0;
}

}  // namespace wt
