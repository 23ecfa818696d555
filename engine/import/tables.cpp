// Tables, which join the scene that is open.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/files/table.hpp"
#include "engine/import/interview.hpp"
#include "engine/physics/physics.hpp"
#include "engine/scene/edit.hpp"

namespace wt {
namespace {

constexpr std::size_t most_offered = 12;

// By its heading; or else by times that rise evenly beside values of both signs.
bool is_series(const Table& table) {
    if (table.column({"time", "t"})) return true;
    if (!table.header().empty() && table.column({"x", "lon", "longitude", "east", "easting"})) return false;
    const auto is_negative = [](const Line& row) { return number_in(row.words.back()).value_or(0) < 0; };
    return table.width() == 2 && std::ranges::any_of(table.rows(), is_negative);
}

// The keys of a scene that could take a series, by what the user is offered.
std::vector<std::pair<std::string, std::string>> takers_in(const Scene& scene) {
    std::vector<std::pair<std::string, std::string>> takers;
    for (const Record& source : scene.sources().first(std::min(scene.sources().size(), most_offered))) {
        if (key::source::has_wavelet(source))
            takers.emplace_back("the wavelet of " + source[key::name], path_of(source, key::source::file));
    }
    for (const Record& receiver : scene.receivers().first(std::min(scene.receivers().size(), most_offered))) {
        const ParamInfo* observed = receiver.section().find(key::receiver::observed.key);
        if (observed != nullptr && receiver.uses(*observed))
            takers.emplace_back("what was observed at " + receiver[key::name], path_of(receiver, *observed));
    }
    return takers;
}

Preview curve_of(const std::vector<Sample>& samples) {
    constexpr int width = 600, height = 150;
    double peak = 1e-300;
    for (const Sample& sample : samples) peak = std::max(peak, std::abs(sample.value));
    return sampled(width, height, [&](int x, int z) {
        const double time = std::lerp(samples.front().time, samples.back().time, x / double{width}),
                     level = 1.1 * (1 - 2 * (z + 0.5) / height);
        const auto at = std::min(std::ranges::lower_bound(samples, time, {}, &Sample::time), samples.end() - 1);
        return at->value / peak / level > 1 ? Colour{122, 170, 226} : Colour{14, 16, 21};
    });
}

}  // namespace

Plan plan_for_table(const Input& file) {
    const Table table(file);
    if (table.column({"longitude", "lon"})) return plan_for_gauges(file);
    const std::string caption =
        fmt::format("{} rows of {}", table.rows().size(),
                    table.header().empty() ? fmt::format("{} columns", table.width())
                                           : fmt::format("{}", fmt::join(table.header(), ", ")));
    return [=, is_timed = is_series(table)](Interview& interview) {
        interview.preview().caption = caption;
        if (interview.open() == nullptr)
            file.fail("is a table, which needs a scene to go into; name it there as a file of a source or receiver");
        const auto takers = takers_in(*interview.open());
        if (is_timed && takers.empty())
            file.fail("is a series in time; place a source or a single receiver for it first");
        Texts choices{"receivers"};
        for (const auto& [words, path] : takers) choices.push_back(words);
        const std::string use = interview.ask(
            {"use", "Use it as", "A list of places, or a series in time.", choices[is_timed ? 1 : 0], choices});
        const auto taker = std::ranges::find(takers, use, [](const auto& own) { return own.first; });
        if (taker == takers.end())
            return interview.add(interview.item("receiver").set(key::receiver::file, interview.path_to(file.path)));
        interview.preview() = curve_of(read_series(file, "", true));
        interview.preview().caption = caption;
        interview.set(taker->second, interview.path_to(file.path));
        // It is to play at its own pace.
        if (taker->second.starts_with("source."))
            interview.set(taker->second.substr(0, taker->second.rfind('.')) + ".frequency", std::nullopt);
    };
}

}  // namespace wt
