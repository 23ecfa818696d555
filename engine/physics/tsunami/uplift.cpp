#include "engine/physics/tsunami/uplift.hpp"

#include <fmt/format.h>

#include <functional>

#include "engine/base/sphere.hpp"
#include "engine/files/format.hpp"
#include "engine/model/channels.hpp"
#include "engine/model/complete.hpp"
#include "engine/model/heights.hpp"
#include "engine/model/sea_floor.hpp"
#include "engine/physics/tsunami/fault_list.hpp"
#include "engine/physics/tsunami/water_column.hpp"
#include "engine/scene/attachments.hpp"

namespace wt {
namespace {

using std::numbers::pi;

// The cells within a distance of any of these places. One that crosses the seam of a world takes the whole width.
Rect cells_around(const Grid& grid, const Points& places, double distance) {
    Rect cells;
    for (const Point place : places) {
        const double rise = distance / metres_per_degree,
                     run = rise / std::cos(radians(std::min(std::abs(place.z) + rise, 89.0)));
        const Spot centre = grid.in_cells(place), reach = grid.cells_in({run, rise});
        const auto cell = [](float position) { return static_cast<int>(std::clamp(position, -1e8F, 1e8F)); };
        cells = cells.joined({cell(centre.x - reach.x), cell(centre.z - reach.z), cell(centre.x + reach.x) + 1,
                              cell(centre.z + reach.z) + 1});
    }
    if (grid.lattice.wraps() && (cells.x0 < 0 || cells.x1 > grid.nx())) cells = {0, cells.z0, grid.nx(), cells.z1};
    // On into any absorber, or a step at its edge would ring.
    const Rect reach = grid.reach();
    return cells.cut_to(grid.lattice.wraps() ? Rect{0, reach.z0, grid.nx(), reach.z1} : reach);
}

Uplift sampled(const Grid& grid, const Rect& cells, const std::function<double(Point)>& height) {
    Uplift uplift{cells, std::vector<float>(cells.area())};
    if (cells.empty()) return uplift;
#pragma omp parallel for schedule(dynamic)
    for (int z = cells.z0; z < cells.z1; ++z) {
        for (int x = cells.x0; x < cells.x1; ++x)
            uplift.heights[static_cast<std::size_t>(z - cells.z0) * cells.width() + (x - cells.x0)] =
                static_cast<float>(height(grid.centre_of(x, z)));
    }
    return uplift;
}

// Beyond this from its edges, a fault's uplift is well under a hundredth of its largest.
double reach_of(const Fault& fault) {
    return 3 * fault.width + 7 * fault.top() + std::min(fault.length, 4 * fault.width) / 2;
}

Uplift of_round_fault(const Grid& grid, const Fault& fault) {
    constexpr int samples = 200;
    const double half = fault.length / 2 + reach_of(fault), step = 2 * half / samples,
                 radius = fault.length / std::sqrt(2 * pi);
    double energy = 0;
    for (int i = 0; i < samples * samples; ++i) {
        const int column = i % samples, row = i / samples;
        energy += std::pow(
            step * fault.uplift(moved_by(fault.at, Point{column + 0.5, row + 0.5} * step - Point{half, half})), 2);
    }
    const double height = std::sqrt(2 * energy / pi) / radius;
    return sampled(grid, cells_around(grid, {fault.at}, radius), [&](Point place) {
        return height * std::cos(pi / 2 * std::min(distance_between(fault.at, place) / radius, 1.0));
    });
}

bool slips_in(const Fault& fault, TimeSpan span) { return fault.time > span.from && fault.time <= span.to; }

Uplift of_faults(const Grid& grid, const std::vector<Fault>& faults, TimeSpan slipping) {
    if (faults.front().is_round) return of_round_fault(grid, faults.front());
    // Many small faults reach as far as the one that they make up.
    Points corners;
    double area = 0, reach = 0;
    for (const Fault& fault : faults) {
        std::ranges::copy(fault.outline(), std::back_inserter(corners));
        area += fault.length * fault.width;
        reach = std::max(reach, reach_of(fault));
    }
    return sampled(grid, cells_around(grid, corners, std::max(reach, 2 * std::sqrt(area))), [&](Point place) {
        double sum = 0;
        for (const Fault& fault : faults) sum += fault.slip > 0 && slips_in(fault, slipping) ? fault.uplift(place) : 0;
        return sum;
    });
}

// A long hump is straight on the map.
Uplift of_hump(const Grid& grid, const Record& source) {
    const Points ends = places_of(source);
    const double radius = radius_of_hump(source, grid), height = source[key::fault::height];
    const Point start = ends.front(), run = offset_from(start, ends.back());
    return sampled(grid, cells_around(grid, ends, 4 * radius), [&](Point place) {
        const double share =
            run == Point{} ? 0 : std::clamp(offset_from(start, place).dot(run) / run.dot(run), 0.0, 1.0);
        const double radii = distance_between(moved_by(start, run * share), place) / radius;
        return radii < 4 ? height * std::exp(-radii * radii) : 0;
    });
}

Uplift of_grid(const Grid& grid, const GeoGrid& heights) {
    const Points corners{{heights.west, heights.north}, {heights.east(), heights.south()}};
    const Rect cells = cells_around(grid, corners, grid.spacing * metres_per_degree);
    return sampled(grid, {0, cells.z0, grid.nx(), cells.z1},
                   [&](Point place) { return std::isnan(value_at(heights, place)) ? 0 : value_at(heights, place); });
}

void cut_off(Uplift& uplift, double share) {
    float largest = 0;
    for (const float height : uplift.heights) largest = std::max(largest, std::abs(height));
    for (float& height : uplift.heights) height = std::abs(height) < share * largest ? 0 : height;
}

GeoGrid read_uplift_grid(const Input& file) {
    GeoGrid grid = read_elevations(file);
    for (float& value : grid.values) value = std::isnan(value) ? 0 : value;
    return grid;
}

std::string anchor_given(const Record& source) {
    return source.has(key::fault::anchor) ? std::get<std::string>(*source.value(key::fault::anchor)) : "";
}

std::shared_ptr<const FaultList> listed_faults(const Scene& scene, const Record& source) {
    return attached<FaultList>(scene, source, key::fault::file, anchor_given(source));
}

void attach_file_of(Scene& scene, const Record& source) {
    if (!source.has(key::fault::file) || listed_faults(scene, source) ||
        attached<GeoGrid>(scene, source, key::fault::file))
        return;
    const FileFormat format = format_of(input_of(scene, source, key::fault::file));
    if (is_grid(format) || (source[key::fault::kind] == UpliftKind::grid && format == FileFormat::table)) {
        attach(scene, source, key::fault::file, read_uplift_grid);
        return;
    }
    const auto anchor = source.has(key::fault::anchor) ? std::optional(source[key::fault::anchor]) : std::nullopt;
    attach(
        scene, source, key::fault::file, [&](const Input& file) { return read_faults(file, anchor); },
        anchor_given(source));
}

class UpliftEmitter final : public Emitter {
public:
    UpliftEmitter(Record source, double now) : source_(std::move(source)), born_(now) {}

