#include "engine/files/planet_model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/base/units.hpp"
#include "engine/files/text.hpp"

namespace wt {
namespace {

constexpr double kilo = 1000;          // the files are in km, km/s and g/cm³
constexpr double usual_density = 2.6;  // TauP's, for a file that has none

// Its line ends stay, so that the lines keep their numbers.
std::string without_comments(std::string_view text) {
    std::string plain(text);
    for (std::size_t at = 0; (at = plain.find_first_of("#!/", at)) != std::string::npos;) {
        const bool is_block = plain.compare(at, 2, "/*") == 0;
        const bool is_word = plain[at] == '/' && !is_block && plain.compare(at, 2, "//") != 0;
        const std::size_t end = is_word    ? at + 1
                                : is_block ? std::min(plain.find("*/", at + 2), plain.size() - 2) + 2
                                           : std::min(plain.find_first_of("\r\n", at), plain.size());
        for (; at < end; ++at) plain[at] = is_word || plain[at] == '\r' || plain[at] == '\n' ? plain[at] : ' ';
    }
    return plain;
}

struct DepthRow {
    double depth, vp, vs, density;
};

// A row with a slip in it is still a row, and not the name of a layer.
bool is_depth_row(const Line& line, bool follows_rows) {
    const auto numbers =
        std::ranges::count_if(line.words, [](const std::string& word) { return number_in(word).has_value(); });
    const bool starts_as_one = std::isdigit(static_cast<unsigned char>(line.words.front().front())) != 0;
    if (follows_rows) return numbers >= 2 || starts_as_one;
    // The first two lines of a .tvel file are titles, which may hold numbers.
    return line.origin.line > 2 ? numbers >= 2 && starts_as_one : numbers >= 3 && numbers == std::ssize(line.words);
}

DepthRow depth_row_of(const Line& line) {
    const DepthRow row{line.number(0, "depth"), line.number(1, "P speed"), line.number(2, "S speed"),
                       line.words.size() > 3 ? line.number(3, "density") : usual_density};
    const auto refuse = [&](const std::string& cause) { throw InputError(line.origin, cause); };
    if (row.vp < 0.02 || row.vp > 20)
        refuse(fmt::format("a P speed of {} km/s is not between 0.02 and 20 km/s", format_number(row.vp)));
    if (row.vs < 0 || row.vs > std::sqrt(0.75) * row.vp)
        refuse(
            fmt::format("an S speed of {} km/s is not between 0 and 0.866 times the P speed; the columns are depth, "
                        "P speed, S speed and density",
                        format_number(row.vs)));
    if (row.density < 0.03 || row.density > 30)
        refuse(fmt::format("a density of {} g/cm³ is not between 0.03 and 30 g/cm³", format_number(row.density)));
    if (row.depth > 1e5)
        refuse(fmt::format("a depth of {} km is past the limit of 100000 km", format_number(row.depth)));
    return row;
}

void check_follows(const std::vector<DepthRow>& above, const DepthRow& row, const Origin& origin) {
    if (above.empty() && row.depth != 0)
        throw InputError(origin, fmt::format("the first depth is {} km; a model starts at the surface, at depth 0, "
                                             "and lists depths rather than radii",
                                             format_number(row.depth)));
    if (above.empty()) return;
    if (above.size() == most_planet_levels)
        throw InputError(origin, fmt::format("a model has at most {} depths", most_planet_levels));
    if (row.depth < above.back().depth)
        throw InputError(origin, fmt::format("the depths are out of order: {} km follows {} km",
                                             format_number(row.depth, 7), format_number(above.back().depth, 7)));
    if (row.depth > above.back().depth && (row.vs == 0) != (above.back().vs == 0))
        throw InputError(origin, "solid and liquid must meet at one depth, which is then listed twice");
}

// Null for any other name, or a title.
std::optional<double>* boundary_named(const Line& line, PlanetModel& model) {
    std::string name;
    for (const std::string& word : line.words) name += lower_case(word);
    std::erase_if(name, [](char mark) { return mark == '-' || mark == '_'; });
    if (name == "mantle" || name == "moho") return &model.mantle;
    if (name == "outercore" || name == "cmb") return &model.core;
    return name == "innercore" || name == "icocb" || name == "iocb" || name == "icb" ? &model.inner_core : nullptr;
}

}  // namespace

PlanetModel parse_planet_model(std::string_view text, const std::string& name) {
    PlanetModel model;
    std::vector<DepthRow> rows;
    Origin last{name};
    for_each_line(without_comments(text), name, [&](Line line) {
        for (std::string& word : line.words) {
            if (word.ends_with(',')) word.pop_back();
        }
        std::erase(line.words, "");
        if (line.words.empty()) return;
        if (is_depth_row(line, !rows.empty())) {
            check_follows(rows, depth_row_of(line), last = line.origin);
            rows.push_back(depth_row_of(line));
        } else if (std::optional<double>* boundary = boundary_named(line, model)) {
            *boundary = rows.empty() ? 0 : rows.back().depth;
        }
    });
    if (rows.empty() || rows.back().depth == 0)
        throw InputError(last,
                         "a model needs lines of depth, P speed, S speed and density, with spaces between them, "
                         "from the surface to the centre");
    const auto radius_at = [centre = rows.back().depth](double depth) { return kilo * (centre - depth); };
    for (const DepthRow& row : rows)
        model.levels.push_back({radius_at(row.depth), kilo * row.vp, kilo * row.vs, kilo * row.density});
    for (std::optional<double>* boundary : {&model.mantle, &model.core, &model.inner_core}) {
        if (*boundary) *boundary = radius_at(**boundary);
    }
    return model;
}

PlanetModel read_planet_model(const Input& file) {
    return parse_planet_model(read_text_file(file.path, file.origin), file.path.string());
}

}  // namespace wt
