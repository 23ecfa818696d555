#include "engine/run/script.hpp"

#include "engine/model/materials.hpp"
#include "engine/scene/complete.hpp"
#include "engine/scene/edit.hpp"

namespace wt {
namespace {

constexpr std::int64_t no_step = std::numeric_limits<std::int64_t>::max();

Value part_way(const Value& from, const Value& to, double share) {
    if (share >= 1) return to;
    if (const Point* point = std::get_if<Point>(&from)) return between(*point, std::get<Point>(to), share);
    return std::lerp(std::get<double>(from), std::get<double>(to), share);
}

}  // namespace

std::int64_t step_at(double time, double time_step) {
    return static_cast<std::int64_t>(std::min(std::ceil(time / time_step - 1e-6), 1e18));
}

std::int64_t Script::next_event_step() const {
    return next_event_ < events_.size() ? step_at(events_[next_event_].timing[key::event::time], time_step_) : no_step;
}

std::int64_t Script::next_step() const {
    return std::min(next_event_step(), ramps_.empty() ? no_step : next_ramp_step_);
}

Scene Script::play(const Scene& scene) {
    const bool ramps_first = !ramps_.empty() && next_ramp_step_ <= next_event_step();
    if (!ramps_first) next_ramp_step_ = (next_event_step() / ramp_stride + 1) * ramp_stride;
    const Edits edits = ramps_first ? move_ramps() : start(events_[next_event_++], scene);
    return complete_without_events(edited(scene, meaningful(scene, edits)));
}

void Script::release(const std::string& path) {
    std::erase_if(ramps_, [&](const Ramp& ramp) { return ramp.path == path || ramp.path.starts_with(path + "."); });
}

void Script::follow(std::vector<Event> events, const Scene& now) {
    events_ = std::move(events);
    std::erase_if(ramps_, [&](const Ramp& ramp) {
        return find_record(now, address_of_value(now.physics(), ramp.path)) == nullptr;
    });
}

Edits Script::start(const Event& event, const Scene& scene) {
    caption_ = event.timing.value_or(key::event::caption, caption_);
    Edits at_once;
    for (const Edit& edit : event.edits) {
        if (const Remove* remove = std::get_if<Remove>(&edit)) release(remove->path);
        if (const Set* set = std::get_if<Set>(&edit)) {
            release(set->path);
            const Address address = address_of_value(scene.physics(), set->path);
            const Type type = address.param->type;
            const bool smooth = type == Type::number || type == Type::point || type == Type::triple;
            if (smooth && set->value && event.timing[key::event::over] > 0) {
                const Scene so_far = complete_without_events(edited(scene, meaningful(scene, at_once)));
                if (const Value* from = value_in_force(so_far, record_at(so_far, address), *address.param)) {
                    ramps_.push_back({set->path, *from, *set->value, event.timing[key::event::time],
                                      event.timing[key::event::over]});
                    continue;
                }
            }
        }
        at_once.push_back(edit);
    }
    return at_once;
}

Edits Script::move_ramps() {
    const double time = static_cast<double>(next_ramp_step_) * time_step_;
    next_ramp_step_ += ramp_stride;
    const auto share = [&](const Ramp& ramp) { return (time - ramp.start) / ramp.length; };
    Edits edits;
    for (const Ramp& ramp : ramps_) edits.emplace_back(Set{ramp.path, part_way(ramp.from, ramp.to, share(ramp))});
    std::erase_if(ramps_, [&](const Ramp& ramp) { return share(ramp) >= 1; });
    return edits;
}

}  // namespace wt
