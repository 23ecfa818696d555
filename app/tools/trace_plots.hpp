// Single traces against time, and their spectra.
#pragma once

#include "app/state/session.hpp"
#include "app/ui/axes.hpp"
#include "app/view/camera.hpp"
#include "engine/model/receiver_files.hpp"
#include "engine/session/muted_traces.hpp"
#include "engine/studies/import/observed_motion.hpp"

namespace wt {

// What was measured in the world at a receiver.
struct Observation {
    std::shared_ptr<const std::vector<Sample>> record;  // may be null
    std::optional<double> crest_time;
    double crest_height = 0;
    std::optional<std::string> credit;

    std::span<const Sample> samples() const { return record ? std::span(*record) : std::span<const Sample>(); }
};

// One channel, as it is plotted.
struct Lane {
    std::string name;
    ImU32 colour;
    std::vector<float> samples;
    const Channel* channel = nullptr;
    std::int64_t since = 0;  // the row from which it has been recorded
    std::optional<Observation> observed;
    std::string_view unit;                     // lanes of one unit share a scale
    double datum = 0;                          // the value along its middle
    std::optional<ObservedTraces> seismogram;  // from miniSEED or SAC, in place of `observed`
};

// What a physics adds to these plots.
class TraceFacet {
public:
    virtual ~TraceFacet() = default;

    virtual bool has_lane(const Simulation& /*simulation*/, const Channel& /*channel*/) const { return true; }
    virtual void finish_lane(const Simulation& /*simulation*/, const MutedTraces& /*traces*/, std::size_t /*channel*/,
                             Lane& /*lane*/) const {}

    // Then a selected receiver is shown alone, and a weak one gets a scale of its own.
    bool are_far_apart = false;
};

// A line down the plot at the pointer, labelled with its place on the axis.
void draw_cursor(const ImRect& area, const ui::AxisMap& axis, Unit unit);

void draw_traces(Session& session, const MutedTraces& traces, const Camera& camera, const ImRect& area);
void draw_spectra(Session& session, const MutedTraces& traces, const Camera& camera, const ImRect& area);

}  // namespace wt
