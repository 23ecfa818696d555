#include "engine/scene/locating_keys.hpp"

#include <fmt/format.h>

#include "engine/scene/item_keys.hpp"

namespace wt {
namespace key {

// clang-format off
const Param<bool> locate::hidden({.key = "hidden", .label = "To be found", .fallback = false,
    .help = "For an exercise: the window shows neither where this source is nor its waves, but only the seismograms."});
const Param<Texts> locate::picks({.key = "picks", .label = "Picks", .fallback = Texts{}, .effect = Effect::redraw,
    .help = R"(The times of P and S that are picked at each station, as in ["north: 3.2, 5.45"].)"});
const Param<Point> locate::mark({.key = "mark", .label = "Mark", .unit = Unit::metre, .range = {-1e9, 1e9}, .effect = Effect::redraw,
    .help = "Where the earthquake is thought to be; in three dimensions, east and north. By default it is where the picks fit best."});
const Param<double> locate::depth({.key = "depth", .label = "Depth", .unit = Unit::metre, .range = {0, 1e9},
    .slider = {0, 1, Slider::Basis::depth}, .effect = Effect::redraw,
    .help = "How deep it is thought to be. The circles are drawn for this depth, and meet in one point only at the right one."});
const Param<int> locate::seed({.key = "seed", .label = "Number", .range = {0, 1e9}, .fallback = 0.0, .effect = Effect::redraw,
    .help = "The number of the earthquake that was hidden last. In one scene, a number always gives the same place."});
// clang-format on

}  // namespace key

namespace {

StationPicks parse_picks(std::string_view text, const Origin& origin) {
    const std::size_t colon = text.rfind(':');
    if (colon == std::string_view::npos || std::ranges::count(text.substr(colon), ',') > 1)
        throw InputError(origin, fmt::format(R"(a pick is a station and its times of P and S, such as )"
                                             R"("north: 3.2, 5.45", and not "{}")",
                                             text));
    StationPicks picks{std::string(text.substr(0, colon))};
    for (std::size_t start = colon; start != std::string_view::npos;) {
        const std::size_t end = text.find(',', ++start);
        picks.times.push_back(parse_quantity(text.substr(start, end - start), Unit::second, origin));
        start = end;
    }
    std::ranges::sort(picks.times);
    return picks;
}

Set set_all_picks(const Scene& scene, const std::vector<StationPicks>& all) {
    Texts texts;
    for (const auto& [station, times] : all) {
        if (times.empty()) continue;
        texts.push_back(fmt::format("{}: {}", station, times.front()));
        if (times.size() > 1) texts.back() += fmt::format(", {}", times.back());
    }
    return set_value(locating_of(scene), key::locate::picks,
                     texts.empty() ? std::nullopt : std::optional<Value>(texts));
}

}  // namespace

void add_locating_keys(Schema& schema, bool (*can_hide)(const Record&)) {
    namespace k = key::locate;
    Section section{"locate", false, {k::seed, k::picks, k::mark}};
    if (schema.section("source").find(key::place::at.key)->type == Type::triple) section.params.push_back(k::depth);
    schema.add_section(std::move(section));
    schema.add_params("source", {key::adapted(k::hidden, can_hide, k::hidden.help)}, key::place::at);
    schema.param_to_edit("view", key::view::drawer).choices.push_back(locating_tab);
}

bool is_hidden_source(const Record& item) {
    return item.has(key::locate::hidden) && item.section().name == "source" && item[key::locate::hidden] &&
           !is_off(item);
}

const Record* hidden_source(const Scene& scene) {
    if (!offers_locating(scene)) return nullptr;
    const auto found = std::ranges::find_if(scene.sources(), is_hidden_source);
    return found != scene.sources().end() ? &*found : nullptr;
}

bool gives_away(const Record& item, const ParamInfo& param) {
    if (!is_hidden_source(item) || param.stands_for == key::source::frequency.key) return false;
    return std::ranges::count(std::array{Unit::metre, Unit::degree, Unit::second, Unit::speed}, param.unit) > 0;
}

bool is_locating(const Scene& scene) {
    return offers_locating(scene) && (scene.view()[key::view::drawer] == locating_tab || hides_source(scene));
}

std::vector<StationPicks> picks_of(const Scene& scene) {
    std::vector<StationPicks> all;
    if (!offers_locating(scene)) return all;
    const Origin& origin = locating_of(scene).origin(key::locate::picks);
    for (const std::string& text : locating_of(scene)[key::locate::picks]) {
        StationPicks own = parse_picks(text, origin);
        if (std::ranges::count(all, own.station, &StationPicks::station) > 0)
            throw InputError(origin, fmt::format("the station \"{}\" is picked twice", own.station));
        all.push_back(std::move(own));
    }
    return all;
}

Set set_picks(const Scene& scene, StationPicks picks) {
    std::ranges::sort(picks.times);
    std::vector<StationPicks> all = picks_of(scene);
    const auto own = std::ranges::find(all, picks.station, &StationPicks::station);
    (own != all.end() ? *own : all.emplace_back()) = std::move(picks);
    return set_all_picks(scene, all);
}

Edits renamed_picks(const Scene& scene, const std::string& station, const std::string& name) {
    std::vector<StationPicks> all = picks_of(scene);
    std::erase_if(all, [&](const StationPicks& own) { return own.station == name; });
    const auto own = std::ranges::find(all, station, &StationPicks::station);
    if (own == all.end()) return {};
    own->station = name;
    return {set_all_picks(scene, all)};
}

}  // namespace wt
