#include "engine/sources/ensemble.hpp"

#include <map>

#include "engine/physics/physics.hpp"

namespace wt {

Ensemble::Ensemble(const Ensemble& other) {
    for (const auto& [source, emitter, born, stopped, silent] : other.members_)
        members_.push_back({source, emitter->clone(), born, stopped, silent});
}

void Ensemble::follow(const Scene& scene, double now) {
    std::map<std::string, const Record*> unclaimed;
    for (const Record& source : scene.sources()) unclaimed[source[key::name]] = &source;
    for (Member& member : members_) {
        if (member.stopped) continue;
        const auto found = unclaimed.find(member.source[key::name]);
        if (found == unclaimed.end() || (*found->second)[key::source::kind] != member.source[key::source::kind]) {
            member.emitter->stop(now);
            member.stopped = true;
            continue;
        }
        if (member.source != *found->second) member.emitter->change(member.source = *found->second, now);
        unclaimed.erase(found);
    }
    for (const Record& source : scene.sources()) {
        if (unclaimed.contains(source[key::name]))
            members_.push_back({source, scene.physics().make_emitter(source, now), now});
    }
}

void Ensemble::lift(const Stage& stage, Solver& solver) {
    for (Member& member : members_) solver.lift(member.emitter->take_lift(stage));
}

void Ensemble::silence() {
    for (Member& member : members_) member.silent = true;
}

double Ensemble::birth(const Record& source) const {
    const auto found = std::ranges::find_if(members_, [&](const Member& member) {
        return !member.stopped && member.source[key::name] == source[key::name];
    });
    return found == members_.end() ? 0 : found->born;
}

void Ensemble::emit(const Stage& stage, const Interval& steps, DriveBuilder& drive) {
    // A crowd's signals can take longer than the steps that they drive, so groups of them are made side by side.
    constexpr std::size_t group = 16;
    std::vector<DriveBuilder> parts((members_.size() + group - 1) / group, DriveBuilder(steps.count));
    std::vector<std::exception_ptr> failures(parts.size());
#pragma omp parallel for schedule(dynamic) if (parts.size() > 2)
    for (std::size_t part = 0; part < parts.size(); ++part) {
        try {
            for (std::size_t i = part * group; i < std::min(members_.size(), (part + 1) * group); ++i) {
                if (!members_[i].silent) members_[i].emitter->emit(stage, steps, parts[part]);
            }
        } catch (...) {
            failures[part] = std::current_exception();
        }
    }
    for (std::size_t part = 0; part < parts.size(); ++part) {
        if (failures[part]) std::rethrow_exception(failures[part]);
        drive.append(parts[part]);
    }
    std::erase_if(members_, [](const Member& member) { return member.emitter->finished(); });
}

Point Ensemble::travel(const Record& source, const Grid& grid, double now) const {
    if (!source.has(key::source::velocity)) return {};
    const auto found = std::ranges::find_if(
        members_, [&](const Member& member) { return !member.stopped && member.source == source; });
    return found == members_.end() ? Point{} : found->emitter->travel(grid, now);
}

}  // namespace wt
