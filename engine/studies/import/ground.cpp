#include "engine/studies/import/ground.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/base/sphere.hpp"
#include "engine/model/heights.hpp"
#include "engine/model/registry.hpp"
#include "engine/model/sea_floor.hpp"
#include "engine/studies/import/importer.hpp"

namespace wt {
namespace {

Range range_of_heights(const GeoGrid& grid) {
    Range range{HUGE_VAL, -HUGE_VAL};
    for (const float value : grid.values) range = {std::fmin(range.low, value), std::fmax(range.high, value)};
    return range;
}

std::string likeliest_meaning(const GeoGrid& grid, Range range) {
    constexpr double finest_uplift = 1.0 / 3600;  // degrees; a finer grid of such low relief is a coast
    const double largest = std::max(-range.low, range.high);
    if (largest < 30 && range.low < 0 && range.high > 0 && grid.across > 1.01 * finest_uplift) return "uplift in m";
    const bool is_in_feet = largest > 11500;
    return fmt::format("{} in {}", holds_depths(grid, is_in_feet ? 0.3048 : 1) ? "depth" : "elevation",
                       is_in_feet ? "ft" : "m");
}

Preview preview_of_ground(const GeoGrid& grid, Range range) {
    Preview preview = shaded(grid.nx, grid.ny, [&](int x, int y) { return grid.at(x, y); });
    preview.aspect *= grid.across / grid.down * std::cos(radians((grid.north + grid.south()) / 2));
    preview.caption =
        fmt::format("{} x {}, {} to {} and {} to {}; values from {} to {}", grid.nx, grid.ny,
                    format_longitude(grid.west), format_longitude(grid.east()), format_latitude(grid.south()),
                    format_latitude(grid.north), format_number(range.low), format_number(range.high));
    return preview;
}

std::optional<double> ask_for_scale(ImportWizard& wizard, const std::string& guess, Range range) {
    const std::map<std::string, double> scales{
        {"elevation in m", 1}, {"depth in m", -1}, {"elevation in ft", 0.3048}, {"depth in ft", -0.3048}};
    // The file itself shows that it is a sea floor in metres, unless the user doubts it.
    Texts choices{"elevation in m", "depth in m", "elevation in ft", "depth in ft", "uplift in m"};
    if (guess == choices.front() && range.low < -30 && !wizard.is_answered("unit")) choices.resize(1);
    const auto scale = scales.find(wizard.ask(
        {"unit", "Holds", "Elevations are negative under the sea, and depths positive. An uplift is a source.", guess,
         choices}));
    return scale != scales.end() ? std::optional(scale->second) : std::nullopt;
}

const Importer& ask_for_importer(ImportWizard& wizard, const HeightGrid& ground) {
    struct Offer {
        Suitability suitability;
        std::string physics;
        const Importer* importer;
    };
    std::vector<Offer> offers;
    for (const Physics* physics : all_physics()) {
        for (const Importer* importer : physics->parts().importers) {
            const Suitability own = importer->suitability(ground, wizard.open());
            if (own != Suitability::none) offers.push_back({own, std::string(physics->traits().name), importer});
        }
    }
    std::ranges::stable_sort(offers, std::greater(), &Offer::suitability);
    Texts names(offers.size());
    std::ranges::transform(offers, names.begin(), &Offer::physics);
    const std::string chosen = wizard.ask(
        {"physics", "Open in", "A wave may cross it as an ocean, or flood it as a coast.", names.front(), names});
    return *std::ranges::find(offers, chosen, &Offer::physics)->importer;
}

}  // namespace

Plan plan_for_ground(const Input& file) {
    const auto grid = std::make_shared<const GeoGrid>(read_elevations(file));
    const Range range = range_of_heights(*grid);
    return [=, guess = likeliest_meaning(*grid, range)](ImportWizard& wizard) {
        wizard.preview() = preview_of_ground(*grid, range);
        const HeightGrid ground{file, *grid, ask_for_scale(wizard, guess, range)};
        ask_for_importer(wizard, ground).plan_ground(wizard, ground);
    };
}

void start_on_ground(ImportWizard& wizard, std::string_view physics, const HeightGrid& ground) {
    const double scale = ground.scale.value_or(1);
    wizard.start(physics, Unit::degree);
    wizard.set("medium.elevation", key::file::path, wizard.path_to(ground.file.path));
    if (scale != 1) wizard.set("medium.elevation", key::file::scale, scale);
    if (scale < 0) wizard.note("The values count downward, and are converted to elevations.");
    if (std::abs(scale) != 1) wizard.note("The values are converted from feet.");
}

}  // namespace wt