    std::unique_ptr<Emitter> clone() const override { return std::make_unique<UpliftEmitter>(*this); }
    void emit(const Model& /*model*/, const Interval& /*steps*/, DriveBuilder& /*drive*/) override {}
    void change(const Record& source, double /*now*/) override { source_ = source; }
    void stop(double /*now*/) override { stopped_ = true; }
    bool finished() const override { return stopped_; }
    std::optional<double> next_uplift() const override { return stopped_ ? std::nullopt : next_; }

    Uplift take_uplift(const Model& model, double now) override {
        if (!next_uplift() || *next_ > now) return {};
        // Patches are sorted by the same sum each time, so that none is missed or taken twice.
        TimeSpan due{taken_, std::max(taken_, 0.0)};
        next_.reset();
        for (const Fault& fault : faults_of(model.scene(), source_)) {
            const double time = born_ + fault.time;
            if (time <= now) {
                due.to = std::max(due.to, fault.time);
            } else {
                next_ = std::min(next_.value_or(time), time);
            }
        }
        taken_ = due.to;
        return uplift_of(model, source_, due);
    }

private:
    Record source_;
    double born_, taken_ = -1;  // the time of the last patch that has slipped, after the birth
    std::optional<double> next_ = born_;
    bool stopped_ = false;
};

}  // namespace

void complete_uplifts(Scene& scene, const Grid& grid) {
    for (Record& source : scene.records_to_edit("source")) {
        fill(source, key::place::at, grid.centre());
        if (source[key::fault::kind] == UpliftKind::grid) require(source, key::fault::file);
        attach_file_of(scene, source);
        const std::vector<Fault> faults = faults_of(scene, source);
        if (!source.has(key::fault::file) || faults.empty() ||
            std::ranges::any_of(faults, [&](const Fault& fault) { return grid.contains(fault.at); }))
            continue;
        throw InputError(source.origin(key::fault::file),
                         fmt::format("these faults are off the grid, the first at {}: {}",
                                     grid.format(faults.front().at), grid.describe_extent()));
    }
}

std::vector<Fault> faults_of(const Scene& scene, const Record& source) {
    if (key::fault::is_single(source)) return {fault_of(source)};
    const auto listed = listed_faults(scene, source);
    return listed ? listed->faults : std::vector<Fault>{};
}

bool assumes_centres(const Scene& scene, const Record& source) {
    const auto listed = listed_faults(scene, source);
    return listed && listed->lacks_anchors && !source.has(key::fault::anchor);
}

double radius_of_hump(const Record& source, const Grid& grid) {
    return source.value_or(key::fault::radius, rounded(8 * grid.usual_spacing() * grid.metres(), 2));
}

Uplift uplift_of(const Model& model, const Record& source, TimeSpan slipping) {
    const Scene& scene = model.scene();
    const Grid& grid = model.grid();
    const std::vector<Fault> faults = faults_of(scene, source);
    if (faults.empty() && slipping.from >= 0) return {};
    const bool is_hump = source[key::fault::kind] == UpliftKind::hump;
    const auto make = [&] {
        if (is_hump) return of_hump(grid, source);
        return faults.empty() ? of_grid(grid, *attached<GeoGrid>(scene, source, key::fault::file))
                              : of_faults(grid, faults, slipping);
    };
    const auto first = std::ranges::find_if(faults, [&](const Fault& fault) { return slips_in(fault, slipping); });
    if (!faults.empty() && first == faults.end()) return {};
    // A list of hundreds of faults takes seconds, and every restart asks again.
    Uplift uplift = faults.size() > 1
                        ? scene.contents.derived(fmt::format("uplift {}", first - faults.begin()),
                                                 std::tuple(faults, grid, slipping.from, slipping.to), make)
                        : make();
    if (source.value_or(key::fault::smooth, !is_hump)) smooth_by_water(uplift, model);
    if (!is_hump) cut_off(uplift, source[key::fault::cutoff]);
    return uplift;
}

UpliftSize size_of_uplift(const Scene& scene, const Grid& grid, const Record& source) {
    if (source[key::fault::kind] == UpliftKind::hump)
        return {std::abs(source[key::fault::height]), 2 * radius_of_hump(source, grid)};
    UpliftSize size;
    if (const auto heights = attached<GeoGrid>(scene, source, key::fault::file)) {
        for (const float height : heights->values) size.height = std::max<double>(size.height, std::abs(height));
        size.wavelength = (heights->north - heights->south()) * metres_per_degree;
    }
    double area = 0;
    const std::vector<Fault> faults = faults_of(scene, source);
    for (const Fault& fault : faults) {
        area += fault.length * fault.width;
        size = {std::max(size.height, 0.4 * fault.slip),
                faults.size() == 1 ? 2 * std::min(fault.length, fault.width) : std::sqrt(area)};
    }
    return size;
}

std::unique_ptr<Emitter> make_uplift_emitter(const Record& source, double now) {
    return std::make_unique<UpliftEmitter>(source, now);
}

}  // namespace wt
