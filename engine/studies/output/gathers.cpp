#include "engine/studies/output/gathers.hpp"

#include <fmt/format.h>

#include "engine/base/file.hpp"
#include "engine/files/csv.hpp"
#include "engine/files/npy.hpp"
#include "engine/files/wav.hpp"
#include "engine/model/physics.hpp"
#include "engine/studies/output/segy_output.hpp"
#include "engine/studies/output/seismogram_output.hpp"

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

    float peak = 0;
    for (const float value : gather.values) peak = std::max(peak, std::abs(value));
    const Rows rows = rows_of(gather);
    const Sampling times{gather.start, 1.0 / rate,
                         1 + static_cast<std::size_t>((rows.times.last() - gather.start) * rate)};
    for (std::size_t channel = 0; channel < gather.channels.size(); ++channel) {
        std::vector<float> samples = resampled(rows, {&channel, 1}, times);
        for (float& sample : samples) sample = peak > 0 ? std::clamp(0.9F * sample / peak, -1.0F, 1.0F) : 0;
        write_wav(to.folder / wav_name(gather.channels[channel].name), samples, rate);
    }
}

}  // namespace

int wav_rate(const Model& model) {
    constexpr int usual = 48'000, highest = 1024 * usual;
    constexpr double most_samples = 5e8;
    const double needed = 2.2 * highest_frequency(model);
    int rate = usual;
    while (rate < needed && rate < highest) rate *= 2;
    const double samples = rate * model.scene().duration();
    if (rate >= needed && samples >= 1 && samples <= most_samples) return rate;
    throw InputError(model.scene().table("output").origin(key::output::formats),
                     fmt::format("a WAV file cannot hold {} of waves up to {}; it is for sound",
                                 format_quantity(model.scene().duration(), Unit::second),
                                 format_quantity(needed / 2.2, Unit::hertz, 3)));
}

void write_as_csv(const Gather& gather, const std::filesystem::path& path) {
    TraceCsv csv(path, names_of(gather.channels));
    const std::size_t width = gather.channels.size();
    for (std::size_t row = 0; row < gather.rows(); ++row)
        csv.write_row(gather.start + static_cast<double>(row) * gather.interval,
                      std::span(gather.values).subspan(row * width, width));
    csv.commit();
}

void write_gather(const Gather& gather, const Model& model, const Destination& to, const std::string& stem) {
    if (gather.rows() == 0) return;
    if (to.wants("npy")) write_as_npy(gather, to.file(stem, ".npy"));
    if (to.wants("segy")) write_as_segy(gather, model, to, stem);
    if (to.wants("wav")) write_as_wav(gather, model, to);
    write_seismograms(gather, model, to, stem);
}

Texts gather_files(const Texts& channels, const Destination& to, const std::string& stem) {
    Texts files{stem + ".csv"};
    if (to.wants("npy") && !channels.empty()) files.push_back(stem + ".npy");
    if (to.wants("wav")) std::ranges::transform(channels, std::back_inserter(files), wav_name);
    if (to.wants("segy")) add_files(files, segy_files(channels, stem));
    add_files(files, seismogram_files(channels, to, stem));
    return files;
}

Rows rows_of(const Gather& gather) {
    return {{gather.start, gather.interval, gather.rows()}, [&gather](std::size_t row) {
                return std::span(gather.values).subspan(row * gather.channels.size(), gather.channels.size());
            }};
}

Texts names_of(const std::vector<Channel>& channels) {
    Texts names(channels.size());
    std::ranges::transform(channels, names.begin(), &Channel::name);
    return names;
}

std::string gather_stem(int shot) { return fmt::format("gathers/shot-{:04}", shot + 1); }

}  // namespace wt
