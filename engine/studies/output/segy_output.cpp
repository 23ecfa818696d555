#include "engine/studies/output/segy_output.hpp"

#include <fmt/format.h>

#include <numeric>

#include "engine/model/physics.hpp"
#include "engine/studies/processing/survey_line.hpp"

namespace wt {
namespace {

// SEG-Y counts its interval in whole microseconds, in 15 bits. Ultrasound and tsunamis fit no such number, and as in
// ground radar, the field then counts another unit.
struct Clock {
    std::string_view unit = "microseconds";
    double tick = 1e-6;
    int ticks = 1;

    double interval() const { return tick * ticks; }
};

Clock clock_for(double interval, std::size_t rows) {
    interval *= std::max(1.0, std::ceil((static_cast<double>(rows) - 1) / (most_segy_count - 1)));
    constexpr std::array<Clock, 6> clocks{{{},
                                           {"nanoseconds", 1e-9},
                                           {"picoseconds", 1e-12},
                                           {"femtoseconds", 1e-15},
                                           {"milliseconds", 1e-3},
                                           {"seconds", 1}}};
    for (Clock clock : clocks) {
        const double ticks = interval / clock.tick;
        const bool is_whole = std::abs(ticks - std::round(ticks)) < 1e-9 * ticks;
        if (ticks > most_segy_count || (ticks < 20 && !is_whole)) continue;
        clock.ticks = static_cast<int>(is_whole ? std::round(ticks) : std::ceil(ticks));
        return clock;
    }
    throw InputError(
        fmt::format("SEG-Y cannot hold samples that are {} apart", format_quantity(interval, Unit::second)));
}

std::size_t samples_in(double length, const Clock& clock) {
    return 1 + static_cast<std::size_t>(std::max(length, 0.0) / clock.interval() + 1e-7);
}

SegyGather heading_of(const Scene& scene, const Clock& clock, const Sampling& times) {
    const double delay = std::round(times.start / (1000 * clock.tick));
    return {.remarks = {fmt::format("Synthetic traces from wavetank, {}: {}", scene.physics().traits().name,
                                    scene.top()[key::top::title]),
                        fmt::format("The sample interval counts {}. The first sample is at {:.9g} s.", clock.unit,
                                    times.start),
                        "Source: bytes 73, 77, depth 49. Receiver: bytes 81, 85, elevation 41."},
            .interval = clock.ticks,
            .samples = static_cast<int>(times.count),
            .delay = delay <= most_segy_count ? static_cast<int>(delay) : 0};
}

void bin_traces(SegyGather& segy, const Sampling& bins) {
    segy.remarks.push_back(
        fmt::format("CDP: byte 21, CDP X 181, offset 37. The bins are {:.9g} m apart.", bins.interval));
    segy.remarks.emplace_back("Time zero is the peak of the wavelet. Delay: byte 109.");
    for (const Point receiver : segy.receivers) {
        const std::int64_t bin = bin_of(bins, segy.is_stacked ? receiver.x : (receiver.x + segy.source.x) / 2);
        segy.bins.push_back({bin + 1, bins.at(static_cast<double>(bin))});
    }
}

// The indexes of the channels that record each field.
using ChannelsByField = std::map<std::string, std::vector<std::size_t>>;

ChannelsByField by_field(const Texts& channels) {
    ChannelsByField fields;
    for (std::size_t i = 0; i < channels.size(); ++i)
        fields[channels[i].substr(channels[i].rfind('.') + 1)].push_back(i);
    return fields;
}

std::string segy_name(const std::string& stem, const std::string& field, const ChannelsByField& fields) {
    return fields.size() > 1 ? fmt::format("{}-{}.sgy", stem, field) : stem + ".sgy";
}

// One field of a shot, at times that count from `zero`.
SegyGather segy_of(const Gather& gather, const ChannelsByField::value_type& field, const Model& fired_on,
                   const Clock& clock, const Sampling& times, double zero) {
    SegyGather segy = heading_of(fired_on.scene(), clock, times);
    segy.remarks.push_back(
        fmt::format("The field is {}, in SI units. Traces are in the order of the CSV file.", field.first));
    segy.shot = gather.shot + 1;
    segy.is_geographic = fired_on.grid().is_geographic();
    const auto placed = [&](Point place) { return segy.is_geographic ? Point::xyz(place.x, place.z, 0) : place; };
    segy.source = placed(shot_point(fired_on.scene()));
    for (const std::size_t channel : field.second) segy.receivers.push_back(placed(gather.channels[channel].at));
    segy.values = resampled(rows_of(gather), field.second, {times.start + zero, times.interval, times.count});
    return segy;
}

// They start early enough to hold the whole wavelet, at a time that both the delay and the interval can count to.
Sampling line_times(const Clock& clock, double zero, double duration) {
    const double step = std::lcm(clock.ticks, 1000) * clock.tick;
    const double steps =
        std::min(std::ceil(zero / step - 1e-9), std::floor(1000 * clock.tick * most_segy_count / step));
    return {-steps * step, clock.interval(),
            std::min<std::size_t>(samples_in(duration - zero + steps * step, clock), most_segy_count)};
}

}  // namespace

Texts segy_files(const Texts& channels, const std::string& stem) {
    const ChannelsByField fields = by_field(channels);
    Texts files;
    for (const auto& [field, own] : fields) files.push_back(segy_name(stem, field, fields));
    return files;
}

void write_as_segy(const Gather& gather, const Model& model, const Destination& to, const std::string& stem) {
    const Clock clock = clock_for(gather.interval, gather.rows());
    if (clock.tick != 1e-6)
        to.warning(
            fmt::format("the sample interval in SEG-Y counts {} here, since microseconds would not fit", clock.unit));
    if (std::abs(clock.interval() / gather.interval - 1) > 1e-9) {
        to.warning(fmt::format(
            "SEG-Y is resampled to {}; an output.interval that it can hold would keep the very values of the CSV",
            format_quantity(clock.interval(), Unit::second, 5)));
    }
    const Sampling times{gather.start, clock.interval(),
                         samples_in(static_cast<double>(gather.rows() - 1) * gather.interval, clock)};
    const ChannelsByField fields = by_field(names_of(gather.channels));
    for (const auto& field : fields)
        write_segy(to.folder / segy_name(stem, field.first, fields), segy_of(gather, field, model, clock, times, 0));
}

void write_section(const Ensemble& section, const Scene& scene, const std::filesystem::path& path) {
    const Clock clock = clock_for(section.times.interval, section.times.count);
    const Sampling times{0, clock.interval(), samples_in(section.times.last(), clock)};
    SegyGather segy = heading_of(scene, clock, times);
    segy.is_stacked = true;
    for (std::size_t i = 0; i < section.size(); ++i) {
        segy.receivers.push_back(section.headers[i].receiver);
        for (std::size_t j = 0; j < times.count; ++j)
            segy.values.push_back(section.at(i, std::min(times[j], section.times.last())));
    }
    bin_traces(segy, midpoint_bins(scene));
    write_segy(path, segy);
}

LineWriter::LineWriter(Model first_shot, const Destination& to) : model_(std::move(first_shot)), to_(to) {
    if (is_wanted()) bins_ = midpoint_bins(model_.scene());
    if (bins_.count > std::numeric_limits<std::int32_t>::max())
        throw InputError(processing_of(model_.scene()).origin(key::processing::bin),
                         "this makes more bins than SEG-Y can number");
}

void LineWriter::add(const Gather& gather) {
    if (!is_wanted()) return;
    constexpr std::size_t most_before_the_run = 1000;  // samples
    const double interval = line_interval(model_), duration = model_.scene().duration(),
                 zero = pulse_of(model_.scene()).zero;
    const Clock clock = clock_for(interval, static_cast<std::size_t>(duration / interval) + 1 + most_before_the_run);
    const Model fired_on = model_.with(placed_for_shot(model_.given_scene(), gather.shot), false);
    const ChannelsByField fields = by_field(names_of(gather.channels));
    for (const auto& field : fields) {
        SegyGather segy = segy_of(gather, field, fired_on, clock, line_times(clock, zero, duration), zero);
        bin_traces(segy, bins_);
        writers_.try_emplace(field.first, to_.folder / segy_name("line", field.first, fields)).first->second.add(segy);
    }
}

void LineWriter::commit() {
    for (auto& [field, writer] : writers_) writer.commit();
}

}  // namespace wt
