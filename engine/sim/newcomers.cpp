#include "engine/sim/newcomers.hpp"

#include <algorithm>

#include "engine/model/physics.hpp"
#include "engine/scene/item_keys.hpp"
#include "engine/sim/event_group.hpp"
#include "engine/sim/event_player.hpp"
#include "engine/sim/map_rule.hpp"

namespace wt {
namespace {

// An uplift happens at once, the first source sets the mutes, and their periods set how averages and dots fade.
bool sources_can_wait(const Model& model, double time_step) {
    const MapRule rule = map_rule(model, time_step, 0);
    return !model.physics().traits().sources_are_uplift && !model.scene().sources().empty() && rule.rate == 0 &&
           rule.stride == 0;
}

}  // namespace

std::span<const Event> bringing_newcomers(std::span<const Event> events, const Model& model, double time_step) {
    if (events.empty()) return {};
    const bool takes_sources = sources_can_wait(model, time_step);
    const auto can_wait = [&](const Edit& edit) {
        const Add* add = std::get_if<Add>(&edit);
        if (add == nullptr || !add->before.empty() || is_off(add->item)) return false;
        return add->item.section().name == "receiver" || (takes_sources && add->item.section().name == "source");
    };
    EventGroup group(model.physics());
    const auto joins = [&](const Event& event) {
        return std::ranges::all_of(event.edits, can_wait) && group.admit(event);
    };
    return {events.begin(), std::ranges::find_if_not(events, joins)};
}

FirstSteps first_steps(std::span<const Event> events, std::string_view section, double time_step) {
    FirstSteps steps;
    for (const Event& event : events) {
        for (const Edit& edit : event.edits) {
            const Record& item = std::get<Add>(edit).item;
            if (item.section().name == section) steps.emplace(item[key::name], step_at(event.time(), time_step));
        }
    }
    return steps;
}

}  // namespace wt
