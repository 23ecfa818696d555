#include "engine/physics/coast/import.hpp"

#include <fmt/format.h>

#include "engine/base/sphere.hpp"
#include "engine/files/ocean_record.hpp"
#include "engine/model/sea_floor.hpp"
#include "engine/physics/coast/edge_waves.hpp"
#include "engine/physics/coast/keys.hpp"
#include "engine/physics/coast/terrain.hpp"
#include "kernels/flood/gates.hpp"

namespace wt {
namespace {

Points extent_of(const GeoGrid& grid) { return {{grid.west, grid.east()}, {grid.south(), grid.north}}; }

// The nodes of a grid that lie in a region, as their own region; none if they are too few to run.
std::optional<Points> part_within(const GeoGrid& grid, const Points& region) {
    const double width = width_of_region(region), middle = (grid.west + grid.east()) / 2;
    const double west = middle + std::remainder(region[0].x + width / 2 - middle, 360) - width / 2;
    // Outward to the nodes, so that none of the region is lost.
    const auto cut = [](double low, double high, double first, double step, int count) {
        const auto node = [&](double index) { return rounded(first + step * std::clamp(index, 0.0, count - 1.0), 12); };
        return Point{node(std::floor((low - first) / step + 0.01)), node(std::ceil((high - first) / step - 0.01))};
    };
    const Point across = cut(west, west + width, grid.west, grid.across, grid.nx),
                up = cut(region[1].x, region[1].z, grid.south(), grid.down, grid.ny);
    if (across.z - across.x < grid.across / 2 || up.z - up.x < grid.down / 2) return std::nullopt;
    return Points{across, up};
}

bool can_record(const Scene* open) {
    return open != nullptr && open->table("output").section().find(key::output::box.key) != nullptr &&
           !open->sources().empty();
}

std::optional<Points> part_in_box(const GeoGrid& grid, const Scene* open) {
    if (!can_record(open) || !open->table("output").has(key::output::box)) return std::nullopt;
    return part_within(grid, open->table("output")[key::output::box]);
}

// Where the wave of the open scene can drive a grid: in its box, or else all over a grid that lies on its map.
std::optional<Points> part_to_drive(const GeoGrid& grid, const Scene* open) {
    if (auto part = part_in_box(grid, open); part || !can_record(open)) return part;
    const Grid map = grid_of(*open);
    const bool holds = map.contains({grid.west, grid.north}) && map.contains({grid.east(), grid.south()});
    return holds && grid.east() - grid.west < 180 ? std::optional(extent_of(grid)) : std::nullopt;
}

// In metres of depth times cells.
double water_on_border(const Model& model, int border) {
    double sum = 0;
    for (int i = 0; i < length_of_border(model.grid(), border); ++i)
        sum += std::max(still_depth_in(model.material_at_edge(flood::axis_across(border), flood::side_of(border), i)),
                        0.0);
    return sum;
}

// A long swell by the edge that has most water; or a hump, in a lake.
void add_first_wave(ImportWizard& wizard) {
    const Model model(wizard.scene());
    const auto water = [&](int border) { return water_on_border(model, border); };
    const int border = std::ranges::max(std::array{flood::left, flood::right, flood::top, flood::bottom}, {}, water);
    if (water(border) == 0) {
        const auto ground = [&](Point place, double /*away*/) { return ground_in(model.material(place)); };
        return wizard.add(wizard.item("source").set(key::place::at, free_place(model, {0.5, 0.5}, ground)));
    }
    const Grid& grid = model.grid();
    const double crossing = std::max(grid.size.x, grid.size.z) * grid.metres() / background_speed(model.scene());
    wizard.add(wizard.item("source")
                   .set(key::surge::kind, std::string("swell"))
                   .set(key::surge::edge, std::string(key::surge::edge.choices[border]))
                   .set(key::surge::amplitude, rounded(std::min(deepest_on_border(model, border) / 15, 2.0), 1))
                   .set(key::surge::period, rounded(1.5 * crossing, 1)));
    wizard.set("", key::top::duration, rounded(6 * crossing, 1));
}

void add_ocean(ImportWizard& wizard, const std::filesystem::path& record) {
    wizard.add(wizard.item("source")
                   .set(key::surge::kind, std::string("ocean"))
                   .set(key::surge::file, wizard.path_to(record)));
}

// The first hours hold the highest waves, and a day of them would be slow to play.
void time_by_ocean(ImportWizard& wizard) {
    constexpr double longest = 3 * 3600;
    wizard.set("", key::top::duration, std::nullopt);
    const Scene& scene = wizard.scene();
    const double start = -scene.sources().front()[key::surge::delay];
    if (start > 0)
        wizard.note(
            fmt::format("Its clock starts {} after that of the ocean.", format_quantity(start, Unit::second, 3)));
    wizard.set("", key::top::duration, std::min(rounded_down(scene.duration(), 3), longest));
}

void drive_by_open_scene(ImportWizard& wizard, const Points& region) {
    if (wizard.record.empty()) {
        wizard.await_record(region);
        return wizard.note("The ocean first runs to its end, to record the wave that reaches this coast.");
    }
    add_ocean(wizard, wizard.record);
    wizard.note(fmt::format("The wave of the ocean is kept in {}.", wizard.record.string()));
    time_by_ocean(wizard);
}

// It joins a coast that is open. Any other has only the built-in world for its ground.
Plan plan_for_ocean(const Input& file) {
    const OceanRecord record = read_ocean_record(file);
    return [file, depth = record.depth, start = record.start, end = record.end()](ImportWizard& wizard) {
        wizard.preview() = shaded(depth.nx, depth.ny, [&](int x, int y) { return -depth.at(x, y); });
        wizard.preview().caption =
            fmt::format("The wave of an ocean at {} x {} nodes, from {} to {}", depth.nx, depth.ny,
                        format_quantity(start, Unit::second), format_quantity(end, Unit::second));
        if (wizard.has_open("coast") && is_on_a_map(*wizard.open()) &&
            wizard.ask({"physics",
                        "Open in",
                        "The scene that is open, or a new one.",
                        "this scene",
                        {"this scene", "coast"}}) == "this scene")
            return add_ocean(wizard, file.path);
        wizard.start("coast", Unit::degree);
        wizard.set("grid", key::sea::region, extent_of(depth));
        wizard.note("The ground is that of the built-in world.");
        keep_playable(wizard);
        add_ocean(wizard, file.path);
        time_by_ocean(wizard);
    };
}

class CoastImporter final : public Importer {
public:
    Plan plan_for(const Input& file, FileFormat format) const override {
        return format == FileFormat::npz && is_ocean_record(file) ? plan_for_ocean(file) : nullptr;
    }

