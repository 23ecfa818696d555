#include <fmt/format.h>

#include <fstream>
#include <map>
#include <numeric>

#include "engine/files/segy.hpp"
#include "engine/files/segy_geometry.hpp"

namespace wt {
namespace {

constexpr int ibm_float = 1, last_segy_format = 16;

// Where the traces are, and how they are stored.
struct TraceLayout {
    std::size_t first = 0, end = 0;  // in bytes
    std::size_t header_bytes = segy::trace_header_size, length = 0;
    Encoding encoding;
    bool is_ibm = false;

    std::size_t each() const { return header_bytes + length * encoding.bytes; }
    bool fits() const { return length > 0 && end > first && (end - first) % each() == 0; }
    std::string sample_type() const {
        if (encoding.kind == Encoding::Kind::real && encoding.bytes == 4) return is_ibm ? "IBM float" : "IEEE float";
        return Encoding{encoding.kind, encoding.bytes}.name();
    }
};

// The fraction may start with zeros, as some recorders write it.
float from_ibm(const char* stored, bool is_big_endian) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, stored, sizeof bits);
    if (is_big_endian) bits = __builtin_bswap32(bits);
    const double size = std::ldexp(bits & 0xFFFFFFU, 4 * (static_cast<int>(bits >> 24 & 0x7FU) - 64) - 24);
    return narrowed(bits >> 31 == 0 ? size : -size);
}

// Recorded traces swing about zero, as no property of the ground does.
bool swings_about_zero(const Samples& traces) {
    double net = 0, gross = 0;
    for (auto trace = traces.values.begin(); trace != traces.values.end(); trace += traces.fast.count) {
        net += std::abs(std::accumulate(trace, trace + traces.fast.count, 0.0));
        gross += std::accumulate(trace, trace + traces.fast.count, 0.0,
                                 [](double sum, float value) { return sum + std::abs(value); });
    }
    return net < 0.2 * gross;
}

class TraceFile {
public:
    explicit TraceFile(const Input& file) : file_(file), in_(file.path, std::ios::binary) {}

    // Zeros, where the file ends first.
    std::string bytes_at(std::size_t offset, std::size_t count) {
        std::string bytes(count, '\0');
        in_.clear();
        in_.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes));
        return bytes;
    }

    segy::Header first_header(const TraceLayout& layout) {
        return {bytes_at(layout.first, segy::trace_header_size), layout.encoding.is_big_endian};
    }

    Samples read(const TraceLayout& layout, TraceGeometry geometry, const std::string& unit) {
        const Encoding& encoding = layout.encoding;
        const std::size_t traces = count_traces(layout);
        Samples samples{fmt::format("{}-endian {}", encoding.is_big_endian ? "big" : "little", layout.sample_type())};
        samples.values.reserve(file_.count({static_cast<double>(traces), static_cast<double>(layout.length)}));
        for (std::size_t i = 0; i < traces; ++i) {
            const segy::Header trace{bytes_at(layout.first + i * layout.each(), layout.each()), encoding.is_big_endian};
            if (!in_) file_.fail(fmt::format("cannot be read at trace {}", i));
            geometry.add(trace);
            for (std::size_t at = layout.header_bytes; at < trace.bytes.size(); at += encoding.bytes) {
                const char* stored = &trace.bytes[at];
                samples.values.push_back(layout.is_ibm ? from_ibm(stored, encoding.is_big_endian)
                                                       : encoding.decode(stored));
            }
        }
        samples.fast = {static_cast<int>(layout.length), 0, 0, unit};
        samples.slow = geometry.side(unit);
        samples.is_gather = geometry.is_shot() || swings_about_zero(samples);
        return samples;
    }

private:
    std::size_t count_traces(const TraceLayout& layout) const {
        if (layout.end < segy::trace_header_size || layout.end - segy::trace_header_size < layout.first)
            file_.fail("is cut short: it ends before its first trace");
        if (layout.length == 0) file_.fail("gives its traces no samples");
        const std::size_t body = layout.end - layout.first, traces = body / layout.each();
        if (layout.fits()) return traces;
        file_.fail(
            fmt::format("is cut short, or its traces differ in length: {} bytes are left after {} traces of {} samples",
                        body % layout.each(), traces, layout.length));
    }

    const Input& file_;
    std::ifstream in_;
};

