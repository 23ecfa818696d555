#include "app/physics/acoustic/imaging_run.hpp"

#include <fmt/format.h>

#include "engine/scene/edit.hpp"
#include "engine/session/comparison.hpp"

namespace wt {
namespace {

Record without_looks(Record imaging) {
    imaging.unset(key::imaging::gain);
    imaging.unset(key::imaging::hidden);
    return imaging;
}

}  // namespace

bool has_same_survey(const Scene& a, const Scene& b) {
    return effect_between(a, b) < Effect::acquisition && a.duration() == b.duration();
}

bool has_same_image(const Scene& a, const Scene& b) {
    return without_looks(a.table("imaging")) == without_looks(b.table("imaging")) && has_same_survey(a, b);
}

std::int64_t ImagingRun::play(double elapsed, double budget) {
    if (stop_ && finished() >= *stop_) return 0;
    Study& own = study();
    // A card is left time for a smooth picture, which costs it little.
    const double seconds = own.simulation().backend() == Backend::cuda ? budget : std::max(budget, patient_budget);
    const double share = std::min(elapsed / std::max(least_seconds(), 1e-9), 1.0);
    const std::int64_t due = std::llround(share * static_cast<double>(own.last_step())) + 1;
    return own.advance_within(due, seconds);
}

bool ImagingRun::has_taken_one() {
    if (!stop_ || finished() < *stop_) return false;
    stop_.reset();
    return true;
}

std::optional<std::string> ImagingRun::follow(const Scene& scene) {
    if (!has_same_survey(shown_, scene) || imaging_kind(shown_) != imaging_kind(scene)) return "";
    Edits edits = view_like(shown_, scene);
    if (hides_truth(shown_) != hides_truth(scene))
        edits.emplace_back(set_value(scene.table("imaging"), key::imaging::hidden, hides_truth(scene)));
    if (!edits.empty()) edit_view(edits);
    shown_ = scene;
    return std::nullopt;
}

MigrationRun::MigrationRun(const Simulation& live, const Migration::Records& records)
    : ImagingRun(live),
      hurries_(!records.empty()),
      migration_(live.start(), live.backend(), records, hurries_ ? std::numeric_limits<int>::max() : 1) {}

int MigrationRun::finished() const {
    return migration_.is_done() ? migration_.plan().own_shots() : migration_.batch().first;
}

// The first shots are slow enough to be explained.
double MigrationRun::least_seconds() const {
    if (hurries_) return 0;
    const double seconds = std::max(1.4 * std::pow(0.5, finished()), 1.0 / migration_.plan().own_shots());
    return migration_.stage() == Migration::Stage::backward ? 2.5 * seconds : seconds;
}

std::string MigrationRun::status() const {
    return fmt::format("Migrating: shot {} of {}", migration_.batch().first + 1, migration_.plan().own_shots());
}

std::string InversionRun::status() const {
    const int iterations = scene().table("imaging")[key::imaging::iterations];
    return fmt::format("Inverting: iteration {} of {}", std::min(finished() + 1, iterations), iterations);
}

}  // namespace wt
