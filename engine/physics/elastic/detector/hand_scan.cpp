#include "engine/physics/elastic/detector/hand_scan.hpp"

#include "engine/model/complete.hpp"
#include "engine/physics/elastic/detector/peak_hold.hpp"
#include "engine/physics/elastic/detector/quick_grid.hpp"
#include "engine/physics/elastic/pieces/piece.hpp"
#include "engine/scene/edit.hpp"
#include "engine/scene/item_keys.hpp"

namespace wt {
namespace {

// Strides in the width of the probe, which is about that of its beam.
constexpr double strides_in_probe = 64;
constexpr double longest_shot = 5;  // seconds

bool is_on(const Record& source) { return !is_off(source); }

const Record& lone_probe(const Scene& scene) { return *std::ranges::find_if(scene.sources(), is_on); }

// The place is given even where it was derived, so that two such scenes can be compared.
Scene with_probe_at(const Scene& scene, Point place) {
    return with_probe_alone(scene, Record(lone_probe(scene)).set(key::place::at, place));
}

}  // namespace

bool can_scan_by_hand(const Scene& scene) {
    return scene.events.empty() && !scene.top().has(key::top::reverse) && scene.survey()[key::survey::shots] == 1 &&
           std::ranges::count_if(scene.sources(), is_on) == 1 && key::probe::is_probe(lone_probe(scene));
}

HandScan::HandScan(const Simulation& live)
    : Study(0),
      live_(live.model()),
      scene_(with_probe_at(live.now(), lone_probe(live.now())[key::place::at])),
      simulation_(on_quick_grid(scene_, live), live.backend()),
      saves_work_(simulation_.time_step() > 1.5 * live.time_step()),
      stride_(std::max(probes_of(simulation_).front().sender.width / strides_in_probe, live.grid().spacing / 4)),
      hand_(probe_place()) {
    fire_next();
}

Point HandScan::probe_place() const {
    return lowered_onto_piece(live_.scene(), lone_probe(live_.given_scene())[key::place::at]);
}

bool HandScan::suits(const Scene& scene) const {
    return can_scan_by_hand(scene) &&
           effect_between(scene_, with_probe_at(scene, lone_probe(scene_)[key::place::at])) == Effect::redraw;
}

std::int64_t HandScan::last_step() const { return step_at(scene_.duration(), simulation_.time_step()); }

void HandScan::follow(const Model& live, bool is_in_hand) {
    const Scene before = live_.scene();
    const bool held = holds();
    live_ = live;
    const auto has_changed = [&](const char* table) { return before.table(table) != live.scene().table(table); };
    if (holds() != held) {
        forget_peaks();
    } else if (has_changed("detector") || has_changed("gate") || has_changed("view")) {
        dynamic_ = echo_dynamic(live_, shots_);
    }
    extend_trail(probe_place());
    if (const auto kept = std::ranges::find(shots_, hand_, &Scan::Shot::at); kept != shots_.end()) latest_ = *kept;
    // Once the probe is let go, its own trace matters more than one that is only half done.
    const bool is_stale = !is_in_hand && (!latest_ || latest_->at != hand_) &&
                          lone_probe(simulation_.start())[key::place::at] != hand_ &&
                          2 * simulation_.step() < last_step();
    if (!is_running() || is_stale) fire_next();
}

void HandScan::forget_peaks() {
    shots_.clear();
    trail_.clear();
    held_ = {};
    dynamic_ = {};
    if (holds() && latest_ && latest_->at == hand_) keep(*latest_);
}

void HandScan::keep(const Scan::Shot& shot) {
    shots_.push_back(shot);
    dynamic_ = echo_dynamic(live_, shots_);
    std::ranges::sort(shots_, {}, [&](const Scan::Shot& own) { return own.at.dot(dynamic_.axis); });
    hold_shot(shots_, std::ranges::find(shots_, shot.at, &Scan::Shot::at) - shots_.begin(), held_);
}

void HandScan::extend_trail(Point place) {
    const Point from = std::exchange(hand_, place);
    if (!holds()) return;
    const int strides = static_cast<int>(std::ceil((place - from).length() / stride_));
    for (int i = 0; i < strides; ++i) {
        const Point passed = between(from, place, static_cast<double>(i) / strides);
        if (std::ranges::none_of(trail_, [&](Point known) { return (known - passed).length() < stride_ / 2; }))
            trail_.push_back(passed);
    }
}

// Shots end up a third of the probe's width apart where there is nothing, and an eighth around the highest echo.
std::optional<Point> HandScan::widest_gap() const {
    const double highest = dynamic_.stops[dynamic_.peak].height();
    double widest = 4 * stride_;
    std::optional<Point> found;
    for (const Point place : trail_) {
        const auto distance = [&](const EchoDynamic::Stop& stop) { return (stop.at - place).length(); };
        const EchoDynamic::Stop& nearest = *std::ranges::min_element(dynamic_.stops, {}, distance);
        const double interest = highest > 0 ? std::min(0.35 + 1.6 * nearest.height() / highest, 1.0) : 0.35;
        if (distance(nearest) * interest <= widest) continue;
        widest = distance(nearest) * interest;
        found = place;
    }
    return found;
}

// The top of the parabola through the highest stop and its neighbours, unless that has been fired from.
std::optional<Point> HandScan::place_of_peak() const {
    const std::vector<EchoDynamic::Stop>& stops = dynamic_.stops;
    if (dynamic_.peak == 0 || dynamic_.peak + 1 == stops.size()) return std::nullopt;
    const auto &left = stops[dynamic_.peak - 1], &top = stops[dynamic_.peak], &right = stops[dynamic_.peak + 1];
    const double back = top.travel - left.travel, on = right.travel - top.travel;
    const double rise = (top.height() - left.height()) * on, fall = (top.height() - right.height()) * back;
    const double shift = (rise * on - fall * back) / (2 * (rise + fall));
    if (!(std::abs(shift) > stride_ / 2)) return std::nullopt;
    return shift > 0 ? between(top.at, right.at, shift / on) : between(top.at, left.at, -shift / back);
}

void HandScan::fire_next() {
    const Record probe = lone_probe(simulation_.start());
    is_for_hand_ = !latest_ || latest_->at != hand_;
    std::optional<Point> place = hand_;
    while (!is_for_hand_) {
        if (shots_.empty()) return;
        const std::optional<Point> gap = widest_gap();
        if (gap) std::erase(trail_, *gap);
        place = gap ? gap : place_of_peak();
        if (!place) return;
        // The hand may have cut a corner.
        place = resting_place(simulation_.model(), probe, *place);
        const auto is_there = [&](const Scan::Shot& shot) { return (shot.at - *place).length() < stride_ / 2; };
        if (std::ranges::none_of(shots_, is_there)) break;
        if (!gap) return;
    }
    simulation_.begin(complete_after(simulation_.start(), {set_value(probe, key::place::at, *place)}), 0);
    set_runs(runs_done() + 1);
}

void HandScan::end_run() {
    const Probe& probe = probes_of(simulation_).front();
    const Ascan rf = recorder_.take(probe);
    const Scan::Shot shot{probe, lone_probe(simulation_.start())[key::place::at], degrees(probe.sender.angle), rf,
                          rf.as(Echo::envelope)};
    if (is_for_hand_ && (!latest_ || latest_->at != hand_)) latest_ = shot;
    const auto is_there = [&](const Scan::Shot& old) { return (old.at - shot.at).length() < stride_ / 2; };
    if (holds() && std::ranges::none_of(shots_, is_there)) keep(shot);
}

bool HandScan::wants_time() const {
    // The first moments are no guide, since they also lay out the solver.
    return is_running() && (holds() || saves_work_ || seconds_ < 0.5 ||
                            seconds_ * static_cast<double>(last_step()) < longest_shot * steps_);
}

void HandScan::work_for(double seconds) {
    const Timer spent;
    while (wants_time() && spent.seconds() < seconds) {
        steps_ += static_cast<double>(advance_for(seconds - spent.seconds()));
        if (!is_running()) fire_next();
    }
    seconds_ += spent.seconds();
}

}  // namespace wt
