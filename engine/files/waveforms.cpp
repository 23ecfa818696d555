#include "engine/files/waveforms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "engine/files/mseed.hpp"
#include "engine/files/sac.hpp"

namespace wt {
namespace {

// The names that a file would have if it held another component.
std::vector<std::filesystem::path> names_of_other_components(const std::filesystem::path& path, char component) {
    const std::string name = path.filename();
    std::vector<std::filesystem::path> names;
    for (std::size_t at = 0; at < name.size(); ++at) {
        if (std::toupper(static_cast<unsigned char>(name[at])) != component) continue;
        for (const char letter : std::string_view(name[at] == component ? "ZNERT12" : "znert12")) {
            if (letter != name[at]) names.push_back(path.parent_path() / std::string(name).replace(at, 1, 1, letter));
        }
    }
    return names;
}

}  // namespace

Microseconds Waveform::date_of(double time) const { return reference + std::llround(1e6 * time); }

double Waveform::end() const {
    double last = segments.front().end();
    for (const Segment& segment : segments) last = std::max(last, segment.end());
    return last;
}

std::optional<FileFormat> waveform_format(const Input& file, std::string_view start) {
    if (is_mseed(start)) return FileFormat::mseed;
    const std::string extension = file.extension();
    if (is_sac(start) || extension == ".sac") return FileFormat::sac;
    if (extension == ".mseed" || extension == ".miniseed" || extension == ".msd") return FileFormat::mseed;
    return std::nullopt;
}

bool holds_waveforms(const Input& file) {
    constexpr std::size_t telling = 1024;
    return waveform_format(file, file.start(telling)).has_value();
}

std::vector<Waveform> read_waveforms(const Input& file) {
    return format_of(file) == FileFormat::sac ? std::vector{read_sac(file)} : read_mseed(file);
}

std::vector<Waveform> read_all_components(const Input& file) {
    std::vector<Waveform> all = read_waveforms(file);
    if (format_of(file) != FileFormat::sac) return all;
    const SeedId named = all.front().id;
    for (const std::filesystem::path& path : names_of_other_components(file.path, named.component())) {
        if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) continue;
        const Input beside{path, file.origin};
        const std::optional<SeedId> id = id_of_sac(beside);
        const auto has_it = [&](const Waveform& own) { return own.id.channel == id->channel; };
        if (id && id->sensor() == named.sensor() && std::ranges::none_of(all, has_it)) all.push_back(read_sac(beside));
    }
    return all;
}

std::string code_in(std::string_view stored) {
    std::string code;
    for (const char byte : stored.substr(0, stored.find('\0'))) {
        if (byte != ' ') code += byte > ' ' && byte <= '~' ? static_cast<char>(std::toupper(byte)) : '?';
    }
    return code;
}

std::string format_date(Microseconds date) {
    namespace chrono = std::chrono;
    const chrono::sys_time<chrono::microseconds> instant{chrono::microseconds(date)};
    const auto midnight = chrono::floor<chrono::days>(instant);
    const chrono::year_month_day day(midnight);
    const chrono::hh_mm_ss time(instant - midnight);
    return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:06}Z", static_cast<int>(day.year()),
                       static_cast<unsigned>(day.month()), static_cast<unsigned>(day.day()), time.hours().count(),
                       time.minutes().count(), time.seconds().count(), time.subseconds().count());
}

}  // namespace wt