// Only one byte of a format code is ever set, which gives the byte order away.
segy::Header file_header_in(std::string_view start) {
    return {std::string(start.substr(0, segy::headers_size)), start[segy::format.byte] != 0};
}

Encoding encoding_of(const segy::Header& header, const Input& file) {
    using enum Encoding::Kind;
    const std::map<int, Encoding> known{{ibm_float, {real, 4}}, {2, {integer, 4}},  {3, {integer, 2}},
                                        {5, {real, 4}},         {6, {real, 8}},     {8, {integer, 1}},
                                        {9, {integer, 8}},      {10, {natural, 4}}, {11, {natural, 2}},
                                        {12, {natural, 8}},     {16, {natural, 1}}};
    const auto found = known.find(header[segy::format]);
    if (found == known.end())
        file.fail(fmt::format("has the SEG-Y sample format {}, which is not read; convert it to format 5, IEEE floats",
                              header[segy::format]));
    return {found->second.kind, found->second.bytes, header.is_big_endian};
}

// Some little-endian writers swap the two bytes of the revision, as if they were one number.
bool is_revision_2(const segy::Header& header) {
    return header[segy::major_revision] == 2 ||
           (!header.is_big_endian && header[segy::major_revision] < 2 && header[segy::minor_revision] == 2);
}

// A count of -1 means that they run on to a closing stanza.
std::size_t count_extended_headers(const segy::Header& header, TraceFile& traces, const Input& file) {
    if (header[segy::extended_headers] != -1) return std::max<int>(header[segy::extended_headers], 0);
    const std::string last = "SEG: EndText";
    for (std::size_t count = 1; count <= INT16_MAX && (count + 1) * segy::text_size <= file.size(); ++count) {
        const std::string text = traces.bytes_at(segy::headers_size + (count - 1) * segy::text_size, segy::text_size);
        if (text.find(last) != std::string::npos || text.find(segy::in_ebcdic(last)) != std::string::npos) return count;
    }
    return 0;
}

void apply_revision_2(const segy::Header& header, TraceLayout& layout) {
    const int extra = header[segy::minor_revision] == 1 ? header[segy::extra_trace_headers_since_2_1]
                                                        : header[segy::extra_trace_headers];
    layout.header_bytes += segy::trace_header_size * std::max(extra, 0);
    layout.end -= std::min(layout.end, segy::text_size * std::max(header[segy::trailers], 0));
    if (header[segy::first_trace] >= segy::headers_size) layout.first = header[segy::first_trace];
    if (header[segy::extended_samples] > 0) layout.length = header[segy::extended_samples];
}

TraceLayout layout_of(const segy::Header& header, TraceFile& traces, const Input& file) {
    const auto after = [&](std::size_t extended_headers) {
        TraceLayout layout{.first = segy::headers_size + extended_headers * segy::text_size,
                           .end = file.size(),
                           .length = header[segy::samples],
                           .encoding = encoding_of(header, file),
                           .is_ibm = header[segy::format] == ibm_float};
        if (is_revision_2(header)) apply_revision_2(header, layout);
        // Trace headers often have a stale length, so they are asked only if the binary header has none.
        if (layout.length == 0) layout.length = traces.first_header(layout)[segy::trace::samples];
        return layout;
    };
    const TraceLayout stated = after(count_extended_headers(header, traces, file));
    // In revision 0 the count's bytes are unassigned, so it is believed only if the traces then fill the file.
    const bool has_revision = header[segy::major_revision] != 0 || header[segy::minor_revision] != 0;
    return stated.fits() || has_revision ? stated : after(0);
}

// Some write whole metres there, and no model has samples a few centimetres apart.
double depth_step_of(double interval) { return interval < 200 ? interval : interval / 1000; }

