#include "engine/sim/event_player.hpp"

#include <algorithm>

#include "engine/model/complete.hpp"
#include "engine/model/materials.hpp"
#include "engine/model/model.hpp"
#include "engine/model/physics.hpp"
#include "engine/scene/difference.hpp"
#include "engine/scene/edit.hpp"
#include "engine/sim/event_group.hpp"

namespace wt {
namespace {

constexpr std::int64_t no_step = std::numeric_limits<std::int64_t>::max();

Scene after(const Scene& scene, const Edits& edits) {
    return edits.empty() ? scene : complete_after(scene, meaningful(scene, edits));
}

}  // namespace

std::int64_t step_at(double time, double time_step) {
    return static_cast<std::int64_t>(std::min(std::ceil(time / time_step - 1e-6), 1e18));
}

double time_at(std::int64_t step, double time_step) { return rounded(static_cast<double>(step) * time_step, 15); }

Event event_at(double time, Edits edits, double over) {
    Event event{Record(key::event::section()).set(key::event::time, time), std::move(edits)};
    if (over > 0) event.timing.set(key::event::over, over);
    put_in_order(event.edits);
    return event;
}

Value EventPlayer::Ramp::at(double time) const {
    const double share = eased((time - start) / length, ease);
    if (share >= 1) return to;
    if (const Point* point = std::get_if<Point>(&from)) return between(*point, std::get<Point>(to), share);
    return std::lerp(std::get<double>(from), std::get<double>(to), share);
}

std::int64_t EventPlayer::next_event_step() const {
    return next_event_ < std::ssize(events_) ? step_at(events_.begin()[next_event_].time(), time_step_) : no_step;
}

std::int64_t EventPlayer::next_step() const {
    return std::min(next_event_step(), ramps_.empty() ? no_step : next_ramp_step_);
}

std::span<const Event> EventPlayer::next_events(const Physics& physics) const {
    const std::int64_t step = next_event_step();
    if (!ramps_.empty() && next_ramp_step_ <= step) return {};
    const std::span<const Event> rest = std::span(events_.list()).subspan(next_event_);
    const auto is_due = [&](std::size_t i) { return i < rest.size() && step_at(rest[i].time(), time_step_) == step; };
    EventGroup group(physics);
    std::size_t count = 1;
    if (next_event_ >= parted_until_ && is_due(1) && group.admit(rest.front())) {
        while (is_due(count) && group.admit(rest[count])) ++count;
    }
    return rest.first(count);
}

Scene EventPlayer::play(const Scene& scene) {
    const std::span<const Event> events = next_events(scene.physics());
    return events.empty() ? after(scene, move_ramps()) : play_ahead(events, scene);
}

std::span<const Event> EventPlayer::events_before(std::int64_t step) const {
    if (!ramps_.empty()) return {};
    const std::span<const Event> rest = std::span(events_.list()).subspan(next_event_);
    const auto is_before = [&](const Event& event) { return step_at(event.time(), time_step_) < step; };
    return {rest.begin(), std::ranges::partition_point(rest, is_before)};
}

Scene EventPlayer::play_ahead(std::span<const Event> events, const Scene& scene) {
    next_event_ += std::ssize(events);
    return start(events, scene);
}

bool EventPlayer::skip(const Physics& physics) {
    const std::ptrdiff_t count = std::ssize(next_events(physics));
    if (count == 0) move_ramps();
    if (count == 1) ++next_event_;
    if (count > 1) parted_until_ = next_event_ + count;
    return count <= 1;
}

Scene EventPlayer::start(std::span<const Event> events, const Scene& scene) {
    next_ramp_step_ = (step_at(events.front().time(), time_step_) / ramp_stride + 1) * ramp_stride;
    Edits at_once;
    for (const Event& event : events) {
        if (event.timing.has(key::event::caption)) caption_ = event.timing[key::event::caption];
        std::ranges::move(start_ramps(event, scene), std::back_inserter(at_once));
    }
    return after(scene, at_once);
}

Edits EventPlayer::start_ramps(const Event& event, const Scene& scene) {
    Edits at_once;
    // A ramp starts from what the edits before it have made of the scene.
    Scene so_far = scene;
    std::size_t made = 0;
    for (const Edit& edit : event.edits) {
        const Set* set = std::get_if<Set>(&edit);
        std::optional<Ramp> ramp;
        if (set != nullptr && event.timing[key::event::over] > 0 && set->value && set->address.param->is_smooth()) {
            if (std::exchange(made, at_once.size()) != at_once.size()) so_far = after(scene, at_once);
            ramp = ramp_for(*set, event.timing, so_far);
        }
        if (set != nullptr) release(set->address);
        if (const Remove* remove = std::get_if<Remove>(&edit)) release(remove->address);
        if (ramp) {
            ramps_.emplace(set->address, *ramp);
        } else {
            at_once.push_back(edit);
        }
    }
    return at_once;
}

std::optional<EventPlayer::Ramp> EventPlayer::ramp_for(const Set& set, const Record& timing, const Scene& scene) const {
    const Address& address = set.address;
    Ramp ramp{{},
              *set.value,
              timing[key::event::time],
              timing[key::event::over],
              is_view_edit(set),
              timing[key::event::ease]};
    const auto running = ramps_.find(address);
    if (ramp.is_view_edit && running != ramps_.end()) {
        ramp.from = running->second.at(ramp.start);
    } else if (const Value* from = value_in_force(scene, record_at(scene, address), *address.param)) {
        ramp.from = *from;
    } else if (!address.param->stands_for.empty()) {
        ramp.from = scene.physics()
                        .setup()
                        .derived_default(Model(scene), record_at(scene, address), *address.param)
                        .value_or(ramp.to);
    } else if (address == address_of(scene.view(), key::view::centre)) {
        ramp.from = grid_of(scene).centre();
    } else {
        return std::nullopt;
    }
    return ramp;
}

void EventPlayer::release(const Address& address) {
    const auto is_covered = [&](const Address& own) { return own == address || own.record() == address; };
    for (auto ramp = ramps_.lower_bound(address); ramp != ramps_.end() && is_covered(ramp->first);)
        ramp = ramps_.erase(ramp);
    if (address.param != nullptr) {
        for (const std::string_view key : address.param->replaces) {
            const ParamInfo* rival = address.section->find(key);
            if (!rival->stands_for.empty() || address.param->stands_for == key)
                ramps_.erase({address.section, address.item, rival});
        }
    }
    // A number takes the place of a property's file, and so of that file's scale.
    if (address.section->name == "medium")
        std::erase_if(ramps_, [path = address.path()](const auto& ramp) { return ramp.first.section->name == path; });
}

bool EventPlayer::is_ramping(const Address& address) const { return ramps_.contains(address); }

std::vector<Event> EventPlayer::ramps_beyond(const EventPlayer& other, double time) const {
    std::vector<Event> events;
    for (const auto& [address, ramp] : ramps_) {
        if (!ramp.is_view_edit && !other.is_ramping(address))
            events.push_back(event_at(time, {Set{address, ramp.to}}, ramp.start + ramp.length - time));
    }
    return events;
}

Edits EventPlayer::glide(double time) const {
    Edits edits;
    for (const auto& [address, ramp] : ramps_) {
        if (ramp.is_view_edit) edits.emplace_back(Set{address, ramp.at(time)});
    }
    return edits;
}

Edits EventPlayer::move_ramps() {
    const double time = static_cast<double>(next_ramp_step_) * time_step_;
    next_ramp_step_ += ramp_stride;
    Edits edits;
    for (const auto& [address, ramp] : ramps_) edits.emplace_back(Set{address, ramp.at(time)});
    std::erase_if(ramps_, [&](const auto& entry) { return (time - entry.second.start) / entry.second.length >= 1; });
    return edits;
}

}  // namespace wt
