#include "engine/sim/source_set.hpp"

#include <cmath>

#include "engine/base/parallel.hpp"
#include "engine/model/physics.hpp"

namespace wt {

SourceSet::SourceSet(const SourceSet& other) {
    for (const auto& [source, emitter, born, stopped, silent] : other.members_)
        members_.push_back({source, emitter->clone(), born, stopped, silent});
}

void SourceSet::follow(const Scene& scene, double now) {
    living_.clear();
    const std::span<const Record> sources = scene.sources();
    std::vector<bool> is_claimed(sources.size());
    std::size_t next = 0;
    for (Member& member : members_) {
        if (member.stopped) continue;
        // Most are unchanged, and in the order of the scene.
        const bool is_next = next < sources.size() && sources[next].is_copy_of(member.source);
        const Record* source = is_next ? &sources[next] : scene.find("source", member.source[key::name]);
        if (!is_next && (source == nullptr || (*source)[key::source::kind] != member.source[key::source::kind])) {
            member.emitter->stop(now);
            member.stopped = true;
            continue;
        }
        if (!is_next && std::exchange(member.source, *source) != *source) member.emitter->change(*source, now);
        next = source - sources.data();
        is_claimed[next++] = true;
    }
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (!is_claimed[i])
            members_.push_back({sources[i], scene.physics().acquisition().make_emitter(sources[i], now), now});
    }
}

void SourceSet::postpone(const Physics& physics, const Record& source, double birth) {
    members_[member_for(source) - members_.data()] = {source, physics.acquisition().make_emitter(source, birth), birth};
}

void SourceSet::add_uplift(const Model& model, double now, double time_step, Solver& solver) {
    const double until = (std::round(now / time_step) + 0.5) * time_step;
    for (Member& member : members_) solver.add_uplift(member.emitter->take_uplift(model, until));
}

std::int64_t SourceSet::next_uplift(double time_step) const {
    std::int64_t step = std::numeric_limits<std::int64_t>::max();
    for (const Member& member : members_) {
        const std::optional<double> time = member.emitter->next_uplift();
        if (!time) continue;
        auto own = static_cast<std::int64_t>(std::min(*time / time_step, 1e15));
        // As add_uplift() rounds it.
        while ((static_cast<double>(own) + 0.5) * time_step < *time && own < 1'000'000'000'000'000) ++own;
        step = std::min(step, own);
    }
    return step;
}

void SourceSet::silence() {
    for (Member& member : members_) member.silent = true;
}

const SourceSet::Member* SourceSet::member_for(const Record& source) const {
    if (living_.empty()) {
        for (std::size_t i = 0; i < members_.size(); ++i) {
            if (!members_[i].stopped) living_.emplace(members_[i].source[key::name], i);
        }
    }
    const auto found = living_.find(source.value_or(key::name, {}));
    return found == living_.end() ? nullptr : &members_[found->second];
}

double SourceSet::birth(const Record& source) const {
    const Member* member = member_for(source);
    return member == nullptr ? 0 : member->born;
}

void SourceSet::Member::emit(const Model& model, const Interval& steps, DriveBuilder& drive) const {
    const std::int64_t wait = std::llround(born / steps.dt) - steps.first;
    if (silent || wait >= steps.count) return;
    if (wait <= 0) return emitter->emit(model, steps, drive);
    const Interval rest{steps.first + wait, steps.count - static_cast<int>(wait), steps.dt};
    DriveBuilder late(rest.count);
    emitter->emit(model, rest, late);
    drive.append(late);
}

void SourceSet::emit(const Model& model, const Interval& steps, DriveBuilder& drive) {
    // A crowd's signals can take longer than the steps that they drive, so groups of them are made side by side.
    constexpr std::size_t group = 16;
    std::vector<DriveBuilder> parts((members_.size() + group - 1) / group, DriveBuilder(steps.count));
    for_each_in_parallel(parts.size(), [&](std::size_t part) {
        for (std::size_t i = part * group; i < std::min(members_.size(), (part + 1) * group); ++i)
            members_[i].emit(model, steps, parts[part]);
    });
    drive.make_room_for(parts);
    for (const DriveBuilder& part : parts) drive.append(part);
    if (std::erase_if(members_, [](const Member& member) { return member.emitter->finished(); }) > 0) living_.clear();
}

Point SourceSet::travel(const Record& source, const Grid& grid, double now) const {
    if (!source.has(key::source::velocity)) return {};
    const Member* member = member_for(source);
    return member == nullptr || member->source != source ? Point{} : member->emitter->travel(grid, now);
}

}  // namespace wt
