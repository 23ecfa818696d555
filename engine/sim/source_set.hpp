// The emitters of a run, kept in step with the sources of its scene.
#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/model/emitter.hpp"

namespace wt {

class SourceSet {
public:
    SourceSet() = default;
    SourceSet(const SourceSet& other);
    SourceSet(SourceSet&&) = default;
    SourceSet& operator=(SourceSet other) {
        members_.swap(other.members_);
        living_.clear();
        return *this;
    }
    ~SourceSet() = default;

    // Starts, changes and stops emitters, matching them to sources by name.
    void follow(const Scene& scene, double now);
    // A source that it has only just met appears at a later time instead.
    void postpone(const Physics& physics, const Record& source, double birth);
    // Gives the solver what the emitters add at once, at the step nearest to its time.
    void add_uplift(const Model& model, double now, double time_step, Solver& solver);
    std::int64_t next_uplift(double time_step) const;
    // For good, but not the sources that come later.
    void silence();
    void emit(const Model& model, const Interval& steps, DriveBuilder& drive);
    // When a source appeared.
    double birth(const Record& source) const;
    Point travel(const Record& source, const Grid& grid, double now) const;

private:
    struct Member {
        Record source;
        std::unique_ptr<Emitter> emitter;
        double born = 0;
        bool stopped = false, silent = false;

        void emit(const Model& model, const Interval& steps, DriveBuilder& drive) const;
    };

    // Null unless one of that name has not been stopped.
    const Member* member_for(const Record& source) const;

    std::vector<Member> members_;
    mutable std::unordered_map<std::string, std::size_t> living_;  // by name; made when it is first needed
};

}  // namespace wt
