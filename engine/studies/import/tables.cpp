// Tables, which join the scene that is open.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/files/series.hpp"
#include "engine/files/table.hpp"
#include "engine/files/text.hpp"
#include "engine/model/physics.hpp"
#include "engine/model/receiver_files.hpp"
#include "engine/scene/edit.hpp"
#include "engine/studies/import/importer.hpp"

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
std::vector<std::pair<std::string, Address>> takers_in(const Scene& scene) {
    std::vector<std::pair<std::string, Address>> takers;
    for (const Record& source : scene.sources().first(std::min(scene.sources().size(), most_offered))) {
        if (key::source::has_wavelet(source))
            takers.emplace_back("the wavelet of " + source[key::name], address_of(source, key::source::file));
    }
    for (const Record& receiver : scene.receivers().first(std::min(scene.receivers().size(), most_offered))) {
        const ParamInfo* observed = receiver.section().find(key::receiver::observed.key);
        if (observed != nullptr && receiver.uses(*observed))
            takers.emplace_back("what was observed at " + receiver[key::name], address_of(receiver, *observed));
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
    const auto kept = std::make_shared<const Table>(file);
    const Table& table = *kept;
    const std::string caption =
        fmt::format("{} rows of {}", table.rows(),
                    table.header().empty() ? fmt::format("{} columns", table.filled().size())
                                           : fmt::format("{}", fmt::join(table.headings(), ", ")));
    return [=, is_timed = is_series(table)](ImportWizard& wizard) {
        wizard.preview().caption = caption;
        if (wizard.open() == nullptr)
            file.fail("is a table, which needs a scene to go into; name it there as a file of a source or receiver");
        const auto takers = takers_in(*wizard.open());
        if (is_timed && takers.empty())
            file.fail("is a series in time; place a source or a single receiver for it first");
        Texts choices{"receivers"};
        for (const auto& [words, address] : takers) choices.push_back(words);
        const std::string use = wizard.ask(
            {"use", "Use it as", "A list of places, or a series in time.", choices[is_timed ? 1 : 0], choices});
        const auto taker = std::ranges::find(takers, use, [](const auto& own) { return own.first; });
        if (taker == takers.end())
            return wizard.add(wizard.item("receiver").set(key::receiver::file, wizard.path_to(file.path)));
        const Address& address = taker->second;
        wizard.edit(Set{address, wizard.path_to(file.path)});
        if (address.section->name == "source") {
            wizard.edit(set_value(record_at(*wizard.open(), address), key::source::frequency,
                                  std::nullopt));  // it is to play at its own pace
            wizard.preview() = curve_of(read_series(file, Unit::none, false));
        } else {
            for (const Importer* own : wizard.physics().parts().importers) own->ask_about_observed(wizard, *kept);
            wizard.preview() = curve_of(*observations_of(record_at(wizard.scene(), address)));
        }
        wizard.preview().caption = caption;
    };
}

}  // namespace wt
