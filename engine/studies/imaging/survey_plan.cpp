#include "engine/studies/imaging/survey_plan.hpp"

#include <fmt/format.h>

#include <numbers>

#include "engine/scene/imaging_keys.hpp"
#include "engine/scene/item_keys.hpp"
#include "engine/studies/output/shared_shots.hpp"
#include "engine/studies/processing/lone_shot.hpp"
#include "kernels/mpi.hpp"
#include "kernels/processors.hpp"

namespace wt {
namespace {

constexpr int tap_width = 4;
constexpr double gigabyte = 1e9, usual_budget = 2 * gigabyte;

// Stable, and short enough that leapfrog's error in phase stays under 0.3 radians to the end.
double imaging_step(const SurveyPlan::Needs& needs, double spacing) {
    const double omega = 2 * std::numbers::pi * needs.frequency;
    return std::min({PropagatorSize::courant * spacing / needs.fastest,
                     std::sqrt(24 * 0.3 / (omega * needs.duration)) / omega, 0.125 / needs.highest});
}

void add_taps(std::vector<Tap>& taps, const Grid& grid, Point place, int column) {
    for (const Share& share : folded(grid, interpolating(among_centres(grid, place), tap_width)))
        taps.push_back({.x = share.x, .z = share.z, .weight = static_cast<float>(share.weight), .column = column});
}

ShotTaps taps_of_shot(const Simulation& simulation, int shot) {
    const Model model = simulation.model().with(placed_for_shot(simulation.start(), shot), false);

    ShotTaps taps;
    for (const Point place : places_of_shot(model)) add_taps(taps.source, model.grid(), place, 0);
    std::erase_if(taps.source, [&](const Tap& tap) {  // a line runs on into an absorber that may be thicker than ours
        return !model.grid().cells().grown(PropagatorSize::absorber).contains(tap.x, tap.z);
    });
    for (int column = 0; const Channel& channel : channels_of(model.scene()))
        add_taps(taps.receivers, model.grid(), channel.at, column++);
    return taps;
}

// Enough to keep the processor busy, and no more.
int shots_that_fill(Backend backend, std::size_t cells) {
    constexpr std::size_t cells_that_fill_a_card = 4'000'000;
    return backend == Backend::cuda ? static_cast<int>(cells_that_fill_a_card / cells) + 1 : cpu_info().threads;
}

}  // namespace

Scene imaged_scene(Scene scene) {
    const Origin origin = scene.table("imaging").origin(key::imaging::kind);
    if (std::ranges::all_of(scene.sources(), is_off)) throw InputError(origin, "imaging needs a source; add one");
    if (channels_of(scene).empty())
        throw InputError(origin, "imaging needs receivers; add a line of them across the model");
    scene.fit = {};
    return with_lone_shot(std::move(scene));
}

Points places_of_shot(const Model& model) {
    const Points ends = places_of(model.scene().sources().front());
    return ends.size() > 1 ? model.segments_along(ends.front(), ends.back()).centres : ends;
}

SurveyPlan::SurveyPlan(const Simulation& simulation, const Needs& needs)
    : shots_(wt::own_shots(simulation.start())),
      spacing_(simulation.grid().spacing),
      time_step_(imaging_step(needs, spacing_)) {
    // The product of two waves has twice their highest frequency, which must not alias to nothing.
    const double stride = 1 / (2.2 * needs.highest * time_step_);
    size_ = {.lattice = simulation.grid().lattice.with_absorbers(PropagatorSize::absorber, {}),
             .steps = static_cast<int>(std::min(needs.duration / time_step_, 1e9)) + 1,
             .stride = static_cast<int>(std::clamp(stride, 1.0, 1e9)),
             .receivers = static_cast<int>(simulation.channels().size())};
    fit_in_memory(simulation, needs.most_at_once);
}

double SurveyPlan::bytes_for(const PropagatorSize& size, int shots) {
    constexpr double taps_of_receiver = tap_width * tap_width * 60.0, shared_planes = 16;
    const double of_shot = sizeof(float) * static_cast<double>(size.samples()) + taps_of_receiver * size.receivers;
    return size.at_once * size.bytes_in_flight() + shots * of_shot +
           shared_planes * sizeof(float) * static_cast<double>(size.cells());
}

std::string SurveyPlan::what_would_fit(double limit) const {
    PropagatorSize shorter = size_;
    while (shorter.steps > 1 && bytes_for(shorter, own_shots()) > limit) shorter.steps -= shorter.steps / 50 + 1;
    if (shorter.steps <= 1) return "Even the shortest record would not fit, so use larger cells or fewer shots";
    const std::string duration = format_quantity(rounded_down((shorter.steps - 1) * time_step_, 2), Unit::second);
    const double fixed = bytes_for(size_, 0), shots = std::floor((limit - fixed) / (bytes_for(size_, 1) - fixed));
    return fmt::format("A duration of {} would fit{}", duration,
                       shots < 1 ? "" : fmt::format(", and so would {} shots", shots * mpi::size()));
}

void SurveyPlan::fit_in_memory(const Simulation& simulation, int most_at_once) {
    const Record& imaging = simulation.start().table("imaging");
    const double free = 0.9 * static_cast<double>(free_memory(simulation.backend())) / mpi::local_size();
    const double limit = std::min(free, gigabyte * imaging.value_or(key::imaging::memory, free));
    if (bytes() > limit) {
        throw InputError(limit < free ? imaging.origin(key::imaging::memory) : imaging.origin(key::imaging::kind),
                         fmt::format("imaging this survey needs {}, and {} is {}. {}.", format_bytes(bytes()),
                                     format_bytes(limit), limit < free ? "allowed" : "free", what_would_fit(limit)));
    }
    const double budget = imaging.has(key::imaging::memory) ? limit : std::min(limit, usual_budget);
    const int wanted = std::min({own_shots(), most_at_once, shots_that_fill(simulation.backend(), size_.cells())});
    size_.at_once = static_cast<int>(std::clamp(1 + (budget - bytes()) / size_.bytes_in_flight(), 1.0, 1.0 * wanted));
    size_.at_once = (own_shots() + batches() - 1) / batches();  // so that the last batch is no straggler
}

SurveyPlan::Batch SurveyPlan::batch(int number) const {
    const int first = number * size_.at_once;
    return {first, std::min(size_.at_once, own_shots() - first)};
}

std::unique_ptr<Propagator> SurveyPlan::make_propagator(const Simulation& simulation) const {
    std::vector<ShotTaps> taps;
    for (const int shot : shots_) taps.push_back(taps_of_shot(simulation, shot));
    return wt::make_propagator(simulation.backend(), size_, taps);
}

std::vector<float> SurveyPlan::in_cells_a_step(std::vector<float> speeds) const {
    for (float& speed : speeds) speed *= static_cast<float>(time_step_ / spacing_);
    return speeds;
}

std::vector<float> SurveyPlan::cropped(const std::vector<float>& plane) const {
    const Rect& model = size_.lattice.model;
    std::vector<float> values;
    values.reserve(model.area());
    for (int z = model.z0; z < model.z1; ++z) {
        const auto first = plane.begin() + size_.lattice.index(model.x0, z);
        values.insert(values.end(), first, first + model.width());
    }
    return values;
}

}  // namespace wt
