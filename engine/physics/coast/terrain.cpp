#include "engine/physics/coast/terrain.hpp"

#include <fmt/format.h>

#include <random>

#include "engine/model/model_file.hpp"
#include "engine/model/sea_floor.hpp"
#include "engine/physics/coast/keys.hpp"
#include "engine/scene/item_keys.hpp"
#include "kernels/equations/coast.hpp"

namespace wt {
namespace {

bool is_dam(const Record& source) { return source[key::surge::kind] == SurgeKind::dam; }

void check_profile(const Scene& scene) {
    const Record& medium = scene.medium();
    const bool has_file = !file_record(scene, key::ground::elevation).empty();
    for (const ParamInfo* made : std::initializer_list<const ParamInfo*>{&key::ground::profile, &key::ground::slope}) {
        if (has_file && medium.has(*made))
            throw InputError(medium.origin(*made), "the ground comes from a file, so it takes no profile or slope");
    }
    if (!medium.has(key::ground::profile)) return;
    const Points profile = medium[key::ground::profile];
    const Origin& origin = medium.origin(key::ground::profile);
    if (!std::ranges::is_sorted(profile, {}, &Point::x))
        throw InputError(origin, "a profile is pairs of [x, elevation], in order from left to right");
    for (const Point point : profile) key::ground::elevation.check(point.z, origin);
}

// Pairs of x and elevation; none if the ground is level or from a file.
Points profile_of(const Scene& scene, const Grid& grid) {
    const Record& medium = scene.medium();
    if (medium.has(key::ground::profile)) return medium[key::ground::profile];
    const double slope = medium[key::ground::slope], floor = medium[key::ground::elevation];
    if (slope == 0) return {};
    const Point toe{shore_of(scene, grid) + floor / slope, floor};
    const double rise =
        std::clamp((grid.size.x + grid.spacing - toe.x) * slope, 0.0, key::ground::elevation.range.high - floor);
    return {toe, toe + Point{rise / slope, rise}};
}

double elevation_along(const Points& profile, double x) {
    const auto next = std::ranges::upper_bound(profile, x, {}, &Point::x);
    if (next == profile.begin() || next == profile.end()) return (next == profile.begin() ? *next : profile.back()).z;
    return std::lerp(next[-1].z, next->z, (x - next[-1].x) / (next->x - next[-1].x));
}

Background background_along(const Points& profile, const Grid& grid) {
    Raster raster{grid.nx(), 1};
    for (int x = 0; x < grid.nx(); ++x)
        raster.values.push_back(static_cast<float>(elevation_along(profile, grid.centre_of(x, 0).x)));
    return {{.value = 1, .nx = raster.nx, .nz = 1, .step = {1, 0}}, std::make_shared<const Raster>(std::move(raster))};
}

// A tile of noise from -1 to 1, in which each octave is half as high as the last. It is the same for every scene.
constexpr int bumps_a_tile = 16, samples_a_bump = 32, tile_samples = bumps_a_tile * samples_a_bump;

void add_octave(std::vector<float>& tile, int pitch, std::mt19937& random) {
    const int nodes = tile_samples / pitch;
    std::vector<double> heights(static_cast<std::size_t>(nodes) * nodes);
    for (double& height : heights)
        height = (static_cast<double>(random()) * 0x1p-31 - 1) * pitch / samples_a_bump / 1.5;
    const auto node = [&](int x, int z) { return heights[static_cast<std::size_t>(z % nodes) * nodes + x % nodes]; };
    const auto eased = [&](int i) { return (1 - std::cos(radians(180.0 * (i % pitch) / pitch))) / 2; };
    for (int i = 0; i < tile_samples * tile_samples; ++i) {
        const int x = i % tile_samples, z = i / tile_samples;
        const auto in_row = [&](int row) {
            return std::lerp(node(x / pitch, row), node(x / pitch + 1, row), eased(x));
        };
        tile[i] += static_cast<float>(std::lerp(in_row(z / pitch), in_row(z / pitch + 1), eased(z)));
    }
}

const std::vector<float>& noise_tile() {
    static const std::vector<float> tile = [] {
        std::vector<float> sum(std::size_t{tile_samples} * tile_samples);
        std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): a saved scene must keep its ground
        for (int pitch = samples_a_bump; pitch >= 4; pitch /= 2) add_octave(sum, pitch, random);
        for (float& value : sum) value = std::clamp(value, -1.0F, 1.0F);
        return sum;
    }();
    return tile;
}

Background bumps_over(const Grid& grid, double size) {
    // Bumps that are narrower than four cells cannot be shown.
    const double step = std::min(grid.cell_metres() / size, 0.25) * samples_a_bump, stride = std::max(step, 1.0);
    const Spot per_cell{static_cast<float>(step / stride), static_cast<float>(step * grid.aspect / stride)};
    Raster raster{static_cast<int>(static_cast<float>(grid.nx()) * per_cell.x) + 2,
                  static_cast<int>(static_cast<float>(grid.nz()) * per_cell.z) + 2};
    const auto in_tile = [&](int i) { return static_cast<std::size_t>(std::lround(i * stride) % tile_samples); };
    for (int z = 0; z < raster.nz; ++z) {
        for (int x = 0; x < raster.nx; ++x)
            raster.values.push_back(noise_tile()[in_tile(z) * tile_samples + in_tile(x)]);
    }
    return {{.nx = raster.nx, .nz = raster.nz, .step = per_cell}, std::make_shared<const Raster>(std::move(raster))};
}

// Where a file has no value the ground is well above all that it has, so that no flood goes there.
Background ground_of_map(const Scene& scene, const Grid& grid) {
    return sea_floor_of(scene, grid,
                        static_cast<float>(std::max(relief_of_file(scene).value_or(Range{0, 0}).high, 0.0) + 50));
}

// Such files do not say what their x and y are in, and those of a tank are small enough to be degrees.
void check_is_a_map(const Scene& scene) {
    const std::optional<Range> relief = relief_of_file(scene);
    if (!relief || scene.grid().has(key::sea::region)) return;
    const Point size = geographic_grid(scene).size;
    if (const double span = std::max(size.x, size.z); span < 2 || relief->high - relief->low > 10 * span) return;
    throw InputError(
        file_record(scene, key::ground::elevation).origin(key::file::path),
        fmt::format("this grid spans {0} by {1}, and is too flat for those to be degrees. If they are metres, "
                    "add grid.size = [{0}, {1}]; if they are degrees, give grid.region",
                    format_number(size.x, 6), format_number(size.z, 6)));
}

double lowest_background(const Scene& scene) {
    const Record& medium = scene.medium();
    if (is_on_a_map(scene) && !medium.has(key::ground::elevation)) {
        const auto floor = ground_of_map(scene, geographic_grid(scene)).raster;
        return scene.contents.derived("lowest ground", floor, [&] { return std::ranges::min(floor->values); });
    }
    if (const ModelFile* file = model_file(scene, key::ground::elevation)) {
        const double factor = file_factor(scene, key::ground::elevation);
        return factor * file->raster->values[factor < 0 ? file->highest : file->lowest];
    }
    return medium.has(key::ground::profile) ? std::ranges::min(medium[key::ground::profile], {}, &Point::z).z
                                            : medium[key::ground::elevation];
}

}  // namespace

