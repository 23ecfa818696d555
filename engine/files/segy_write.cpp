#include <fmt/format.h>

#include "engine/base/file.hpp"
#include "engine/files/segy.hpp"
#include "engine/files/segy_layout.hpp"

namespace wt {
namespace {

std::string text_header(std::vector<std::string> lines) {
    lines.resize(38);
    lines.insert(lines.end(), {"SEG Y REV1", "END TEXTUAL HEADER"});
    std::string text;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        lines[i].resize(76, ' ');
        text += fmt::format("C{:2} ", i + 1) + lines[i];
    }
    return segy::in_ebcdic(text);
}

segy::Header file_header(const SegyGather& gather) {
    constexpr int ieee_float = 5, as_recorded = 1, stacked = 4, metres = 1;
    segy::Header header{text_header(gather.remarks)};
    header.bytes.resize(segy::headers_size);
    return header
        .set(segy::traces_in_gather,
             std::min<std::size_t>(gather.receivers.size(), gather.is_stacked ? 1 : most_segy_count))
        .set(segy::interval, gather.interval)
        .set(segy::samples, gather.samples)
        .set(segy::format, ieee_float)
        .set(segy::sorting, gather.is_stacked ? stacked : as_recorded)
        .set(segy::measurement_system, metres)
        .set(segy::major_revision, 1)
        .set(segy::fixed_length, 1);
}

// The finest that the standard allows and that fits 32 bits.
int divisor_of(const SegyGather& gather) {
    double furthest = gather.source.length();
    for (const Point place : gather.receivers) furthest = std::max(furthest, place.length());
    int divisor = 10000;
    while (divisor > 1 && furthest * divisor > 2e9) divisor /= 10;
    return divisor;
}

segy::Header trace_header(const SegyGather& gather, int index, std::int64_t number, int divisor) {
    namespace trace = segy::trace;
    using enum segy::CoordinateUnits;
    constexpr int seismic_data = 1;
    const Point to = gather.receivers[index], from = gather.is_stacked ? to : gather.source;
    const SegyGather::Bin bin = gather.bins.empty() ? SegyGather::Bin{} : gather.bins[index];
    const auto scaled = [&](double coordinate) { return std::lround(coordinate * divisor); };
    const double offset = std::copysign(std::hypot(to.x - from.x, to.y - from.y), to.x - from.x);
    return segy::Header{std::string(segy::trace_header_size, '\0')}
        .set(trace::number_in_line, number)
        .set(trace::number_in_file, number)
        .set(trace::cdp, bin.number)
        .set(trace::cdp_x, scaled(bin.x))
        .set(trace::record, gather.shot)
        .set(trace::number_in_record, index + 1)
        .set(trace::kind, seismic_data)
        .set(trace::offset, gather.is_geographic ? 0 : std::lround(offset))
        .set(trace::group_elevation, scaled(-to.z))
        .set(trace::source_depth, scaled(from.z))
        .set(trace::elevation_scalar, -divisor)
        .set(trace::coordinate_scalar, -divisor)
        .set(trace::source_x, scaled(from.x))
        .set(trace::source_y, scaled(from.y))
        .set(trace::group_x, scaled(to.x))
        .set(trace::group_y, scaled(to.y))
        .set(trace::coordinate_units, gather.is_geographic ? decimal_degrees : length)
        .set(trace::delay, gather.delay)
        .set(trace::samples, gather.samples)
        .set(trace::interval, gather.interval);
}

std::string big_endian_bytes(std::span<const float> values) {
    std::string bytes(bytes_of(values));
    for (auto value = bytes.begin(); value != bytes.end(); value += sizeof(float))
        std::reverse(value, value + sizeof(float));
    return bytes;
}

}  // namespace

void SegyWriter::add(const SegyGather& gather) {
    if (traces_ == 0) file_.write(file_header(gather).bytes);
    const int divisor = divisor_of(gather);
    for (int index = 0; index < std::ssize(gather.receivers); ++index) {
        file_.write(trace_header(gather, index, ++traces_, divisor).bytes);
        file_.write(big_endian_bytes(
            std::span(gather.values).subspan(static_cast<std::size_t>(index) * gather.samples, gather.samples)));
    }
}

void write_segy(const std::filesystem::path& path, const SegyGather& gather) {
    SegyWriter writer(path);
    writer.add(gather);
    writer.commit();
}

}  // namespace wt
