#include "engine/studies/processing/lone_shot.hpp"

#include <fmt/format.h>

#include "engine/model/event_validator.hpp"
#include "engine/model/physics.hpp"
#include "engine/scene/item_keys.hpp"

namespace wt {

Scene with_lone_shot(Scene scene) {
    scene.records_to_edit("").front().unset(key::top::reverse);
    scene.events = {};
    const auto first = std::ranges::find_if_not(scene.sources(), is_off);
    if (first == scene.sources().end()) return scene;
    if (scene.physics().acquisition().is_endless(*first))
        throw InputError(
            first->origin(key::source::wavelet),
            fmt::format("a shot must be a single pulse, and source \"{}\" never stops", (*first)[key::name]));
    scene.records_to_edit("source") = {Record(*first)};
    return scene;
}

void check_lone_shot(const Scene& scene) {
    const Scene lone = with_lone_shot(scene);
    for (const Record& source : scene.sources()) {
        if (!is_off(source) && source != lone.sources().front())
            throw InputError(source.origin(), "this second source would fire in every shot of the stack; turn it off");
    }
    if (scene.top().has(key::top::reverse))
        throw InputError(scene.top().origin(key::top::reverse), "a run that is played backward cannot be stacked");
    EventValidator validator(scene);
    for (const Event& event : scene.events) {
        if (effect_between(scene, validator.play(event.edits)) > Effect::maps)
            throw InputError(event.timing.origin(), "this event would change every shot of the stack; take it out");
    }
}

}  // namespace wt
