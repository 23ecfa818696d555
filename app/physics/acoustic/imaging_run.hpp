// A migration or an inversion that the window runs on the side, no faster than it can be followed.
#pragma once

#include "app/state/session.hpp"
#include "engine/scene/imaging_keys.hpp"
#include "engine/studies/imaging/inversion.hpp"
#include "engine/studies/imaging/migration.hpp"

namespace wt {

inline bool hides_truth(const Scene& scene) { return scene.table("imaging")[key::imaging::hidden]; }

// Whether two scenes have the same traces, and whether they also make the same of them.
bool has_same_survey(const Scene& a, const Scene& b);
bool has_same_image(const Scene& a, const Scene& b);

class ImagingRun : public SideRun {
public:
    std::int64_t play(double elapsed, double budget) override;
    // An edit that would change the traces ends it.
    std::optional<std::string> follow(const Scene& scene) override;

    // As it was at the start of its run, before any event.
    const Scene& scene() const { return scene_; }
    // No other has the same.
    int number() const { return number_; }

    // Has it go on to the end of the next shot or iteration, and wait there.
    void take_one() { stop_ = finished() + 1; }
    // Whether it has come to that; it then waits no longer.
    bool has_taken_one();

protected:
    explicit ImagingRun(const Simulation& live) : scene_(live.start()), shown_(live.now()) {}

private:
    // Shots or iterations.
    virtual int finished() const = 0;
    // The least time that the study's run in hand takes on the screen.
    virtual double least_seconds() const = 0;
    virtual void edit_view(const Edits& edits) = 0;

    static inline int started = 0;

    Scene scene_, shown_;
    std::optional<int> stop_;
    int number_ = ++started;
};

class MigrationRun final : public ImagingRun {
public:
    // With no records it shows the shots one at a time. With those of an earlier run it hurries, many shots at once.
    explicit MigrationRun(const Simulation& live, const Migration::Records& records = {});

    Study& study() override { return migration_; }
    std::string status() const override;

    Migration& migration() { return migration_; }
    bool hurries() const { return hurries_; }
    int finished() const override;

private:
    double least_seconds() const override;
    void edit_view(const Edits& edits) override { migration_.edit_view(edits); }

    bool hurries_;
    Migration migration_;
};

class InversionRun final : public ImagingRun {
public:
    explicit InversionRun(const Simulation& live) : ImagingRun(live), inversion_(live.start(), live.backend()) {}

    Study& study() override { return inversion_; }
    std::string status() const override;

    const Inversion& inversion() const { return inversion_; }

private:
    int finished() const override { return inversion_.iterations_done(); }
    double least_seconds() const override { return 0.1; }
    void edit_view(const Edits& edits) override { inversion_.edit_view(edits); }

    Inversion inversion_;
};

// The last of its kind that the window has started, which outlives its turn as the side run.
template <class Run>
std::shared_ptr<Run>& kept_run(Session& session) {
    return session.scene_locals.get<std::shared_ptr<Run>>();
}

// That one, complete or not, unless a film has made its own. It may be null.
template <class Run>
Run* latest(Session& session) {
    auto* current = dynamic_cast<Run*>(session.runs.side_run());
    return current != nullptr ? current : kept_run<Run>(session).get();
}

}  // namespace wt
