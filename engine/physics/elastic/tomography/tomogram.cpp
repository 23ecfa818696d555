#include "engine/physics/elastic/tomography/tomogram.hpp"

#include <map>

namespace wt {
namespace {

constexpr int most_updates = 16, last_steps = 8;

Points centres_of(const Probe& probe) {
    Points centres;
    for (const Aperture& element : probe.ring) centres.push_back(element.centre);
    return centres;
}

// Each pair once, with the mean of its two ways.
std::vector<Transit> without_returns(std::span<const Transit> flights) {
    std::map<std::pair<int, int>, double> times;
    for (const auto& [from, to, time] : flights) {
        double& kept = times.try_emplace(std::minmax(from, to), time).first->second;
        kept = (kept + time) / 2;
    }
    std::vector<Transit> once;
    for (const auto& [pair, time] : times) once.push_back({pair.first, pair.second, time});
    return once;
}

}  // namespace

Tomogram::Tomogram(const Capture& capture)
    : capture_(capture),
      elements_(centres_of(capture.probe())),
      picker_(Wavelet(capture.simulation().model().scene().sources().front()), capture.matrix().interval),
      map_(
          elements_, [this](Point place) { return covers(place); }, capture.probe().period, count_pairs()) {
    catch_up();
}

bool Tomogram::covers(Point place) const {
    const RingPlaces& ring = capture_.probe().ring_places;
    const Model& model = capture_.simulation().model();
    return (ring.is_seated() || (place - ring.middle).length() < ring.diameter / 2) && model.grid().contains(place) &&
           !model.is_masked(model.material(place, Role::part));
}

bool Tomogram::is_timed(int from, int to) const {
    const Probe& probe = capture_.probe();
    const Point chord = elements_[to] - elements_[from];
    const double facing = std::min(chord.unit().dot(probe.ring[from].normal), -chord.unit().dot(probe.ring[to].normal));
    return facing > std::cos(radians(probe.ring_places.is_seated() ? 64 : 76)) &&
           chord.length() > 2 * probe.speed * probe.period;
}

std::size_t Tomogram::count_pairs() const {
    std::size_t pairs = 0;
    for (int from = 0; from < std::ssize(elements_); ++from) {
        for (int to = 0; to < from; ++to) pairs += is_timed(from, to) ? 1 : 0;
    }
    return pairs;
}

void Tomogram::pick(int shot) {
    const FullMatrix& matrix = capture_.matrix();
    const auto trace = [&](int to) { return matrix.trace(static_cast<std::size_t>(shot) * elements_.size() + to); };
    const double quiet = 1e-5 * std::ranges::max(trace(shot));
    for (int to = 0; to < matrix.elements; ++to) {
        if (!is_timed(shot, to)) continue;
        const std::optional<double> time = picker_.pick(trace(to), quiet);
        if (time && matrix.start + *time > 0) {
            flights_.push_back({shot, to, matrix.start + *time});
        } else {
            ++unheard_;
        }
    }
}

void Tomogram::catch_up() {
    while (shots_picked_ < capture_.shots()) pick(shots_picked_++);
    const bool is_last = shots_picked_ == capture_.runs();
    const int stride =
        is_last || shots_mapped_ == 0 || !capture_.is_running() ? 1 : (capture_.runs() - 1) / most_updates + 1;
    if (shots_picked_ < shots_mapped_ + stride) return;
    shots_mapped_ = shots_picked_;
    const std::vector<Transit> flights = without_returns(flights_);
    // So the result does not depend on how often it was looked at on the way.
    if (is_last) map_.start(flights);
    for (int step = 0; step < (is_last ? last_steps : 1); ++step) map_.improve(flights);
}

}  // namespace wt