void load_terrain(Scene& scene) {
    if (is_on_a_map(scene)) {
        attach_sea_floor(scene, std::ranges::any_of(scene.sources(), is_dam) || scene.medium().has(key::ground::tide));
        return check_is_a_map(scene);
    }
    load_model_files(scene);
    check_profile(scene);
}

Grid grid_of_terrain(const Scene& scene) {
    if (!is_on_a_map(scene)) return flat_grid(scene);
    const Grid grid = geographic_grid(scene);
    if (grid.lattice.wraps())
        throw InputError(scene.grid().origin(key::sea::region),
                         "a coast cannot go all the way round the world; give it a smaller grid.region");
    return grid;
}

double shore_of(const Scene& scene, const Grid& grid) {
    return scene.medium().value_or(key::ground::shore, rounded(0.75 * grid.size.x, 3));
}

double bump_size_of(const Scene& scene, const Grid& grid) {
    return scene.medium().value_or(key::ground::bump_size, grid.size.x * grid.metres() / 8);
}

// Every edit paints the medium again, and an unchanged raster must be the very same one.
void paint_terrain(const Scene& scene, const Grid& grid, Painting& painting) {
    const Record& medium = scene.medium();
    Background& ground = painting.background[Coast::elevation];
    if (is_on_a_map(scene)) {
        if (!medium.has(key::ground::elevation)) ground = ground_of_map(scene, grid);
    } else if (const Points profile = profile_of(scene, grid); !profile.empty()) {
        ground = scene.contents.derived("profile", std::pair(profile, grid),
                                        [&] { return background_along(profile, grid); });
    }
    if (medium[key::ground::bumps] == 0) return;
    const double size = bump_size_of(scene, grid);
    Background& bumps = painting.background[Coast::bumps];
    bumps = scene.contents.derived("bumps", std::pair(size, grid), [&] { return bumps_over(grid, size); });
    bumps.wash.value = static_cast<float>(medium[key::ground::bumps]);
}

double usual_depth_of(const Scene& scene) {
    const double lowest = lowest_background(scene);
    // A usual tide leaves the scales alone.
    const double depth = lowest < -std::max(scene.medium()[key::ground::tide], 0.0) ? -lowest : head_of(scene) - lowest;
    return depth > 0 ? depth : 1;
}

double head_of(const Scene& scene) {
    double head = scene.medium()[key::ground::tide];
    for (const Record& source : scene.sources()) {
        if (is_dam(source) && !is_off(source)) head = std::max(head, source.value_or(key::surge::level, head));
    }
    return head;
}

double ground_in(const Material& material) {
    return Coast::ground_of([&](int property) { return material[property]; });
}

double still_depth_in(const Material& material) { return material[Coast::tide] - ground_in(material); }

}  // namespace wt
