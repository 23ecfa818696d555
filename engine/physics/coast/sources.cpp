#include "engine/physics/coast/sources.hpp"

#include "engine/base/sphere.hpp"
#include "engine/model/complete.hpp"
#include "engine/physics/coast/edge_waves.hpp"
#include "engine/physics/coast/keys.hpp"
#include "engine/physics/coast/ocean.hpp"
#include "engine/physics/coast/terrain.hpp"
#include "kernels/equations/coast.hpp"

namespace wt {
namespace {

// sech² falls to a twentieth at this.
const double solitary_reach = std::acosh(std::sqrt(20.0));

// In metres, right and down the screen.
Point way_between(const Grid& grid, Point from, Point to) {
    if (!grid.is_geographic()) return to - from;
    const Point way = offset_from(from, to);
    return {way.x, -way.z};
}

double still_depth_at(const Model& model, Point place) {
    const Rect cell = model.grid().cell_at(place);
    return still_depth_in(model.material(cell.x0, cell.z0));
}

Uplift uplift_of_hump(const Model& model, const Record& source) {
    const Grid& grid = model.grid();
    const Point at = source[key::place::at];
    const double radius = radius_of_surge(source, grid), height = source[key::surge::amplitude];
    const double narrowest = way_between(grid, at, at + Point{std::min(grid.cell().x, grid.cell().z), 0}).x;
    const Rect cells =
        grid.cell_at(at).grown(static_cast<int>(std::min(4 * radius / narrowest, 1e7))).cut_to(grid.cells());
    return {cells, over_cells(cells, [&](int x, int z) {
                return height * std::exp(-std::pow(way_between(grid, at, grid.centre_of(x, z)).length() / radius, 2));
            })};
}

Uplift uplift_of_solitary(const Model& model, const Record& source) {
    const Grid& grid = model.grid();
    const Point at = source[key::place::at], heading = heading_of_surge(model, source);
    const double depth = still_depth_at(model, at), amplitude = source[key::surge::amplitude];
    if (depth <= 0 || amplitude == 0) return {};
    const double per_metre = 2 * solitary_reach / length_of_surge(model, source);
    // Beyond an edge only a wave that runs along it can go on.
    const auto share = [&](int x, int z) {
        return (x < 0 || x >= grid.nx() ? std::pow(heading.z, 4) : 1) *
               (z < 0 || z >= grid.nz() ? std::pow(heading.x, 4) : 1);
    };
    const auto height = [&](int x, int z, Point shift) {
        const Point place = grid.place_of({(x + 0.5 + shift.x) * grid.cell().x, (z + 0.5 + shift.z) * grid.cell().z});
        return share(x, z) * amplitude / std::pow(std::cosh(per_metre * way_between(grid, at, place).dot(heading)), 2);
    };
    // With this velocity all of it goes one way.
    const auto velocity = [&](double rise) {
        return 2 * (std::sqrt(Coast::gravity * std::max(depth + rise, 0.0)) - std::sqrt(Coast::gravity * depth));
    };
    const Rect cells = grid.cells().grown(1);
    return {cells,
            over_cells(cells, [&](int x, int z) { return height(x, z, {}); }),
            {over_cells(cells,
                        [&](int x, int z) {
                            return heading.x * velocity(height(x, z, {0.5, 0}));
                        }),
             over_cells(cells, [&](int x, int z) {
                 return heading.z * velocity(height(x, z, {0, 0.5}));
             })}};
}

// The cells so many away from a dam toward a side, all along it.
std::vector<Rect> cells_beside(const Grid& grid, const Record& dam, Point side, double cells) {
    const Point from = grid.local(dam[key::place::from]), to = grid.local(dam[key::place::to]);
    const int count = static_cast<int>((to - from).length() / std::min(grid.cell().x, grid.cell().z)) + 1;
    const Point shift{side.x * cells * grid.cell().x, side.z * cells * grid.cell().z};
    std::vector<Rect> beside;
    for (int i = 0; i < count; ++i)
        beside.push_back(grid.cell_at(grid.place_of(between(from, to, (i + 0.5) / count) + shift)));
    return beside;
}

// Whether a cell is on the water's side of a dam, and low enough to be under it.
auto reservoir_test(const Model& model, const Record& dam) {
    return [&model, from = dam[key::place::from], heading = heading_of_surge(model, dam),
            level = dam[key::surge::level]](int x, int z) {
        return way_between(model.grid(), from, model.grid().centre_of(x, z)).dot(heading) < 0 &&
               ground_in(model.material(x, z)) < level;
    };
}

std::vector<Rect> cells_behind(const Model& model, const Record& dam) {
    return cells_beside(model.grid(), dam, heading_of_surge(model, dam) * -1, 1);
}

Uplift uplift_of_dam(const Model& model, const Record& dam) {
    const Grid& grid = model.grid();
    const auto holds_water = reservoir_test(model, dam);
    std::vector<bool> is_seen(grid.cells().area()), is_filled(is_seen.size());
    const auto index = [&](int x, int z) { return static_cast<std::size_t>(z) * grid.nx() + x; };
    for (std::vector<Rect> waiting = cells_behind(model, dam); !waiting.empty();) {
        const Rect cell = waiting.back();
        waiting.pop_back();
        if (!grid.cells().contains(cell.x0, cell.z0) || is_seen[index(cell.x0, cell.z0)]) continue;
        is_seen[index(cell.x0, cell.z0)] = true;
        if (!holds_water(cell.x0, cell.z0)) continue;
        is_filled[index(cell.x0, cell.z0)] = true;
        waiting.insert(waiting.end(), {cell.moved(-1, 0), cell.moved(1, 0), cell.moved(0, -1), cell.moved(0, 1)});
    }
    // A reservoir that reaches an open edge goes on beyond it.
    const Rect cells = grid.cells().grown(1);
    const auto level = [&, full = dam[key::surge::level]](int x, int z) {
        return is_filled[index(std::clamp(x, 0, grid.nx() - 1), std::clamp(z, 0, grid.nz() - 1))] ? full
                                                                                                  : flood::never_wet;
    };
    return {.cells = cells, .heights = over_cells(cells, level), .fills = true};
}

class SurgeEmitter final : public Emitter {
public:
    explicit SurgeEmitter(Record source) : source_(std::move(source)) {}

