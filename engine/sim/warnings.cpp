#include "engine/sim/warnings.hpp"

#include <fmt/format.h>

#include "engine/model/channels.hpp"
#include "engine/model/model_file.hpp"
#include "engine/model/physics.hpp"

namespace wt {
namespace {

// Only the first, since one is enough to show the cause.
void check_places(const Model& model, std::vector<std::string>& warnings) {
    for (const auto items : {model.scene().sources(), model.scene().receivers()}) {
        for (const Record& item : items) {
            const Points places = places_of(item);
            if (places.empty() || (item.section().name == "receiver" && item.has(key::receiver::file))) continue;
            const auto why_dead = [&](Point place) {
                return model.physics().acquisition().why_dead(model, item, place);
            };
            const std::string_view why = why_dead(between(places.front(), places.back(), 0.5));
            if (why.empty() || why_dead(places.front()) != why || why_dead(places.back()) != why) continue;
            return warnings.push_back(fmt::format("{} \"{}\" is {}", item.section().name, item[key::name], why));
        }
    }
}

}  // namespace

std::vector<std::string> warnings_about(const Model& model, const MediumStats& stats) {
    std::vector<std::string> warnings = model.physics().medium().review(model, stats);
    if (const Resolution resolution = resolution_of(model, stats); resolution.is_too_coarse()) {
        warnings.push_back(
            fmt::format("only {} cells per wavelength where {} are needed, so waves will smear; {} or raise the detail",
                        format_number(resolution.cells, 3), format_number(resolution.needed, 3),
                        model.physics().traits().sources_are_uplift ? "widen the source" : "lower the frequency"));
    }
    check_places(model, warnings);
    std::ranges::move(warnings_about_files(model.scene()), std::back_inserter(warnings));
    return warnings;
}

}  // namespace wt
