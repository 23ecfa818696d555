#include "engine/studies/locating/hiding.hpp"

#include <fmt/format.h>

#include <random>

#include "engine/model/complete.hpp"
#include "engine/model/rock.hpp"
#include "engine/model/wavelet.hpp"
#include "engine/studies/locating/locating.hpp"
#include "engine/studies/theory/observe.hpp"

namespace wt {
namespace {

constexpr int most_hiding_tries = 3000;
constexpr std::size_t most_tried_stations = 12;

// Why a place will not do, in the order in which it is asked.
enum class Objection { not_solid, unheard, too_late, too_close, ambiguous, none };

std::string_view advice_on(Objection objection) {
    constexpr auto advice = std::to_array<std::string_view>(
        {"the model has no solid rock to put it in", "three stations must stand on solid rock that joins them to it",
         "its S waves would not reach three stations before the run ends; make the duration longer",
         "its P and S waves would overlap; raise the frequency, or move the stations further apart",
         "the stations could not tell it from another place; spread them out, and not along one line"});
    return advice[static_cast<std::size_t>(objection)];
}

class Hider {
public:
    Hider(const Simulation& simulation, const Record& source, int seed)
        : model_(simulation.model()), grid_(simulation.grid()), wavelet_(source), random_(seed) {
        std::vector<Channel> stations = locating_stations(simulation);
        stations.resize(std::min(stations.size(), most_tried_stations));
        for (const Channel& station : stations) stations_.push_back(StationTimes::of(model_, station.at));
        delay_ = rounded(wavelet_.lead() + share() * 0.08 * model_.scene().duration(), 3);
    }

    double delay() const { return delay_; }

    // Clear of the edges. Under a map it is neither so shallow that surface waves swamp S, nor too deep to feel.
    Point random_place() {
        const double x = std::lerp(0.1, 0.9, share()), y = std::lerp(0.1, 0.9, share()),
                     z = grid_.is_3d() ? std::lerp(0.25, 0.6, share()) : std::lerp(0.04, 0.96, share());
        return tidy(Point::xyz(x * grid_.size.x, y * grid_.size.y, z * grid_.size.z), grid_);
    }

    // A body that hangs in empty space has its earthquakes near its surface.
    bool is_likely(Point place) const {
        const auto is_empty = [&](Point own) { return rock_at(model_, own).vp == 0; };
        return grid_.is_3d() || !is_empty({}) ||
               std::ranges::any_of(ring_round(place, std::min(grid_.size.x, grid_.size.z) / 18), is_empty);
    }

    // For so many stations, or for all if there are fewer.
    Objection objection_to(Point place, std::size_t wanted) const {
        if (!std::ranges::all_of(ring_round(place, clearance()), [&](Point own) { return is_solid(own); }))
            return Objection::not_solid;
        std::vector<Objection> objections;
        std::vector<Sighting> sightings;
        for (const auto& station : stations_) {
            objections.push_back(objection_of(*station, place));
            if (objections.back() == Objection::none)
                sightings.push_back({{}, station, 0, station->lag(place).value_or(0)});
        }
        std::ranges::sort(objections, std::greater());
        const Objection last = objections[std::min(wanted, objections.size()) - 1];
        return last == Objection::none && has_rival(sightings, place) ? Objection::ambiguous : last;
    }

private:
    // The standard fixes the generator's numbers, but not those of its distributions.
    double share() { return std::ldexp(static_cast<double>(random_()), -32); }
    double clearance() const { return std::max(2 * grid_.usual_spacing(), grid_.size.length() / 150); }
    bool is_solid(Point place) const { return rock_at(model_, place).vs > 0; }

    Points ring_round(Point place, double radius) const {
        return traced(13, [&](double own) {
            return grid_.nearest_inside(place + Point{radius, 0}.turned(radians(360 * own)));
        });
    }

    // What bends round a liquid or a gap is too weak to pick.
    bool is_in_sight(Point station, Point place) const {
        const Point end = station + (place - station).unit() * clearance();
        return std::ranges::all_of(traced(40, [&](double own) { return between(place, end, own); }),
                                   [&](Point own) { return is_solid(own); });
    }

    Objection objection_of(const StationTimes& station, Point place) const {
        const std::optional<double> p = station.p_time(place), lag = station.lag(place);
        if (!p || !lag || !is_in_sight(station.station(), place)) return Objection::unheard;
        if (delay_ + *p + *lag + wavelet_.lead() > model_.scene().duration()) return Objection::too_late;
        return *lag < 1.1 * wavelet_.lead() ? Objection::too_close : Objection::none;
    }

    // Whether a place far away on the map fits as well as picks can be made, or lies so near to one that does.
    bool has_rival(const std::vector<Sighting>& sightings, Point place) const {
        const double slack =
            std::max(0.1 / wavelet_.frequency(), 0.015 * std::ranges::max(sightings, {}, &Sighting::lag).lag);
        return std::ranges::any_of(trials_, [&](Point trial) {
            return pair_of_place(trial - place, grid_).length() > 0.08 * grid_.size.length() &&
                   lag_misfit(sightings, trial) < slack;
        });
    }

    const Model& model_;
    const Grid& grid_;
    Wavelet wavelet_;
    std::mt19937 random_;
    std::vector<std::shared_ptr<const StationTimes>> stations_;
    Points trials_ = trial_places(grid_);
    double delay_ = 0;
};

Edits hiding_edits(const Scene& scene, const Record& source, Point place, double delay, int seed) {
    Edits edits = cleared_search(scene);
    edits.insert(edits.end(), {set_value(source, key::place::at, place), set_value(source, key::source::delay, delay),
                               set_value(source, key::locate::hidden, true),
                               set_value(locating_of(scene), key::locate::seed, static_cast<double>(seed)),
                               set_value(scene.view(), key::view::drawer, std::string(locating_tab))});
    // A loop would wipe the seismograms before they could be picked.
    if (scene.top().has(key::top::loop)) edits.emplace_back(set_value(scene.top(), key::top::loop, std::nullopt));
    return edits;
}

// A fault may not fit there.
bool is_accepted(const Scene& scene, const Edits& edits) {
    try {
        complete_after(scene, edits);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace

Edits hide_source(const Simulation& simulation, int seed) {
    const Record* source = sought_source(simulation);
    if (source == nullptr || !source->has(key::place::at) || Wavelet(*source).is_continuous())
        throw InputError("there is no earthquake to hide; place a source that is a pulse from a point");
    if (locating_stations(simulation).size() < least_stations)
        throw InputError("it takes three stations to find an earthquake; place some more");
    Hider hider(simulation, *source, seed);
    Objection nearest = Objection::not_solid;
    for (int attempt = 0; attempt < most_hiding_tries; ++attempt) {
        // At first there must be a station to spare, since the P wave may have a node at one.
        const int stage = 3 * attempt / most_hiding_tries;
        const Point place = hider.random_place();
        if (stage < 2 && !hider.is_likely(place)) continue;
        const Objection objection = hider.objection_to(place, least_stations + (stage == 0 ? 1 : 0));
        if (objection != Objection::none) {
            nearest = std::max(nearest, objection);
        } else if (Edits edits = hiding_edits(simulation.now(), *source, place, hider.delay(), seed);
                   is_accepted(simulation.now(), edits)) {
            return edits;
        }
    }
    throw InputError(fmt::format("there is nowhere to hide an earthquake: {}", advice_on(nearest)));
}

}  // namespace wt
