#include "engine/files/sac.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <chrono>
#include <cmath>
#include <cstring>
#include <numeric>

#include "engine/base/file.hpp"
#include "engine/files/dates.hpp"
#include "engine/files/text.hpp"

namespace wt {
namespace {
namespace sacfile {

// The words of the header, by the names and the numbers that the SAC manual gives them.
// clang-format off
enum Real : std::size_t {
    delta = 0, depmin = 1, depmax = 2, b = 5, e = 6, o = 7, stdp = 34, evdp = 38, dist = 50, az = 51, baz = 52,
    gcarc = 53, depmen = 56, cmpaz = 57, cmpinc = 58
};
enum Whole : std::size_t {
    nzyear = 70, nzjday, nzhour, nzmin, nzsec, nzmsec, nvhdr, npts = 79, iftype = 85, idep, iztype, leven = 105, lpspol,
    lovrok, lcalda
};
enum Text : std::size_t { kstnm = 110, kevnm = 112, khole = 116, kuser0 = 144, kcmpnm = 150, knetwk = 152, kinst = 156 };
enum Choice : int { itime = 1, iunkn = 5, idisp, ivel, iacc, ib, io = 11 };
// clang-format on

constexpr int unset = -12345;
constexpr std::size_t header_bytes = 632, text_bytes = 8;
// Version 7 repeats 22 numbers after the data, as doubles. The first four are delta, b, e and o.
constexpr std::size_t footer_bytes = 22 * sizeof(double);

template <class T>
T stored_at(std::string_view bytes, std::size_t at, bool is_big_endian) {
    std::array<char, sizeof(T)> own{};
    bytes.copy(own.data(), own.size(), at);
    if (is_big_endian) std::ranges::reverse(own);
    return std::bit_cast<T>(own);
}

class Header {
public:
    // With nothing set.
    Header() {
        for (std::size_t word = 0; word < nzyear; ++word) put(word, float{unset});
        for (std::size_t word = nzyear; word < kstnm; ++word) put(word, unset);
        for (std::size_t word = kstnm; 4 * word < header_bytes; word += 2) set(Text{word}, "-12345");
        set(Text{kevnm + 2}, "");  // that one is twice as long
    }
    explicit Header(std::string_view start) {
        start.copy(bytes_.data(), header_bytes);
        is_big_endian_ = !is_plausible();
    }

    bool is_plausible() const {
        const Header& self = *this;
        return (self[nvhdr] == 6 || self[nvhdr] == 7) && self[npts] >= 0 &&
               (self[iftype] == unset || (self[iftype] >= itime && self[iftype] < 100)) && self[leven] <= 1;
    }
    bool is_big_endian() const { return is_big_endian_; }
    const std::string& bytes() const { return bytes_; }

    int operator[](Whole word) const { return stored_at<int>(bytes_, 4 * word, is_big_endian_); }
    // As the shortest decimal that gives this float, so that an interval of 0.01 does not drift.
    std::optional<double> operator[](Real word) const {
        const auto value = stored_at<float>(bytes_, 4 * word, is_big_endian_);
        return value == unset || !std::isfinite(value) ? std::nullopt : number_in(fmt::format("{}", value));
    }
    std::string operator[](Text word) const {
        const std::string code = code_in(std::string_view(bytes_).substr(4 * word, text_bytes));
        return code == "-12345" ? "" : code;
    }
    SeedId id() const { return {(*this)[knetwk], (*this)[kstnm], (*this)[khole], (*this)[kcmpnm]}; }

    void set(Whole word, std::int64_t value) { put(word, static_cast<int>(value)); }
    void set(Real word, std::optional<double> value) { put(word, narrowed(value.value_or(unset))); }
    void set(Text word, std::string text) {
        text.resize(text_bytes, ' ');
        bytes_.replace(4 * word, text_bytes, text);
    }

private:
    void put(std::size_t word, auto value) { std::memcpy(&bytes_[4 * word], &value, sizeof value); }

