#include "engine/studies/output/seismogram_output.hpp"

#include <fmt/format.h>

#include "engine/base/file.hpp"
#include "engine/files/csv.hpp"
#include "engine/files/mseed.hpp"
#include "engine/files/sac.hpp"
#include "engine/scene/seismogram_keys.hpp"
#include "engine/studies/output/stations.hpp"

namespace wt {
namespace {

constexpr double most_sac_files = 100'000;
constexpr std::string_view table_of_codes = "traces-codes.csv";

using StationCodes = std::map<std::string, std::string>;

std::string sac_name(const std::string& stem, const StationCodes& codes, const std::string& channel) {
    return fmt::format("{}{}.{}.sac", stem == "traces" ? "sac/" : stem + ".", codes.at(station_in(channel)),
                       orientation_of(field_in(channel), {}).component.letter);
}

void check_times_of_mseed(const Model& model, double interval) {
    const Scene& scene = model.scene();
    if (!mseed_holds_interval(interval)) {
        throw InputError(
            scene.table("output").origin(key::output::formats),
            fmt::format("miniSEED counts time in microseconds, and cannot hold samples that are {} apart; write sac "
                        "instead, or set output.interval to a whole number of microseconds",
                        format_quantity(interval, Unit::second)));
    }
    const Microseconds start = start_date(model, 0);
    if (!mseed_holds_date(start) || !mseed_holds_date(start + std::llround(1e6 * std::min(scene.duration(), 1e11))))
        throw InputError(scene.top().origin(key::seismogram::origin_time),
                         "miniSEED holds only the years from 1900 to 2100; write sac instead");
}

// One channel of a gather, with all that its headers say.
struct OutgoingTrace {
    const Gather& gather;
    std::size_t column;
    const Model& model;
    // A receiver that was to come after the end of the run has no place.
    std::optional<StationGeometry> geometry =
        channel().receiver.empty() ? std::nullopt : geometry_at(model, channel().at);
    Orientation orientation = orientation_of(field_in(channel().name), geometry);

    const Channel& channel() const { return gather.channels[column]; }
    SeedId id(const StationCodes& codes) const {
        return synthetic_id(codes.at(station_in(channel().name)), gather.interval, orientation.component.letter);
    }

    // `reference` is the date of the run's time `zero`.
    Waveform waveform(const StationCodes& codes, Microseconds reference, double zero) const {
        Waveform::Segment samples{gather.start - zero, gather.interval, std::vector<float>(gather.rows())};
        for (std::size_t row = 0; row < samples.values.size(); ++row)
            samples.values[row] = orientation.component.sign * gather.values[row * gather.channels.size() + column];
        Waveform own{.id = id(codes),
                     .reference = reference,
                     .azimuth = orientation.azimuth,
                     .incidence = orientation.incidence};
        own.segments.push_back(std::move(samples));
        if (geometry) own.back_azimuth = geometry->back_azimuth;
        if (orientation.component.unit == "m/s") own.measure = Waveform::Measure::velocity;
        return own;
    }