// Nothing says its byte order, but only the right one makes a length that the file is a multiple of.
TraceLayout seismic_unix_layout(const Input& file) {
    TraceFile traces(file);
    const auto in_order = [&](bool is_big_endian) {
        TraceLayout layout{.end = file.size(), .encoding = {.is_big_endian = is_big_endian}};
        layout.length = traces.first_header(layout)[segy::trace::samples];
        return layout;
    };
    // A length such as 257 reads the same both ways; then the wrong order shows in samples that are huge or tiny.
    const auto oddness = [&](const TraceLayout& layout) {
        const std::string bytes = traces.bytes_at(layout.header_bytes, layout.length * sizeof(float));
        double sum = 0;
        for (std::size_t at = 0; at < bytes.size(); at += sizeof(float)) {
            const float value = layout.encoding.decode(&bytes[at]);
            sum += std::isnormal(value) ? std::abs(std::ilogb(value)) : value == 0 ? 0 : 128;
        }
        return sum / static_cast<double>(layout.length);
    };
    const TraceLayout little = in_order(false), big = in_order(true);
    if (little.fits() && big.fits()) return oddness(big) < oddness(little) ? big : little;
    return little.fits() || (!big.fits() && little.length <= big.length) ? little : big;
}

}  // namespace

bool is_segy(const Input& file, std::string_view start) {
    if (file.extension() == ".sgy" || file.extension() == ".segy") return true;
    if (start.size() < segy::headers_size) return false;
    const int format = file_header_in(start)[segy::format];
    // A text header is letters and spaces, in ASCII or EBCDIC, or else blank.
    const std::string_view text = start.substr(0, segy::text_size);
    const auto blanks = std::ranges::count(text, ' ') + std::ranges::count(text, '\x40');
    const bool has_text = blanks > std::ssize(text) / 3 && std::ranges::count(text.substr(0, 81), '\0') == 0;
    const bool is_blank = std::ranges::count(text, '\0') > std::ssize(text) * 3 / 4;
    return format > 0 && format <= last_segy_format && (has_text || is_blank);
}

bool is_seismic_unix(const Input& file, std::string_view start) {
    if (file.extension() == ".su") return true;
    // Most of a trace header is unused, and the second repeats the length and the interval of the first.
    if (std::ranges::count(start.substr(0, segy::trace_header_size), '\0') < 120) return false;
    const TraceLayout layout = seismic_unix_layout(file);
    if (!layout.fits() || layout.end == layout.each()) return false;
    TraceFile traces(file);
    const std::size_t at = segy::trace::samples.byte - 1;
    return traces.bytes_at(at, 4) == traces.bytes_at(layout.each() + at, 4) &&
           traces.first_header(layout)[segy::trace::interval] > 0;
}

Samples read_segy(const Input& file) {
    constexpr int feet = 2;
    const std::string start = file.start(segy::headers_size);
    if (start.size() < segy::headers_size) file.fail("is cut short within its SEG-Y headers");
    const segy::Header header = file_header_in(start);
    TraceFile traces(file);
    const TraceLayout layout = layout_of(header, traces, file);
    Samples samples = traces.read(layout, TraceGeometry(true), header[segy::measurement_system] == feet ? "ft" : "");
    samples.format.insert(0, "SEG-Y, ");
    double interval = header[segy::interval];
    if (interval == 0) interval = traces.first_header(layout)[segy::trace::interval];
    if (is_revision_2(header) && header[segy::extended_interval] > 0) interval = header[segy::extended_interval];
    samples.fast.step = depth_step_of(interval);
    return samples;
}

Samples read_seismic_unix(const Input& file) {
    const TraceLayout layout = seismic_unix_layout(file);
    TraceFile traces(file);
    Samples samples = traces.read(layout, TraceGeometry(false), "");
    samples.format.insert(0, "Seismic Unix, ");
    const segy::Header first = traces.first_header(layout);
    const auto is_step = [](float step) { return std::isnormal(step) && step > 0; };
    samples.fast.step =
        is_step(first[segy::trace::d1]) ? first[segy::trace::d1] : depth_step_of(first[segy::trace::interval]);
    if (is_step(first[segy::trace::d2])) samples.slow = {samples.slow.count, 0, first[segy::trace::d2]};
    return samples;
}

}  // namespace wt
