#include "engine/run/script.hpp"

#include "engine/model/materials.hpp"
#include "engine/scene/complete.hpp"
#include "engine/scene/difference.hpp"
#include "engine/scene/edit.hpp"

namespace wt {
namespace {

constexpr std::int64_t no_step = std::numeric_limits<std::int64_t>::max();

Scene after(const Scene& scene, const Edits& edits) {
    return edits.empty() ? scene : complete_without_events(edited(scene, meaningful(scene, edits)));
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

Value Script::Ramp::at(double time) const {
    const double share = std::max((time - start) / length, 0.0);
    if (share >= 1) return to;
    if (const Point* point = std::get_if<Point>(&from)) return between(*point, std::get<Point>(to), share);
    return std::lerp(std::get<double>(from), std::get<double>(to), share);
}

std::int64_t Script::next_event_step() const {
    return next_event_ < std::ssize(events_) ? step_at(events_.begin()[next_event_].time(), time_step_) : no_step;
}

std::int64_t Script::next_step() const {
    return std::min(next_event_step(), ramps_.empty() ? no_step : next_ramp_step_);
}

const Event* Script::next_event() const {
    return !ramps_.empty() && next_ramp_step_ <= next_event_step() ? nullptr : &events_.begin()[next_event_];
}

Scene Script::play(const Scene& scene) {
    const Event* event = next_event();
    if (event == nullptr) return after(scene, move_ramps());
    ++next_event_;
    return perform(*event, scene);
}

void Script::skip() { next_event() != nullptr ? void(++next_event_) : void(move_ramps()); }

Scene Script::perform(const Event& event, const Scene& scene) {
    next_ramp_step_ = (step_at(event.time(), time_step_) / ramp_stride + 1) * ramp_stride;
    caption_ = event.timing.value_or(key::event::caption, caption_);
    Edits at_once;
    for (const Edit& edit : event.edits) {
        const Set* set = std::get_if<Set>(&edit);
        const std::optional<Ramp> ramp = set != nullptr ? ramp_for(*set, event.timing, scene, at_once) : std::nullopt;
        if (set != nullptr) release(set->path);
        if (const Remove* remove = std::get_if<Remove>(&edit)) release(remove->path);
        ramp ? ramps_.push_back(*ramp) : at_once.push_back(edit);
    }
    return after(scene, at_once);
}

// `before` are the edits that its event makes first.
std::optional<Script::Ramp> Script::ramp_for(const Set& set, const Record& timing, const Scene& scene,
                                             const Edits& before) const {
    const Address address = address_of_value(scene.physics(), set.path);
    const Type type = address.param->type;
    const bool smooth = type == Type::number || type == Type::point || type == Type::triple;
    if (!smooth || !set.value || timing[key::event::over] == 0) return std::nullopt;

    Ramp ramp{
        set.path, {}, *set.value, timing[key::event::time], timing[key::event::over], is_look(scene.physics(), set)};
    const Scene so_far = after(scene, before);
    const auto running = std::ranges::find(ramps_, set.path, &Ramp::path);
    if (ramp.is_look && running != ramps_.end()) {
        ramp.from = running->at(ramp.start);
    } else if (const Value* from = value_in_force(so_far, record_at(so_far, address), *address.param)) {
        ramp.from = *from;
    } else if (set.path == path_of(scene.view(), key::view::centre)) {
        ramp.from = grid_of(scene).centre();
    } else {
        return std::nullopt;
    }
    return ramp;
}

void Script::release(const std::string& path) {
    std::erase_if(ramps_, [&](const Ramp& ramp) { return ramp.path == path || ramp.path.starts_with(path + "."); });
}

bool Script::is_ramping(const std::string& path) const { return std::ranges::count(ramps_, path, &Ramp::path) > 0; }

std::vector<Event> Script::ramps_beyond(const Script& other, double time) const {
    std::vector<Event> events;
    for (const Ramp& ramp : ramps_) {
        if (!ramp.is_look && !other.is_ramping(ramp.path))
            events.push_back(event_at(time, {Set{ramp.path, ramp.to}}, ramp.start + ramp.length - time));
    }
    return events;
}

Edits Script::glide(double time) const {
    Edits edits;
    for (const Ramp& ramp : ramps_) {
        if (ramp.is_look) edits.emplace_back(Set{ramp.path, ramp.at(time)});
    }
    return edits;
}

Edits Script::move_ramps() {
    const double time = static_cast<double>(next_ramp_step_) * time_step_;
    next_ramp_step_ += ramp_stride;
    Edits edits;
    for (const Ramp& ramp : ramps_) edits.emplace_back(Set{ramp.path, ramp.at(time)});
    std::erase_if(ramps_, [&](const Ramp& ramp) { return (time - ramp.start) / ramp.length >= 1; });
    return edits;
}

}  // namespace wt