    std::unique_ptr<Emitter> clone() const override { return std::make_unique<SurgeEmitter>(*this); }
    void emit(const Model& /*model*/, const Interval& /*steps*/, DriveBuilder& /*drive*/) override {}
    void change(const Record& source, double /*now*/) override { source_ = source; }
    void stop(double /*now*/) override { is_stopped_ = true; }
    bool finished() const override { return is_stopped_; }

    Uplift take_uplift(const Model& model, double /*now*/) override {
        if (std::exchange(is_spent_, true) || is_stopped_) return {};
        switch (source_[key::surge::kind]) {
            case SurgeKind::solitary: return uplift_of_solitary(model, source_);
            case SurgeKind::dam: return uplift_of_dam(model, source_);
            default: return uplift_of_hump(model, source_);
        }
    }

private:
    Record source_;
    bool is_spent_ = false, is_stopped_ = false;
};

}  // namespace

void complete_surge(Scene& scene, Record& source) {
    require(source, key::surge::level);
    if (source.has(key::surge::direction) && source[key::surge::direction] == Point{})
        throw InputError(source.origin(key::surge::direction), "a direction cannot be [0, 0]; [1, 0] is to the right");
    if (source.has(key::place::from) && source.has(key::place::to) &&
        source[key::place::from] == source[key::place::to])
        throw InputError(source.origin(key::place::to), "the two ends of a dam must be apart");
    if (key::surge::is_at_edge(source)) complete_edge_wave(scene, source);
    fill(source, key::surge::amplitude, height_of_surge(scene, source));
}

std::unique_ptr<Emitter> make_surge_emitter(const Record& source, double now) {
    if (source[key::surge::kind] == SurgeKind::ocean) return make_ocean_emitter(source, now);
    return key::surge::is_at_edge(source) ? make_edge_emitter(source, now) : std::make_unique<SurgeEmitter>(source);
}

double height_of_surge(const Scene& scene, const Record& source) {
    const SurgeKind kind = source[key::surge::kind];
    if (kind == SurgeKind::incident) return peak_of_record(source);
    if (kind == SurgeKind::ocean) return peak_of_ocean(source);
    if (kind == SurgeKind::dam) return std::abs(source[key::surge::level] - scene.medium()[key::ground::tide]);
    if (source.has(key::surge::amplitude)) return std::abs(source[key::surge::amplitude]);
    return rounded(std::min(usual_depth_of(scene) / (kind == SurgeKind::hump ? 4 : 10), 10.0), 2);
}

double radius_of_surge(const Record& hump, const Grid& grid) {
    return hump.value_or(key::surge::radius, rounded(10 * grid.usual_spacing() * grid.metres(), 2));
}

double length_of_surge(const Model& model, const Record& source) {
    const SurgeKind kind = source[key::surge::kind];
    if (kind == SurgeKind::hump) return 2 * radius_of_surge(source, model.grid());
    if (kind == SurgeKind::swell)
        return period_of_swell(model.scene(), model.grid(), source) * background_speed(model.scene());
    if (kind != SurgeKind::solitary) return 0;
    const double depth = still_depth_at(model, source[key::place::at]),
                 height = std::abs(source[key::surge::amplitude]);
    return source.value_or(key::surge::length,
                           depth > 0 && height > 0 ? 2 * solitary_reach * depth / std::sqrt(0.75 * height / depth) : 0);
}

double arrival_height_of(const Scene& scene) {
    const double height = scene.sources().empty() ? 0 : height_of_surge(scene, scene.sources().front());
    return scene.table("output").value_or(key::flood::threshold,
                                          rounded((height > 0 ? height : usual_depth_of(scene) / 10) / 100, 2));
}

Point heading_of_surge(const Model& model, const Record& source) {
    const Grid& grid = model.grid();
    Point wanted = source.value_or(key::surge::direction, Point{1, 0});
    if (grid.is_geographic()) wanted.z = -wanted.z;
    if (source[key::surge::kind] != SurgeKind::dam) return wanted * (1 / wanted.length());

    const Point line = way_between(grid, source[key::place::from], source[key::place::to]);
    const Point across = Point{line.z, -line.x} * (1 / line.length());
    const auto mean_ground = [&](Point side) {
        double sum = 0;
        for (const Rect& cell : cells_beside(grid, source, side, 8)) sum += ground_in(model.material(cell.x0, cell.z0));
        return sum;
    };
    const double fall = source.has(key::surge::direction) ? 0 : mean_ground(across * -1) - mean_ground(across);
    const double leaning = fall != 0 ? fall : across.dot(wanted) != 0 ? across.dot(wanted) : across.z;
    return leaning < 0 ? across * -1 : across;
}

std::string doubt_about_surge(const Model& model, const Record& source) {
    if (source[key::surge::kind] == SurgeKind::ocean) return doubt_about_ocean(model, source);
    if (source[key::surge::kind] != SurgeKind::dam)
        return still_depth_at(model, source[key::place::at]) > 0
                   ? ""
                   : "is on land, so it moves little water; move it into the sea";
    const auto holds_water = reservoir_test(model, source);
    const bool holds = std::ranges::any_of(cells_behind(model, source),
                                           [&](const Rect& cell) { return holds_water(cell.x0, cell.z0); });
    if (holds && source[key::surge::level] > model.scene().medium()[key::ground::tide]) return "";
    return "holds no water, since the ground or the sea behind it is above its level; raise that";
}

}  // namespace wt
