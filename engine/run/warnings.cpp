#include "engine/run/warnings.hpp"

#include <fmt/format.h>

#include "engine/physics/physics.hpp"
#include "engine/run/channels.hpp"

namespace wt {
namespace {

// Why nothing can be driven or heard at a place; empty if it can.
std::string_view why_dead(const Stage& stage, Point place) {
    const std::vector<Share> shares = stage.shares_at(place);
    if (shares.empty()) return "inside a wall; move it out";
    const bool cancels = std::ranges::all_of(shares, [](const Share& share) { return std::abs(share.weight) < 1e-6; });
    return cancels ? "on a free edge, where the field is always zero; move it a few cells in" : "";
}

// Only the first, since one is enough to show the cause.
void check_places(const Stage& stage, std::vector<std::string>& warnings) {
    for (const auto items : {stage.scene().sources(), stage.scene().receivers()}) {
        for (const Record& item : items) {
            const Points places = places_of(item);
            if (places.empty()) continue;
            const std::string_view why = why_dead(stage, between(places.front(), places.back(), 0.5));
            if (why.empty() || why_dead(stage, places.front()) != why || why_dead(stage, places.back()) != why)
                continue;
            return warnings.push_back(fmt::format("{} \"{}\" is {}", item.section().name, item[key::name], why));
        }
    }
}

}  // namespace

double cells_per_wavelength(const Stage& stage, const Census& census) {
    double highest = 0;
    for (const Record& source : stage.scene().sources())
        highest = std::max(highest, stage.physics().highest_frequency(stage, source, census.slowest));
    return highest > 0 ? census.slowest / highest / stage.grid().spacing : std::numeric_limits<double>::infinity();
}

bool is_too_coarse(double cells, const Physics& physics) {
    return cells < 0.995 * physics.traits().cells_per_wavelength;
}

std::vector<std::string> warnings_about(const Stage& stage, const Census& census) {
    std::vector<std::string> warnings = stage.physics().review(stage, census);
    const double cells = cells_per_wavelength(stage, census), needed = stage.physics().traits().cells_per_wavelength;
    if (is_too_coarse(cells, stage.physics())) {
        warnings.push_back(
            fmt::format("only {} cells per wavelength where {} are needed, so waves will smear; lower the frequency or "
                        "raise the detail",
                        format_number(cells, 2), needed));
    }
    check_places(stage, warnings);
    return warnings;
}

}  // namespace wt