    std::optional<ListSummary> summarise(const Input& file, FileFormat format) const override {
        if (format != FileFormat::npz || !is_ocean_record(file)) return std::nullopt;
        return ListSummary{"frames of an ocean's wave", static_cast<std::size_t>(read_ocean_record(file).frames())};
    }

    // On cells of more than about 100 m, a flood is a cell or two wide.
    Suitability suitability(const HeightGrid& ground, const Scene* open) const override {
        constexpr double coarsest = 1e-3, widest = 90;  // degrees
        const GeoGrid& grid = ground.grid;
        if (!ground.scale) return Suitability::none;
        if (part_in_box(grid, open)) return Suitability::best;
        if (grid.east() - grid.west > widest) return Suitability::none;
        const bool has_land = std::ranges::any_of(grid.values, [&](float value) { return *ground.scale * value > 0; });
        return grid.across < coarsest && has_land ? Suitability::best : Suitability::poor;
    }

    void plan_ground(ImportWizard& wizard, const HeightGrid& ground) const override {
        const std::string from_ocean = "that of this ocean";
        const std::optional<Points> driven = part_to_drive(ground.grid, wizard.open());
        const bool is_driven = driven && wizard.ask({"wave",
                                                     "Wave",
                                                     "The one in the scene that is open, or a regular swell.",
                                                     from_ocean,
                                                     {from_ocean, "a swell"}}) == from_ocean;
        start_on_ground(wizard, "coast", ground);
        const std::optional<Points> part = part_in_box(ground.grid, wizard.open());
        if (part) wizard.set("grid", key::sea::region, *part);
        // So that a box of very few nodes is a grid at all.
        if (part &&
            std::min(width_of_region(*part) / ground.grid.across, ((*part)[1].z - (*part)[1].x) / ground.grid.down) < 3)
            wizard.set("grid", key::grid::spacing, std::min(ground.grid.across, ground.grid.down) / 4);
        keep_playable(wizard);
        is_driven ? drive_by_open_scene(wizard, *driven) : add_first_wave(wizard);
    }
};

}  // namespace

const Importer& coast_importer() { return *part<CoastImporter>(); }

}  // namespace wt
