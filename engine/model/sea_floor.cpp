#include "engine/model/sea_floor.hpp"

#include <fmt/format.h>
#include <stb_image.h>

#include "engine/base/embedded.hpp"
#include "engine/base/sphere.hpp"
#include "engine/model/heights.hpp"
#include "engine/scene/attachments.hpp"
#include "engine/scene/sea_keys.hpp"

namespace wt {

std::span<const EmbeddedFile> world_files();

namespace {

constexpr double world_spacing = 1.0 / 12, highest_latitude = 85, most_default_cells = 4e6;

struct Region {
    double west, east, south, north;
};

const Record& file_table(const Scene& scene) { return scene.table("medium.elevation"); }
std::shared_ptr<const GeoFile> content_of(const Scene& scene) {
    return attached<GeoFile>(scene, file_table(scene), key::file::path, file_table(scene)[key::file::variable]);
}
std::shared_ptr<const GeoGrid> file_of(const Scene& scene) {
    const auto content = content_of(scene);
    return content ? std::shared_ptr<const GeoGrid>(content, &content->grid) : nullptr;
}

double scale_of(const Scene& scene) {
    const Record& table = file_table(scene);
    const auto content = content_of(scene);
    const auto given = table.has(key::file::scale) ? std::optional(table[key::file::scale]) : std::nullopt;
    return content ? to_elevation(*content, given, {table[key::file::path], table.origin(key::file::path)}) : 1;
}

bool is_global(const GeoGrid& source) { return source.nx * source.across > 360 - 1e-3 * source.across; }

GeoGrid unpack_world() {
    constexpr int sea_level = 16384;
    const std::string_view png = world_files().front().bytes;
    GeoGrid world{.north = 90, .across = world_spacing, .down = world_spacing};
    const std::unique_ptr<stbi_us, void (*)(void*)> pixels(
        stbi_load_16_from_memory(reinterpret_cast<const stbi_uc*>(png.data()), static_cast<int>(png.size()), &world.nx,
                                 &world.ny, nullptr, 1),
        stbi_image_free);
    if (!pixels) throw std::runtime_error("cannot unpack the built-in world");
    world.values.resize(static_cast<std::size_t>(world.nx) * world.ny);
    std::transform(pixels.get(), pixels.get() + world.values.size(), world.values.begin(),
                   [](stbi_us value) { return static_cast<float>(value - sea_level); });
    return world;
}

// In nodes from the first. A place within rounding of a node is on it, since sea level is water and a hair above is
// not.
Point position_in(const GeoGrid& source, Point place) {
    const auto snapped = [](double position) {
        return std::abs(position - std::round(position)) < 1e-3 ? std::round(position) : position;
    };
    const double middle = (source.nx - 1) * source.across / 2;
    return {snapped((middle + std::remainder(place.x - source.west - middle, 360)) / source.across),
            snapped((source.north - place.z) / source.down)};
}

// A file of depths looks like land where the world has sea, and the reverse.
bool is_upside_down(const GeoGrid& file, double scale) {
    constexpr int samples = 24;
    int sea = 0, reversed = 0;
    for (int i = 0; i < samples * samples; ++i) {
        const int x = (file.nx - 1) * (i % samples) / (samples - 1), y = (file.ny - 1) * (i / samples) / (samples - 1);
        if (scale * file.at(x, y) < 200) continue;
        const double real = value_at(built_in_world(), {file.west + x * file.across, file.north - y * file.down});
        sea += real < -200 ? 1 : 0;
        reversed += real < -200 && std::abs(scale * file.at(x, y) + real) < -0.3 * real ? 1 : 0;
    }
    return reversed > samples && 2 * reversed > sea;
}

Range relief_of(const GeoGrid& file, double scale) {
    Range relief{HUGE_VAL, -HUGE_VAL};
    for (const float value : file.values)
        relief = {std::fmin(relief.low, scale * value), std::fmax(relief.high, scale * value)};
    return relief;
}

void check_file(const GeoGrid& file, const Record& table, double scale, bool may_be_dry) {
    const auto [low, high] = relief_of(file, scale);
    const Origin& origin = table.origin(key::file::path);
    if (may_be_dry ? is_upside_down(file, scale) : holds_depths(file, scale))
        throw InputError(
            origin,
            fmt::format(
                "this file seems to hold depths, where elevations are negative under the sea; give it scale = {}",
                -table[key::file::scale]));
    if (low < key::sea::elevation.range.low || high > key::sea::elevation.range.high) {
        throw InputError(origin, fmt::format("this file's elevations run from {} to {}, beyond any on Earth; if they "
                                             "are in feet, give it scale = 0.3048",
                                             format_quantity(low, Unit::metre), format_quantity(high, Unit::metre)));
    }
}

Region region_of(const Scene& scene, const GeoGrid* file) {
    Region region{20, 380, -72, 72};
    if (file != nullptr)
        region = {file->west, is_global(*file) ? file->west + 360 : file->east(), file->south(), file->north};
    if (scene.grid().has(key::sea::region)) {
        const Points limits = scene.grid()[key::sea::region];
        region = {limits[0].x, limits[0].z, limits[1].x, limits[1].z};
    }
    const Origin& origin = scene.grid().has(key::sea::region) ? scene.grid().origin(key::sea::region)
                                                              : file_table(scene).origin(key::file::path);
    if (region.east < region.west) region.east += 360;
    if (region.east <= region.west || region.east - region.west > 360.001 || region.north <= region.south ||
        std::max(region.north, -region.south) > 90.001)
        throw InputError(
            origin,
            "a region is [west, east, south, north] in degrees, with south below north, and spans at most 360°");
    if (std::max(region.north, -region.south) > highest_latitude) {
        throw InputError(origin,
                         fmt::format("this region reaches {}, so near the pole that its cells have no width; keep "
                                     "grid.region within {}°S and {}°N",
                                     format_latitude(region.north > highest_latitude ? region.north : region.south),
                                     highest_latitude, highest_latitude));
    }
    const auto covers = [&](Point place) {
        return file == nullptr || (position_in(*file, place).z >= 0 && position_in(*file, place).z <= file->ny - 1);
    };
    const bool spans =
        file == nullptr || is_global(*file) ||
        (position_in(*file, {region.west, 0}).x >= 0 &&
         position_in(*file, {region.west, 0}).x + (region.east - region.west) / file->across < file->nx - 0.99);
    if (spans && covers({0, region.south}) && covers({0, region.north})) return region;
    throw InputError(origin, fmt::format("this region leaves the file, which spans [{}, {}, {}, {}]",
                                         format_number(file->west, 7), format_number(file->east(), 7),
                                         format_number(file->south(), 7), format_number(file->north, 7)));
}

double default_spacing(const Scene& scene, const Region& region) {
    const double width = region.east - region.west, height = region.north - region.south;
    if (!uses_built_in_world(scene)) return std::max(width, height) / 400;
    return world_spacing * std::ceil(std::sqrt(width * height / most_default_cells) / world_spacing);
}

// The mean of the nodes that a cell of so many degrees covers, or else the value at its centre.
float sampled(const GeoGrid& source, Point centre, Point cell, double scale, float blank) {
    const int reach_x = static_cast<int>(cell.x / source.across / 2 + 0.01),
              reach_y = static_cast<int>(cell.z / source.down / 2 + 0.01);
    double sum = 0, count = 0;
    for (int y = -reach_y; y <= reach_y; ++y) {
        for (int x = -reach_x; x <= reach_x; ++x) {
            const double value = scale * value_at(source, centre + Point{x * source.across, y * source.down});
            if (std::isnan(value) && x == 0 && y == 0) return blank;
            if (!std::isnan(value)) sum += value, ++count;
        }
    }
    return static_cast<float>(sum / count);
}

// A grid finer than its source is cut at the source's own nodes, and the solver interpolates the rest.
Background cut(const GeoGrid& source, const Grid& grid, double scale, float blank) {
    const Point first = grid.centre_of(0, 0), position = position_in(source, first);
    Point cell = grid.cell(), offset;
    if (cell.x < 0.99 * source.across) cell.x = source.across, offset.x = position.x - std::floor(position.x);
    if (cell.z < 0.99 * source.down) cell.z = source.down, offset.z = position.z - std::floor(position.z);
    const Point step{grid.cell().x / cell.x, grid.cell().z / cell.z};
    Raster raster{static_cast<int>(std::ceil(offset.x + (grid.nx() - 1) * step.x - 1e-6)) + 1,
                  static_cast<int>(std::ceil(offset.z + (grid.nz() - 1) * step.z - 1e-6)) + 1};
    raster.values.resize(static_cast<std::size_t>(raster.nx) * raster.nz);
#pragma omp parallel for
    for (int z = 0; z < raster.nz; ++z) {
        for (int x = 0; x < raster.nx; ++x) {
            const Point node = first + Point{(x - offset.x) * cell.x, (offset.z - z) * cell.z};
            raster.values[static_cast<std::size_t>(z) * raster.nx + x] = sampled(source, node, cell, scale, blank);
        }
    }
    const auto spot = [](Point p) { return Spot{static_cast<float>(p.x), static_cast<float>(p.z)}; };
    return {{.value = 1,
             .nx = raster.nx,
             .nz = raster.nz,
             .step = spot(step),
             .offset = spot(offset + (Point{1, 1} - step) * 0.5)},
            std::make_shared<const Raster>(std::move(raster))};
}

}  // namespace

const GeoGrid& built_in_world() {
    static const GeoGrid world = unpack_world();
    return world;
}

bool uses_built_in_world(const Scene& scene) {
    return !scene.medium().has(key::sea::elevation) && file_table(scene).empty();
}

double value_at(const GeoGrid& source, Point place) {
    const Point position = position_in(source, place);
    const int columns = static_cast<int>(std::lround(std::min(360 / source.across, 1e9)));
    const bool is_outside = position.z < 0 || position.z > source.ny - 1 ||
                            (!is_global(source) && (position.x < 0 || position.x > source.nx - 1));
    if (is_outside) return NAN;
    const int x = static_cast<int>(std::floor(position.x)), y = static_cast<int>(position.z);
    const auto in_row = [&](int row) {
        const double left = source.at(modulo(x, columns), row);
        return position.x == x
                   ? left
                   : std::lerp(left, static_cast<double>(source.at(modulo(x + 1, columns), row)), position.x - x);
    };
    return position.z == y ? in_row(y) : std::lerp(in_row(y), in_row(y + 1), position.z - y);
}

bool holds_depths(const GeoGrid& file, double scale) {
    return std::ranges::none_of(file.values, [&](float value) { return scale * value < 0; }) ||
           is_upside_down(file, scale);
}

void attach_sea_floor(Scene& scene, bool may_be_dry) {
    const Record& table = file_table(scene);
    if (table.empty()) return;
    if (!table.has(key::file::path))
        throw InputError(table.origin(key::file::scale), "elevation from a file needs file = \"...\"");
    const std::string variable = table[key::file::variable];
    attach(
        scene, table, key::file::path, [&](const Input& file) { return read_in_degrees(file, variable); }, variable);
    // Checking reads every value, so it is done once for each scale and not at every edit.
    scene.contents.derived("checked sea floor", std::tuple(file_of(scene), scale_of(scene), may_be_dry), [&] {
        check_file(*file_of(scene), table, scale_of(scene), may_be_dry);
        return true;
    });
}

Grid geographic_grid(const Scene& scene) {
    const Record& record = scene.grid();
    const auto file = file_of(scene);
    const Region region = region_of(scene, file.get());
    const Point span{region.east - region.west, region.north - region.south};
    const double across = record.value_or(key::grid::spacing, file ? file->across : default_spacing(scene, region));
    Point cell = Point{across, record.value_or(key::sea::spacing_north,
                                               file && !record.has(key::grid::spacing) ? file->down : across)} *
                 (1 / detail_of(scene));
    const bool wraps = span.x > 360 - 1.001 * cell.x;
    if (wraps) cell.x = 360 / std::max(std::round(360 / cell.x), 1.0);
    const Point nodes{wraps ? std::round(360 / cell.x) : std::floor(span.x / cell.x + 0.01) + 1,
                      std::floor(span.z / cell.z + 0.01) + 1};

    Edges edges = edges_of(scene);
    if (wraps) edges[X] = {Edge::wrapped, Edge::wrapped};
    Grid grid{{nodes.x * cell.x, nodes.z * cell.z}, cell.x, lattice_of(scene, nodes, edges)};
    grid.aspect = cell.z / cell.x;
    grid.north_west = Point{region.west - cell.x / 2, region.south + (nodes.z - 0.5) * cell.z};
    return grid;
}

std::optional<Range> relief_of_file(const Scene& scene) {
    const auto file = file_of(scene);
    if (!file) return std::nullopt;
    const double scale = scale_of(scene);
    return scene.contents.derived("relief", std::pair(file, scale), [&] { return relief_of(*file, scale); });
}

Points region_of_grid(const Grid& grid) {
    const Point first = grid.centre_of(0, grid.nz() - 1),
                last = grid.centre_of(grid.nx() - (grid.lattice.wraps() ? 0 : 1), 0);
    return {{first.x, last.x}, {first.z, last.z}};
}

Background sea_floor_of(const Scene& scene, const Grid& grid, float blank) {
    // Every edit paints the medium again, and an unchanged raster must be the very same one.
    const auto file = file_of(scene);
    const double scale = scale_of(scene);
    return scene.contents.derived("sea floor", std::tuple(file, grid, scale),
                                  [&] { return cut(file ? *file : built_in_world(), grid, scale, blank); });
}

}  // namespace wt
