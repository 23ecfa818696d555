// Tables, which join the scene that is open.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/files/series.hpp"
#include "engine/files/table.hpp"
#include "engine/files/text.hpp"
#include "engine/model/physics.hpp"
#include "engine/model/receiver_files.hpp"
#include "engine/physics/tsunami/keys.hpp"
#include "engine/physics/tsunami/sea_level.hpp"
#include "engine/scene/edit.hpp"
#include "engine/studies/import/wizard.hpp"

namespace wt {
namespace {

constexpr std::size_t most_offered = 12;

// By its heading; or else by times that rise evenly beside values of both signs.
bool is_series(const Table& table) {
    if (table.has(heading::time)) return true;
    if (table.has(heading::x) || table.filled().size() != 2) return false;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        if (number_in(table.text(row, table.filled().back())).value_or(0) < 0) return true;
    }
    return false;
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

void ask_for_origin_time(ImportWizard& wizard) {
    if (!wizard.has_open("tsunami")) return;
    const std::string time = wizard.ask({"origin_time",
                                         "Origin time",
                                         "When the earthquake began, such as 2011-03-11T05:46:24Z.",
                                         wizard.open()->top().value_or(key::sea::origin_time, {}),
                                         {},
                                         true});
    if (!time.empty()) wizard.set("origin_time", time);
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
    if (table.has(heading::longitude)) return plan_for_gauges(file);
    const std::string caption =
        fmt::format("{} rows of {}", table.rows(),
                    table.header().empty() ? fmt::format("{} columns", table.filled().size())
                                           : fmt::format("{}", fmt::join(table.headings(), ", ")));
    return [=, is_timed = is_series(table), is_dated = is_dart_record(table)](ImportWizard& wizard) {
        wizard.preview().caption = caption;
        if (wizard.open() == nullptr)
            file.fail("is a table, which needs a scene to go into; name it there as a file of a source or receiver");
        const auto takers = takers_in(*wizard.open());
        if (is_timed && takers.empty())
            file.fail("is a series in time; place a source or a single receiver for it first");
        Texts choices{"receivers"};
        for (const auto& [words, path] : takers) choices.push_back(words);
        const std::string use = wizard.ask(
            {"use", "Use it as", "A list of places, or a series in time.", choices[is_timed ? 1 : 0], choices});
        const auto taker = std::ranges::find(takers, use, [](const auto& own) { return own.first; });
        if (taker == takers.end())
            return wizard.add(wizard.item("receiver").set(key::receiver::file, wizard.path_to(file.path)));
        const auto& [words, key] = *taker;
        const std::string item = key.substr(0, key.rfind('.'));
        wizard.set(key, wizard.path_to(file.path));
        if (key.starts_with("source.")) {
            wizard.set(item + ".frequency", std::nullopt);  // it is to play at its own pace
            wizard.preview() = curve_of(read_series(file, Unit::none, false));
        } else {
            if (is_dated) ask_for_origin_time(wizard);
            const auto is_it = [&](const Record& receiver) { return path_of(receiver) == item; };
            wizard.preview() = curve_of(*observations_of(*std::ranges::find_if(wizard.scene().receivers(), is_it)));
        }
        wizard.preview().caption = caption;
    };
}

}  // namespace wt
