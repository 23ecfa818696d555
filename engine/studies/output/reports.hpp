// What one physics adds to the output of `simulate` and of an export. Files are named before they are written, so that
// none replaces an input.
#pragma once

#include "engine/sim/study.hpp"
#include "engine/studies/output/destination.hpp"
#include "engine/studies/output/station_geometry.hpp"

namespace wt {

// Goes along with one run of `simulate`, and is called in this order.
class RunReport {
public:
    virtual ~RunReport() = default;

    // All that it may write.
    virtual Texts files(const Texts& /*channels*/) const { return {}; }
    virtual void write_start() {}
    // Each row of the first shot.
    virtual void hear(std::int64_t /*step*/, std::span<const float> /*row*/) {}
    // The step at which it must next see the wavefield of that shot, a look after any steps, and the end.
    virtual std::optional<std::int64_t> next_look() const { return std::nullopt; }
    virtual void look() {}
    virtual void write_first_shot() {}
    // Further runs that the scene asks for, or null; and their results.
    virtual Study* study() { return nullptr; }
    virtual void write_study() {}
};

class Reports {
public:
    virtual ~Reports() = default;

    // Both arguments outlive it. Throws an InputError if the scene asks for what cannot be.
    virtual std::unique_ptr<RunReport> follow(const Simulation& /*simulation*/, const Destination& /*to*/) const {
        return std::make_unique<RunReport>();
    }
    // What a run has come to: at the end of `simulate`, or at any time in an export.
    virtual Texts end_files(const Grid& /*grid*/, const Destination& /*to*/) const { return {}; }
    virtual void write_end(const Simulation& /*simulation*/, const Destination& /*to*/) const {}
    // For the headers of seismograms, in a model that has a source. By default the surface is flat.
    virtual StationGeometry geometry_of(const Model& model, Point station) const;
    // Regular expressions for every name that these may write, by which an earlier run's results are known.
    virtual Texts file_patterns() const { return {}; }
};

inline const Reports& reports_of(const Physics& physics) {
    return *(physics.parts().reports != nullptr ? physics.parts().reports : part<Reports>());
}

}  // namespace wt