    std::string bytes_ = std::string(header_bytes, '\0');
    bool is_big_endian_ = false;
};

// A file without a date counts from 1970.
Microseconds reference_of(const Header& header) {
    const int year = header[nzyear] >= 0 && header[nzyear] < 100 ? 1900 + header[nzyear] : header[nzyear];
    const std::optional<double> first_day = instant_of(year, 1, 1, header[nzhour], header[nzmin], header[nzsec]);
    if (!first_day || header[nzjday] < 1 || header[nzjday] > 366) return 0;
    return 1000 * (1000 * (std::llround(*first_day) + 86400LL * (header[nzjday] - 1)) + std::max(header[nzmsec], 0));
}

void set_reference(Header& header, Microseconds reference) {
    namespace chrono = std::chrono;
    const chrono::sys_time<chrono::microseconds> instant{chrono::microseconds(reference)};
    const auto midnight = chrono::floor<chrono::days>(instant);
    const chrono::year year = chrono::year_month_day(midnight).year();
    const chrono::hh_mm_ss time(instant - midnight);
    header.set(nzyear, static_cast<int>(year));
    header.set(nzjday, (midnight - chrono::sys_days(year / 1 / 1)).count() + 1);
    header.set(nzhour, time.hours().count());
    header.set(nzmin, time.minutes().count());
    header.set(nzsec, time.seconds().count());
    header.set(nzmsec, time.subseconds().count() / 1000);
}

void read_footer(std::string_view footer, bool is_big_endian, Waveform& waveform) {
    const auto number = [&](std::size_t index) { return stored_at<double>(footer, 8 * index, is_big_endian); };
    waveform.segments.front().interval = number(0);
    waveform.segments.front().start = number(1);
    if (waveform.origin) waveform.origin = number(3);
}

void check_times(const Input& file, const Waveform& waveform) {
    constexpr double longest = 1e11;  // seconds, which still fit a date
    const Waveform::Segment& samples = waveform.segments.front();
    if (!(samples.interval > 1e-18 && samples.interval < longest))
        file.fail("is damaged: its sample interval, delta, is no time above 0");
    for (const double time : {samples.start, samples.end(), waveform.origin.value_or(0)}) {
        if (!(std::abs(time) < longest)) file.fail("is damaged: its times lie thousands of years from its date");
    }
}

void set_samples(Header& header, const Waveform::Segment& samples) {
    const auto count = static_cast<double>(samples.values.size());
    const auto [low, high] = std::ranges::minmax(samples.values);
    header.set(npts, std::ssize(samples.values));
    header.set(delta, samples.interval);
    header.set(b, samples.start);
    header.set(e, samples.end() - samples.interval);
    header.set(depmin, low);
    header.set(depmax, high);
    header.set(depmen, std::accumulate(samples.values.begin(), samples.values.end(), 0.0) / count);
}

}  // namespace sacfile
}  // namespace

bool is_sac(std::string_view start) {
    return start.size() >= sacfile::header_bytes && sacfile::Header(start).is_plausible();
}

std::optional<SeedId> id_of_sac(const Input& file) {
    const std::string start = file.start(sacfile::header_bytes);
    return is_sac(start) ? std::optional(sacfile::Header(start).id()) : std::nullopt;
}

Waveform read_sac(const Input& file) {
    const std::string start = file.start(sacfile::header_bytes);
    if (start.size() < sacfile::header_bytes)
        file.fail(fmt::format("is cut short: a SAC header alone takes {} bytes", sacfile::header_bytes));
    if (!is_sac(start)) file.fail("has no header of binary SAC; if it is SAC as text, save it as binary");
    const sacfile::Header header(start);
    if ((header[sacfile::iftype] != sacfile::itime && header[sacfile::iftype] != sacfile::unset) ||
        header[sacfile::leven] == 0)
        file.fail("is a SAC file of a spectrum or of unevenly spaced points, and not a seismogram");
    if (header[sacfile::npts] == 0) file.fail("has no samples");
    if (header[sacfile::npts] > most_waveform_samples)
        file.fail(fmt::format("claims {} samples; the limit is {:.0f}, so cut it to the time that is wanted",
                              header[sacfile::npts], most_waveform_samples));

    const std::size_t count = header[sacfile::npts];
    Input::Stream data = file.stream(sacfile::header_bytes);
    const bool has_footer = header[sacfile::nvhdr] == 7 && data.left == sizeof(float) * count + sacfile::footer_bytes;
    if (has_footer) data.left -= sacfile::footer_bytes;
    Waveform waveform{.id = header.id(),
                      .reference = sacfile::reference_of(header),
                      .origin = header[sacfile::o],
                      .azimuth = header[sacfile::cmpaz],
                      .incidence = header[sacfile::cmpinc],
                      .back_azimuth = header[sacfile::baz]};
    waveform.segments.push_back({header[sacfile::b].value_or(0), header[sacfile::delta].value_or(0),
                                 file.values(data, count, {.is_big_endian = header.is_big_endian()})});
    if (has_footer) {
        sacfile::read_footer(file.stream(file.size() - sacfile::footer_bytes).take(sacfile::footer_bytes),
                             header.is_big_endian(), waveform);
    }
    if (header[sacfile::idep] >= sacfile::idisp && header[sacfile::idep] <= sacfile::iacc)
        waveform.measure = Waveform::Measure{header[sacfile::idep] - sacfile::idisp};
    sacfile::check_times(file, waveform);
    return waveform;
}

void write_sac(const std::filesystem::path& path, const Waveform& waveform, const SacSetting& setting) {
    const Waveform::Segment& samples = waveform.segments.front();
    const auto in_km = [](std::optional<double> metres) { return metres ? std::optional(*metres / 1000) : metres; };
    sacfile::Header header;
    header.set(sacfile::nvhdr, 6);
    header.set(sacfile::iftype, sacfile::itime);
    for (const sacfile::Whole flag_word : {sacfile::leven, sacfile::lpspol, sacfile::lovrok}) header.set(flag_word, 1);
    header.set(sacfile::lcalda, 0);  // there are no latitudes to work the distances out from
    sacfile::set_samples(header, samples);
    sacfile::set_reference(header, waveform.reference);
    header.set(sacfile::o, waveform.origin);
    header.set(sacfile::iztype, waveform.origin == 0.0 ? sacfile::io
                                : samples.start == 0   ? sacfile::ib
                                                       : sacfile::iunkn);
    header.set(sacfile::idep, waveform.measure ? sacfile::idisp + static_cast<int>(*waveform.measure) : sacfile::iunkn);
    header.set(sacfile::cmpaz, waveform.azimuth);
    header.set(sacfile::cmpinc, waveform.incidence);
    header.set(sacfile::dist, in_km(setting.distance));
    header.set(sacfile::gcarc, setting.arc);
    header.set(sacfile::az, setting.azimuth);
    header.set(sacfile::baz, waveform.back_azimuth);
    header.set(sacfile::evdp, in_km(setting.source_depth));
    header.set(sacfile::stdp, setting.station_depth);
    header.set(sacfile::knetwk, waveform.id.network);
    header.set(sacfile::kstnm, waveform.id.station);
    header.set(sacfile::khole, waveform.id.location);
    header.set(sacfile::kcmpnm, waveform.id.channel);
    header.set(sacfile::kinst, "wavetank");
    header.set(sacfile::kuser0, setting.unit);

    OutputFile file(path);
    file.write(header.bytes());
    file.write(bytes_of(samples.values));
    file.commit();
}

}  // namespace wt