    SacSetting setting() const {
        const std::string unit(orientation.component.unit);
        if (!geometry) return {.unit = unit};
        return {geometry->distance,     geometry->arc,           geometry->azimuth,
                geometry->source_depth, geometry->station_depth, unit};
    }
};

// Only the first, since the table has them all.
void warn_of_changed_name(const StationCodes& codes, std::string_view format, const Destination& to) {
    const auto is_changed = [](const auto& station) { return plain_code(station.first) != station.second; };
    if (const auto changed = std::ranges::find_if(codes, is_changed); changed != codes.end()) {
        to.warning(fmt::format("in {}, receiver \"{}\" is station {}; {} lists the code of each", format,
                               changed->first, changed->second, table_of_codes));
    }
}

void write_as_mseed(const Gather& gather, const Model& model, const Destination& to, const std::string& stem) {
    check_times_of_mseed(model, gather.interval);
    const StationCodes codes = station_codes(names_of(gather.channels), mseed_station_width);
    warn_of_changed_name(codes, "miniSEED", to);
    const Microseconds start = start_date(model, gather.birth);
    OutputFile file(to.file(stem, ".mseed"));
    for (std::size_t i = 0; i < gather.channels.size(); ++i)
        file.write(mseed_records(OutgoingTrace{gather, i, model}.waveform(codes, start, 0)));
    file.commit();
}

void write_as_sac(const Gather& gather, const Model& model, const Destination& to, const std::string& stem) {
    const StationCodes codes = station_codes(names_of(gather.channels), sac_station_width);
    warn_of_changed_name(codes, "SAC", to);
    if (!is_whole_microseconds(gather.interval))
        to.warning(
            "the sample interval in SAC is no whole number of microseconds, to which ObsPy rounds it unless it reads "
            "with round_sampling_interval=False");
    // Times count from the origin's date where there is one, as far as milliseconds can give it, and else as the run's.
    const std::optional<Microseconds> date = origin_date(model.scene());
    const std::optional<double> origin = origin_in_run(model, gather.birth);
    const Microseconds spare = (date.value_or(0) % 1000 + 1000) % 1000;
    const double zero = date ? origin.value_or(0) - 1e-6 * static_cast<double>(spare) : 0;
    for (std::size_t i = 0; i < gather.channels.size(); ++i) {
        const OutgoingTrace trace{gather, i, model};
        Waveform waveform = trace.waveform(codes, date.value_or(0) - spare, zero);
        if (origin) waveform.origin = *origin - zero;
        write_sac(to.folder / sac_name(stem, codes, trace.channel().name), waveform, trace.setting());
    }
}

void write_codes(const Gather& gather, const Model& model, const Destination& to) {
    const Texts names = names_of(gather.channels);
    const StationCodes in_mseed = station_codes(names, mseed_station_width),
                       in_sac = station_codes(names, sac_station_width);
    std::string text = "column,mseed,sac,sign,distance,azimuth\n";
    for (std::size_t i = 0; i < names.size(); ++i) {
        const OutgoingTrace trace{gather, i, model};
        text += fmt::format(
            "{},{},{},{},{}\n", as_text_field(names[i]), trace.id(in_mseed).text(), trace.id(in_sac).text(),
            trace.orientation.component.sign,
            trace.geometry ? fmt::format("{:.9g},{:.7g}", trace.geometry->distance, trace.geometry->azimuth) : ",");
    }
    write_file(to.folder / table_of_codes, text);
}

}  // namespace

void check_seismograms(const Model& model, const Destination& to, std::size_t channels, double interval) {
    if (to.wants("mseed") && channels > 0) check_times_of_mseed(model, interval);
    const double files = static_cast<double>(channels) * model.scene().survey()[key::survey::shots];
    if (to.wants("sac") && files > most_sac_files) {
        throw InputError(model.scene().table("output").origin(key::output::formats),
                         fmt::format("SAC has a file for each trace, which would make {:.0f}; the limit is {:.0f}, so "
                                     "write mseed or segy instead",
                                     files, most_sac_files));
    }
}

Texts seismogram_files(const Texts& channels, const Destination& to, const std::string& stem) {
    if (channels.empty() || !wants_seismograms(to)) return {};
    Texts files;
    if (stem == "traces") files.emplace_back(table_of_codes);
    if (to.wants("mseed")) files.push_back(stem + ".mseed");
    if (!to.wants("sac")) return files;
    const StationCodes codes = station_codes(channels, sac_station_width);
    for (const std::string& channel : channels) files.push_back(sac_name(stem, codes, channel));
    return files;
}

void write_seismograms(const Gather& gather, const Model& model, const Destination& to, const std::string& stem) {
    if (to.wants("mseed")) write_as_mseed(gather, model, to, stem);
    if (to.wants("sac")) write_as_sac(gather, model, to, stem);
    if (wants_seismograms(to) && stem == "traces") write_codes(gather, model, to);
}

Texts seismogram_file_patterns() {
    return {R"((traces|gathers/shot-\d{4,7})\.mseed)", R"((sac/|gathers/shot-\d{4,7}\.)[A-Z0-9]{1,8}\.[A-Z0-9]\.sac)",
            R"(traces-codes\.csv)"};
}

}  // namespace wt
