#include "engine/sim/warnings.hpp"

#include <fmt/format.h>

#include "engine/model/model_file.hpp"
#include "engine/model/physics.hpp"
#include "engine/model/channels.hpp"

namespace wt {
namespace {

// Only the first, since one is enough to show the cause.
void check_places(const Stage& stage, std::vector<std::string>& warnings) {
    for (const auto items : {stage.scene().sources(), stage.scene().receivers()}) {
        for (const Record& item : items) {
            const Points places = places_of(item);
            if (places.empty() || (item.section().name == "receiver" && item.has(key::receiver::file))) continue;
            const auto why_dead = [&](Point place) { return stage.physics().why_dead(stage, item, place); };
            const std::string_view why = why_dead(between(places.front(), places.back(), 0.5));
            if (why.empty() || why_dead(places.front()) != why || why_dead(places.back()) != why) continue;
            return warnings.push_back(fmt::format("{} \"{}\" is {}", item.section().name, item[key::name], why));
        }
    }
}

}  // namespace

double cells_per_wavelength(const Stage& stage, const Census& census) {
    double highest = 0;
    for (const Record& source : stage.scene().sources())
        highest = std::max(highest, stage.physics().highest_frequency(stage, source, census.slowest));
    return highest > 0 ? census.slowest / highest / stage.grid().cell_metres()
                       : std::numeric_limits<double>::infinity();
}

bool is_too_coarse(double cells, const Physics& physics) {
    return cells < 0.995 * physics.traits().cells_per_wavelength;
}

std::vector<std::string> warnings_about(const Stage& stage, const Census& census) {
    std::vector<std::string> warnings = stage.physics().review(stage, census);
    const double cells = cells_per_wavelength(stage, census), needed = stage.physics().traits().cells_per_wavelength;
    if (is_too_coarse(cells, stage.physics())) {
        warnings.push_back(
            fmt::format("only {} cells per wavelength where {} are needed, so waves will smear; {} or raise the detail",
                        format_number(cells, 2), needed,
                        stage.grid().is_geographic() ? "widen the source" : "lower the frequency"));
    }
    check_places(stage, warnings);
    std::ranges::move(warnings_about_files(stage.scene()), std::back_inserter(warnings));
    return warnings;
}

}  // namespace wt
