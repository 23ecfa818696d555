#include "engine/sim/map_rule.hpp"

#include <cmath>

#include "engine/model/physics.hpp"
#include "engine/model/wavelet.hpp"
#include "engine/scene/edit.hpp"

namespace wt {
namespace {

// The map on show, or else the next that an event will show, so that it covers the whole run.
Show map_to_keep(const Scene& scene, double now) {
    Show show = scene.view()[key::view::show];
    const Address address = address_of(scene.view(), key::view::show);
    for (const Event& event : scene.events) {
        if (show != Show::wavefield) break;
        for (const Edit& edit : event.edits) {
            const Set* set = std::get_if<Set>(&edit);
            if (set != nullptr && set->address == address && set->value && event.time() >= now)
                show = Record(scene.view()).set(key::view::show, *set->value)[key::view::show];
        }
    }
    return show;
}

MapRule square_rule(const Scene& scene, double time_step, double now) {
    const Show show = map_to_keep(scene, now);
    if (show != Show::intensity) return show == Show::peak ? MapRule::peak() : MapRule{};
    double longest_period = 0;
    for (const Record& source : scene.sources()) {
        if (source.has(key::source::frequency) && Wavelet(source).is_continuous())
            longest_period = std::max(longest_period, 1 / source[key::source::frequency]);
    }
    const double average =
        scene.view().value_or(key::view::average, longest_period > 0 ? 4 * longest_period : scene.duration() / 2);
    return MapRule::mean(static_cast<float>(-std::expm1(-time_step / average)));
}

}  // namespace

MapRule map_rule(const Model& model, double time_step, double now) {
    const Scene& scene = model.scene();
    if (const MapRule own = model.physics().medium().map_rule(scene); own.on()) return own;
    MapRule rule = square_rule(scene, time_step, now);
    if (!scene.view()[key::view::dots]) return rule;
    double lowest = suited_frequency(scene, model.grid());
    for (const Record& source : scene.sources()) lowest = std::min(lowest, source[key::source::frequency]);
    // Displacements fade over a few periods, or the dots would keep for ever the offset that they were turned on with.
    rule.stride = static_cast<float>(time_step);
    rule.keep = static_cast<float>(std::exp(-time_step * lowest / 4));
    return rule;
}

}  // namespace wt
