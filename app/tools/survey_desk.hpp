// A survey that the window has recorded on the side, and what the scene's settings make of it.
#pragma once

#include "app/state/session.hpp"
#include "engine/studies/processing/semblance.hpp"
#include "engine/studies/processing/stack.hpp"
#include "engine/studies/processing/survey_recorder.hpp"

namespace wt {

std::unique_ptr<SideRun> survey_run(const Simulation& live);

// Each result is made when it is first asked for, and kept until something that it depends on changes.
class SurveyDesk {
public:
    // That of the open scene, brought up to date. A scene that is playing is recorded if it has not been as it now is.
    static SurveyDesk& of(Session& session);

    void record(Session& session);
    static bool is_recording(const Session& session);
    bool is_stale(const Session& session) const;

    // With their filters and gain. The rest may be asked for only if there are any.
    std::span<const Ensemble> shots() const { return shots_; }
    const SurveyLine& line() const { return recorded_->line; }
    const Sampling& bins() const { return bins_; }

    // The trace that the scene chooses, and the gather of those that are sorted with it.
    struct Sorted {
        TraceHeader trace;
        Ensemble gather;
        std::vector<double> places;
        std::optional<Semblance> semblance;  // unless they share an offset
    };
    const Sorted& sorted(const Session& session);
    Velocities velocities_at(const Session& session, double midpoint);

    struct Stacked {
        Ensemble section;  // in time or in depth
        std::vector<double> places;
        std::vector<int> folds;
    };
    // Throws an InputError if it is too large.
    const Stacked& stacked(const Session& session);

private:
    void follow_recording(Session& session);
    void follow_settings(const Scene& scene);

    std::shared_ptr<const RecordedLine> recorded_;
    std::optional<Scene> recorded_of_, tried_on_;  // as they started
    std::optional<Scene> settings_;                // that the rest were made with
    Sampling bins_;
    std::vector<Ensemble> shots_;
    std::optional<Sorted> sorted_;
    VelocityField field_;
    std::optional<Stack> stack_;
    std::size_t shots_in_stack_ = 0;
    std::optional<Stacked> stacked_;
};

}  // namespace wt
