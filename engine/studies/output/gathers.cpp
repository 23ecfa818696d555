#include "engine/studies/output/gathers.hpp"

#include <fmt/format.h>

#include "engine/base/file.hpp"
#include "engine/files/npy.hpp"
#include "engine/files/segy.hpp"
#include "engine/files/wav.hpp"
#include "engine/model/physics.hpp"

namespace wt {
namespace {

void write_as_npy(const Gather& gather, const std::filesystem::path& path) {
    OutputFile file(path);
    file.write(npy_header({static_cast<int>(gather.rows()), static_cast<int>(gather.channels.size()) + 1}));
    for (std::size_t row = 0; row < gather.rows(); ++row) {
        const auto time = static_cast<float>(gather.start + static_cast<double>(row) * gather.interval);
        file.write(bytes_of({&time, 1}));
        file.write(bytes_of(std::span(gather.values).subspan(row * gather.channels.size(), gather.channels.size())));
    }
    file.commit();
}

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

// Between rows, by a polynomial through six of them.
float value_at(const Gather& gather, std::size_t channel, double row) {
    const auto rows = static_cast<int>(gather.rows());
    const auto at = [&](int index) { return gather.values[index * gather.channels.size() + channel]; };
    if (std::abs(row - std::round(row)) < 1e-6) return at(static_cast<int>(std::lround(row)));
    const int width = std::min(rows, 6), first = std::clamp(static_cast<int>(row) - 2, 0, rows - width);
    double sum = 0;
    for (int i = 0; i < width; ++i) sum += at(first + i) * lagrange(row - (first + i), i, width);
    return static_cast<float>(sum);
}

SegyGather heading_of(const Gather& gather, const Model& model, const Clock& clock) {
    const Scene& scene = model.scene();
    const Points source = scene.sources().empty() ? Points{} : places_of(scene.sources().front());
    const double delay = std::round(gather.start / (1000 * clock.tick));
    return {.remarks = {fmt::format("Synthetic traces from wavetank, {}: {}", scene.physics().traits().name,
                                    scene.top()[key::top::title]),
                        fmt::format("The sample interval counts {}. The first sample is at {:.9g} s.", clock.unit,
                                    gather.start),
                        "Source: bytes 73, 77, depth 49. Receiver: bytes 81, 85, elevation 41."},
            .shot = gather.shot + 1,
            .interval = clock.ticks,
            .samples = 1 + static_cast<int>(
                               static_cast<double>(gather.rows() - 1) * gather.interval / clock.interval() + 1e-7),
            .delay = delay <= most_segy_count ? static_cast<int>(delay) : 0,
            .is_geographic = model.grid().is_geographic(),
            .source = source.empty() ? Point{} : between(source.front(), source.back(), 0.5)};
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

void write_as_segy(const Gather& gather, const Model& model, const Destination& to, const std::string& stem) {
    const Clock clock = clock_for(gather.interval, gather.rows());
    const double stride = clock.interval() / gather.interval;
    if (clock.tick != 1e-6)
        to.warning(
            fmt::format("the sample interval in SEG-Y counts {} here, since microseconds would not fit", clock.unit));
    if (std::abs(stride - 1) > 1e-9) {
        to.warning(fmt::format(
            "SEG-Y is resampled to {}; an output.interval that it can hold would keep the very values of the CSV",
            format_quantity(clock.interval(), Unit::second, 5)));
    }
    const ChannelsByField fields = by_field(names_of(gather.channels));
    for (const auto& [field, channels] : fields) {
        SegyGather segy = heading_of(gather, model, clock);
        const auto placed = [&](Point place) { return segy.is_geographic ? Point::xyz(place.x, place.z, 0) : place; };
        segy.source = placed(segy.source);
        segy.remarks.push_back(
            fmt::format("The field is {}, in SI units. Traces are in the order of the CSV file.", field));
        for (const std::size_t channel : channels) {
            segy.receivers.push_back(placed(gather.channels[channel].at));
            for (int i = 0; i < segy.samples; ++i) segy.values.push_back(value_at(gather, channel, i * stride));
        }
        write_segy(to.folder / segy_name(stem, field, fields), segy);
    }
}

// A receiver's name may hold anything, and must not lead out of the folder.
std::string wav_name(const std::string& channel) {
    std::string name;
    for (const char letter : channel.substr(0, channel.rfind('.'))) {
        const bool is_plain = letter != '/' && letter != '%' && static_cast<unsigned char>(letter) >= ' ';
        name += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", letter);
    }
    return name + ".wav";
}

// All at one gain, so that their loudness can be compared.
void write_as_wav(const Gather& gather, const Model& model, const Destination& to) {
    const int rate = wav_rate(model);
    const double stride = 1 / (rate * gather.interval);
    float peak = 0;
    for (const float value : gather.values) peak = std::max(peak, std::abs(value));
    std::vector<float> samples(1 + static_cast<std::size_t>(static_cast<double>(gather.rows() - 1) / stride));
    for (std::size_t channel = 0; channel < gather.channels.size(); ++channel) {
        for (std::size_t i = 0; i < samples.size() && peak > 0; ++i)
            samples[i] =
                std::clamp(0.9F * value_at(gather, channel, static_cast<double>(i) * stride) / peak, -1.0F, 1.0F);
        write_wav(to.folder / wav_name(gather.channels[channel].name), samples, rate);
    }
}

}  // namespace

int wav_rate(const Model& model) {
    constexpr int usual = 48'000, highest = 1024 * usual;
    constexpr double most_samples = 5e8;
    double needed = 0;
    for (const Record& source : model.scene().sources())
        needed = std::max(
            needed,
            2.2 * model.physics().acquisition().bandwidth(model, source, background_speed(model.scene())).highest);
    int rate = usual;
    while (rate < needed && rate < highest) rate *= 2;
    const double samples = rate * model.scene().duration();
    if (rate >= needed && samples >= 1 && samples <= most_samples) return rate;
    throw InputError(model.scene().table("output").origin(key::output::formats),
                     fmt::format("a WAV file cannot hold {} of waves up to {}; it is for sound",
                                 format_quantity(model.scene().duration(), Unit::second),
                                 format_quantity(needed / 2.2, Unit::hertz, 3)));
}

void write_gather(const Gather& gather, const Model& model, const Destination& to, const std::string& stem) {
    if (gather.rows() == 0) return;
    if (to.wants("npy")) write_as_npy(gather, to.file(stem, ".npy"));
    if (to.wants("segy")) write_as_segy(gather, model, to, stem);
    if (to.wants("wav")) write_as_wav(gather, model, to);
}

Texts gather_files(const Texts& channels, const Destination& to, const std::string& stem) {
    Texts files{stem + ".csv"};
    if (to.wants("npy") && !channels.empty()) files.push_back(stem + ".npy");
    if (to.wants("wav")) std::ranges::transform(channels, std::back_inserter(files), wav_name);
    const ChannelsByField fields = to.wants("segy") ? by_field(channels) : ChannelsByField{};
    for (const auto& [field, own] : fields) files.push_back(segy_name(stem, field, fields));
    return files;
}

Texts names_of(const std::vector<Channel>& channels) {
    Texts names(channels.size());
    std::ranges::transform(channels, names.begin(), &Channel::name);
    return names;
}

std::string gather_stem(int shot) { return fmt::format("gathers/shot-{:04}", shot + 1); }

}  // namespace wt
