#include "engine/studies/output/leftovers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <regex>
#include <set>

#include "engine/model/physics.hpp"
#include "engine/model/registry.hpp"
#include "engine/model/seed_codes.hpp"
#include "engine/studies/output/reports.hpp"
#include "engine/studies/output/seismogram_output.hpp"

namespace wt {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_named_in_a_series = 12;

std::regex names_of_results() {
    std::set<std::string_view> fields{"echo"}, arrays{"peak", "intensity"};
    // Receivers with axes of their own record fields that no physics lists.
    for (const SeedComponent& component : seed_components()) fields.insert(component.field);
    Texts patterns = seismogram_file_patterns();
    for (const Physics* physics : all_physics()) {
        for (const RecordedField& field : physics->traits().fields) fields.insert(field.name);
        for (const Property& property : physics->properties()) arrays.insert(property.param.key);
        add_files(patterns, reports_of(*physics).file_patterns());
    }
    const std::string field = fmt::format("(-({}))?", fmt::join(fields, "|"));
    const std::string snapshot = R"((snapshot|snapshots/\d{4,5}))";
    add_files(patterns, {"line" + field + R"(\.sgy)", R"(stack\.(npy|sgy))",
                         R"((traces|gathers/shot-\d{4,7})(\.csv|\.npy|)" + field + R"(\.sgy))",
                         fmt::format(R"(({}{}|{})\.(npy|bin|rsf|tif))", snapshot, field, fmt::join(arrays, "|")),
                         "(model|" + snapshot + R"()\.vti)", R"(snapshots\.pvd|simulated\.toml)"});
    // A process that is killed leaves its drafts behind.
    return std::regex(fmt::format(R"(({})(\.\d+\.part)?)", fmt::join(patterns, "|")));
}

std::string describe_series(const Texts& names, const fs::path& folder) {
    std::string first = fmt::format("{} is left from an earlier run", (folder / names.front()).string());
    if (names.size() == 1) return first;
    if (names.size() > most_named_in_a_series)
        return fmt::format("{}, and so are {} more, up to {}", first, names.size() - 1, names.back());
    return fmt::format("{}, and so {} {}", first, names.size() == 2 ? "is" : "are",
                       fmt::join(names.begin() + 1, names.end(), ", "));
}

}  // namespace

Results results_in(const fs::path& folder) {
    static const std::regex ours = names_of_results();
    Results results;
    for (const char* subfolder : {"", "gathers/", "sac/", "snapshots/"}) {
        std::error_code absent;
        for (const fs::path& path : fs::directory_iterator(folder / subfolder, absent)) {
            const std::string name = subfolder + path.filename().string();
            if (const auto stamp = std::regex_match(name, ours) ? stamp_of(path) : std::nullopt) results[name] = *stamp;
        }
    }
    return results;
}

Texts describe_leftovers(const Texts& names, const fs::path& folder) {
    std::map<std::string, Texts> series;
    for (const std::string& name : names) {
        std::string unnumbered = name;
        std::erase_if(unnumbered, [](char letter) { return letter >= '0' && letter <= '9'; });
        if (name.ends_with(".sac")) unnumbered = name.substr(0, name.find('/')) + "/sac";  // whatever the stations
        series[unnumbered == name ? name.substr(0, name.find('.')) : unnumbered].push_back(name);
    }
    Texts sentences;
    for (const auto& [unnumbered, own] : series) sentences.push_back(describe_series(own, folder));
    return sentences;
}

}  // namespace wt
