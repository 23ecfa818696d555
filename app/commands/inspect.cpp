// What a data file holds, as it is stored.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "app/commands/commands.hpp"
#include "engine/files/awp.hpp"
#include "engine/files/format.hpp"
#include "engine/files/geographic.hpp"
#include "engine/files/samples.hpp"
#include "engine/files/table.hpp"
#include "engine/files/text.hpp"
#include "engine/files/waveforms.hpp"
#include "engine/model/library.hpp"
#include "engine/model/model_file.hpp"
#include "engine/studies/import/importer.hpp"

namespace wt {
namespace {

using Report = nlohmann::ordered_json;

// With no more digits than a float has.
double tidy(double value) { return std::isfinite(value) ? std::stod(fmt::format("{}", narrowed(value))) : value; }

void add_extremes(Report& report, std::span<const float> values, std::size_t stride = 1) {
    double low = HUGE_VAL, high = -HUGE_VAL, sum = 0;
    std::size_t count = 0, blanks = 0;
    for (std::size_t i = 0; i < values.size(); i += stride) {
        const double value = values[i];
        if (!std::isfinite(value)) {
            ++blanks;
            continue;
        }
        low = std::min(low, value);
        high = std::max(high, value);
        sum += value;
        ++count;
    }
    report.update({{"min", tidy(low)}, {"max", tidy(high)}, {"mean", tidy(sum / static_cast<double>(count))}});
    if (blanks > 0) report["blanks"] = blanks;
}

std::array<std::string, 2> pair_in(const std::string& text, const Origin& origin) {
    const std::size_t mark = text.find(text.find(';') != std::string::npos ? ';' : ',');
    if (mark == std::string::npos || text.find(text[mark], mark + 1) != std::string::npos)
        throw InputError(origin, "write this as X,Z");
    return {text.substr(0, mark), text.substr(mark + 1)};
}

// `position(text, axis)` is in samples from the first.
void add_value(Report& report, const InspectOptions& options,
               const std::function<double(const std::string&, int)>& position,
               const std::function<float(int, int)>& value) {
    if (options.at.empty() && options.sample.empty()) return;
    const Origin origin{options.at.empty() ? "--sample " + options.sample : "--at " + options.at};
    const std::array<std::string, 2> parts = pair_in(options.at.empty() ? options.sample : options.at, origin);
    std::array<int, 2> index{};
    for (const int axis : {0, 1}) {
        const double at =
            options.at.empty() ? parse_quantity(parts[axis], Unit::none, origin) : position(parts[axis], axis);
        const int count = report["shape"][axis];
        if (!(at > -0.501 && at < count + (options.at.empty() ? -0.5 : 1e-6)))
            throw InputError(
                origin, fmt::format("this is outside the file: it would be sample {:.0f} of 0 to {}", at, count - 1));
        index[axis] = std::clamp(static_cast<int>(std::lround(at)), 0, count - 1);
    }
    report["sample"] = index;
    report["value"] = tidy(value(index[0], index[1]));
}

std::optional<std::string> answer_to(const Answers& answers, std::string_view key) {
    const auto found = answers.find(key);
    return found == answers.end() ? std::nullopt : std::optional(found->second);
}

std::vector<int> counts_in(const Input& file, const Answers& answers, std::size_t axes) {
    Proposal unused;
    return ImportWizard(file, answers, nullptr, unused).ask_for_counts(axes, {"shape", "--shape"});
}

// In samples from the first.
double position_on(const Samples::Side& side, const std::string& text, const Answers& answers, bool is_segy,
                   const Origin& origin) {
    if (const auto spacing = answer_to(answers, "spacing"))
        return parse_quantity(text, Unit::metre, origin) / parse_quantity(*spacing, Unit::metre, {"--spacing"});
    if (side.step == 0 || (is_segy && number_in(text))) return parse_quantity(text, Unit::none, origin);
    const Unit unit = side.unit.ends_with('s') || text.ends_with('s') ? Unit::second
                      : side.unit == "deg"                            ? Unit::degree
                                                                      : Unit::metre;
    const double factor = !side.unit.empty()                ? unit_factor(side.unit, unit, origin)
                          : is_segy && unit == Unit::second ? 1e-3
                                                            : 1;
    return (parse_quantity(text, unit, origin) / factor - side.first) / side.step;
}

Report of_array(const Input& file, const Answers& answers, const InspectOptions& options) {
    std::optional<Point> shape;
    if (answers.contains("shape")) {
        const std::vector<int> counts = counts_in(file, answers, 2);
        shape = {1.0 * counts[0], 1.0 * counts[1]};
    }
    Samples samples = read_samples(file, shape, options.variable, "vp");
    const auto fastest = answer_to(answers, "fastest");
    if (samples.planes == 1) samples.arrange(shape, fastest ? std::optional(fastest == "z") : std::nullopt, file);
    const std::array sides{samples.across(), samples.down()};
    Report report{{"format", samples.format}, {"shape", {sides[0].count, sides[1].count}}};
    if (samples.planes > 1) report["shape"].push_back(samples.planes);
    report["fastest"] = samples.is_z_fastest ? "z" : "x";
    if (!samples.has_shape && !shape) report["guessed"].push_back("shape");
    if (!samples.has_axes && !fastest) report["guessed"].push_back("fastest");

    // SEG-Y does not say whether it is in time or in depth.
    const bool is_segy = format_of(file) == FileFormat::segy || format_of(file) == FileFormat::seismic_unix;
    if (sides[0].step > 0 || sides[1].step > 0) report["spacing"] = {sides[0].step, sides[1].step};
    if (!sides[1].unit.empty()) report["spacing_unit"] = {sides[0].unit, sides[1].unit};
    if (!samples.unit.empty()) report["unit"] = samples.unit;
    add_extremes(report, samples.values);

    const auto position = [&](const std::string& text, int axis) {
        return position_on(sides[axis], text, answers, is_segy, {"--at " + options.at});
    };
    add_value(report, options, position, [&](int x, int z) { return samples.at(x, z); });
    return report;
}

Report of_grid(const Input& file, const InspectOptions& options) {
    const GeoFile content = read_geographic(file, options.variable);
    const GeoGrid& grid = content.grid;
    const auto degrees = [](double value) { return rounded(value, 10); };
    Report report{{"format", content.format},
                  {"shape", {grid.nx, grid.ny}},
                  {"spacing", {degrees(grid.across), degrees(grid.down)}},
                  {"region", {degrees(grid.west), degrees(grid.east()), degrees(grid.south()), degrees(grid.north)}}};
    if (!content.unit.empty()) report["unit"] = content.unit;
    add_extremes(report, grid.values);
    const auto position = [&](const std::string& text, int axis) {
        const double place = parse_quantity(text, Unit::degree, {"--at " + options.at}),
                     middle = (grid.west + grid.east()) / 2;
        if (axis == 1) return (grid.north - place) / grid.down;
        const bool is_longitude = grid.east() - grid.west < 361 && std::abs(middle) < 720;
        return ((is_longitude ? middle + std::remainder(place - middle, 360) : place) - grid.west) / grid.across;
    };
    add_value(report, options, position, [&](int x, int y) { return grid.at(x, y); });
    return report;
}

Report of_mesh(const Input& file, const Answers& answers) {
    const AwpMesh mesh = read_awp_mesh(file, values_per_node(file));
    Report report{{"format", fmt::format("AWP-ODC mesh, {} values a node", values_per_node(file))},
                  {"count", mesh.nodes()}};
    if (answers.contains("shape")) {
        report["shape"] = counts_in(file, answers, 3);
    } else if (const auto shapes = likely_shapes(mesh); !shapes.empty()) {
        report.update({{"shape", shapes.front()}, {"guessed", {"shape"}}});
    }
    add_extremes(report, mesh.values, mesh.properties);
    constexpr std::array names{"vp", "vs", "density", "qp", "qs"};
    for (int i = 1; i < mesh.properties; ++i)
        add_extremes(report[names[i]] = Report::object(), std::span(mesh.values).subspan(i), mesh.properties);
    return report;
}

Report of_moments(const Input& file) {
    const std::vector<MomentPoint> points = read_awp_source(file);
    Report report{{"format", "AWP-ODC source"},
                  {"shape", {points.size(), points[0].rates.size()}},
                  {"count", points.size()},
                  {"first_node", points[0].node}};
    std::vector<float> rates;
    for (const MomentPoint& point : points) {
        for (const auto& tensor : point.rates) rates.insert(rates.end(), tensor.begin(), tensor.end());
    }
    add_extremes(report, rates);
    return report;
}

Report of_table(const Input& file) {
    const Table table(file);
    Report report{{"format", "table"},
                  {"shape", {table.filled().size(), table.rows()}},
                  {"count", table.rows()},
                  {"columns", table.headings()}};
    std::vector<float> values(table.rows());
    for (std::size_t row = 0; row < table.rows(); ++row)
        values[row] = narrowed(number_in(table.text(row, table.filled().back())).value_or(NAN));
    add_extremes(report, values);
    return report;
}

Report of_waveform(const Waveform& waveform) {
    std::vector<float> values;
    for (const Waveform::Segment& segment : waveform.segments)
        values.insert(values.end(), segment.values.begin(), segment.values.end());
    const Waveform::Segment& first = waveform.segments.front();
    Report report{{"id", waveform.id.text()},
                  {"start", format_date(waveform.date_of(first.start))},
                  {"interval", rounded(first.interval, 12)},
                  {"samples", values.size()}};
    if (waveform.segments.size() > 1) report["segments"] = waveform.segments.size();
    if (waveform.origin) report["origin"] = format_date(waveform.date_of(*waveform.origin));
    add_extremes(report, values);
    return report;
}

Report of_seismograms(const Input& file, std::string_view format) {
    const std::vector<Waveform> waveforms = read_waveforms(file);
    Report report{{"format", format}, {"count", waveforms.size()}};
    for (const Waveform& waveform : waveforms) report["channels"].push_back(of_waveform(waveform));
    return report;
}

Report report_on(const Input& file, const Answers& answers, const InspectOptions& options) {
    const FileFormat format = format_of(file);
    for (const Importer* importer : all_importers()) {
        const std::optional<ListSummary> list = importer->summarise(file, format);
        if (!list) continue;
        Report report{{"format", list->format}, {"count", list->count}};
        if (list->magnitude) report["magnitude"] = rounded(*list->magnitude, 3);
        return report;
    }
    switch (format) {
        case FileFormat::scene:
            return {{"format", "scene"}, {"physics", open_scene(file.path).physics().traits().name}};
        case FileFormat::surfer:
        case FileFormat::xyz:
        case FileFormat::geographic: return of_grid(file, options);
        case FileFormat::mesh: return of_mesh(file, answers);
        case FileFormat::moments: return of_moments(file);
        case FileFormat::mseed: return of_seismograms(file, "miniSEED");
        case FileFormat::sac: return of_seismograms(file, "SAC");
        case FileFormat::table: return of_table(file);
        default: return of_array(file, answers, options);
    }
}

std::string text_of(const Report& value) {
    if (value.is_string()) return value;
    if (value.is_null()) return "blank";
    if (value.is_number_float()) return fmt::format("{}", value.get<double>());
    if (!value.is_structured()) return value.dump();
    std::vector<std::string> parts;
    for (const auto& entry : value.items())
        parts.push_back((value.is_object() ? entry.key() + " " : "") + text_of(entry.value()));
    const bool is_table = value.is_array() && !value.empty() && value.front().is_object();
    return fmt::format("{}", fmt::join(parts, is_table ? "\n             " : ", "));
}

}  // namespace

void inspect(const CommonOptions& common, const InspectOptions& options) {
    const Input file{common.scene};
    const Report report = report_on(file, common.answers, options);
    if ((!options.at.empty() || !options.sample.empty()) && !report.contains("value"))
        file.fail(fmt::format("is {}, which has no value at a place", describe(format_of(file))));
    if (report.contains("guessed"))
        fmt::print(stderr, "warning: the file does not say, so this is a guess: --{}\n",
                   fmt::join(report["guessed"].get<Texts>(), ", --"));
    if (options.json) return fmt::print("{}\n", report.dump(-1, ' ', false, Report::error_handler_t::replace));
    for (const auto& entry : report.items()) fmt::print("{:<13}{}\n", entry.key(), text_of(entry.value()));
}

}  // namespace wt
