#include "engine/files/segy.hpp"

#include <map>

#include <algorithm>

#include <fmt/format.h>
#include <segyio/segy.h>

#include <cstring>

#include "engine/files/file.hpp"

namespace wt {
namespace {

using Handle = std::unique_ptr<segy_file, int (*)(segy_file*)>;
using TraceHeader = std::array<char, SEGY_TRACE_HEADER_SIZE>;
using BinaryHeader = std::array<char, SEGY_BINARY_HEADER_SIZE>;

constexpr std::size_t headers_size = SEGY_TEXT_HEADER_SIZE + SEGY_BINARY_HEADER_SIZE;
constexpr int last_format = 16;

// Only one byte of a format code is ever set, which gives the byte order away.
std::pair<int, int> format_bytes_of(std::string_view start) {
    return {static_cast<unsigned char>(start[SEGY_BIN_FORMAT - 1]), static_cast<unsigned char>(start[SEGY_BIN_FORMAT])};
}

std::int32_t field(const TraceHeader& header, int which) {
    std::int32_t value = 0;
    segy_get_field(header.data(), which, &value);
    return value;
}

std::int32_t field(const BinaryHeader& header, int which) {
    std::int32_t value = 0;
    segy_get_bfield(header.data(), which, &value);
    return value;
}

// segyio 1.8 misreads those whose fraction starts with zeros, which some recorders write.
float from_ibm(const unsigned char* bytes) {
    const double fraction = bytes[1] << 16 | bytes[2] << 8 | bytes[3];
    return narrowed(std::ldexp(bytes[0] < 128 ? fraction : -fraction, 4 * (bytes[0] % 128 - 64) - 24));
}

template <class T>
void widen(const unsigned char* bytes, std::span<float> values) {
    for (float& value : values) {
        T stored{};
        std::memcpy(&stored, std::exchange(bytes, bytes + sizeof stored), sizeof stored);
        value = static_cast<float>(stored);
    }
}

class SegyReader {
public:
    explicit SegyReader(const Input& file) : file_(file), handle_(segy_open(file.path.c_str(), "rb"), segy_close) {
        const std::string start = file.start(headers_size);
        if (start.size() < headers_size || !handle_) file.fail("is cut short within its SEG-Y headers");
        const auto [high, low] = format_bytes_of(start);
        is_little_endian_ = low == 0;
        format_ = is_little_endian_ ? high : high << 8 | low;
        if (!names().contains(format_))
            file.fail(fmt::format("has the SEG-Y sample format {}; formats 1, 2, 3, 5 and 8 are read", format_));
        segy_set_format(handle_.get(), format_ | (is_little_endian_ ? SEGY_LSB : SEGY_MSB));
        segy_binheader(handle_.get(), binary_.data());
        lay_out();
    }

    Samples read() const {
        Samples samples{fmt::format("SEG-Y, {}-endian {}", is_little_endian_ ? "little" : "big", names().at(format_)),
                        std::vector<float>(file_.count({static_cast<double>(traces_), static_cast<double>(length_)}))};
        std::vector<unsigned char> bytes(trace_bytes_);
        for (int trace = 0; trace < static_cast<int>(traces_); ++trace) {
            if (segy_readtrace(handle_.get(), trace, bytes.data(), first_, trace_bytes_) != SEGY_OK)
                file_.fail(fmt::format("cannot be read at trace {}", trace));
            decode(bytes, std::span(samples.values).subspan(static_cast<std::size_t>(trace) * length_, length_));
        }
        const std::string unit = field(binary_, SEGY_BIN_MEASUREMENT_SYSTEM) == 2 ? "ft" : "";
        const int given = field(binary_, SEGY_BIN_INTERVAL) & 0xFFFF,
                  interval = given > 0 ? given : field(header(0), SEGY_TR_SAMPLE_INTER) & 0xFFFF;
        // Some write whole metres there, and no model has samples a few centimetres apart.
        samples.fast = {length_, 0, interval * (interval < 200 ? 1 : 1e-3), unit};
        samples.slow = {static_cast<int>(traces_), 0, trace_spacing(), unit};
        return samples;
    }

private:
    static const std::map<int, std::string_view>& names() {
        static const std::map<int, std::string_view> known{
            {1, "IBM float"}, {2, "int32"}, {3, "int16"}, {5, "IEEE float"}, {8, "int8"}};
        return known;
    }

    // Trace headers often have a stale length, so they are asked only if the binary header has none.
    void lay_out() {
        const bool is_extended =
            field(binary_, SEGY_BIN_SEGY_REVISION) != 0 && field(binary_, SEGY_BIN_EXT_HEADERS) > 0;
        first_ = is_extended ? segy_trace0(binary_.data()) : long{headers_size};
        if (file_.size() < static_cast<std::size_t>(first_) + SEGY_TRACE_HEADER_SIZE)
            file_.fail("is cut short: it ends before its first trace");
        length_ = field(binary_, SEGY_BIN_SAMPLES) & 0xFFFF;
        if (length_ == 0) length_ = field(header(0), SEGY_TR_SAMPLE_COUNT) & 0xFFFF;
        if (length_ == 0) file_.fail("gives its traces no samples");
        trace_bytes_ = segy_trsize(format_, length_);
        const std::size_t body = file_.size() - first_, each = trace_bytes_ + SEGY_TRACE_HEADER_SIZE;
        traces_ = body / each;
        if (body % each != 0) {
            file_.fail(fmt::format(
                "is cut short, or its traces differ in length: {} bytes are left after {} traces of {} samples",
                body % each, traces_, length_));
        }
    }

    TraceHeader header(int trace) const {
        TraceHeader header{};
        segy_traceheader(handle_.get(), trace, header.data(), first_, trace_bytes_);
        return header;
    }

    // segyio hands over big-endian samples, whatever the file has.
    void decode(std::span<unsigned char> bytes, std::span<float> values) const {
        if (format_ == SEGY_IBM_FLOAT_4_BYTE) {
            for (std::size_t i = 0; i < values.size(); ++i) values[i] = from_ibm(&bytes[4 * i]);
            return;
        }
        segy_to_native(format_, length_, bytes.data());
        switch (format_) {
            case SEGY_SIGNED_INTEGER_4_BYTE: return widen<std::int32_t>(bytes.data(), values);
            case SEGY_SIGNED_SHORT_2_BYTE: return widen<std::int16_t>(bytes.data(), values);
            case SEGY_SIGNED_CHAR_1_BYTE: return widen<std::int8_t>(bytes.data(), values);
            default: return widen<float>(bytes.data(), values);
        }
    }

    double trace_spacing() const {
        const TraceHeader first = header(0), last = header(static_cast<int>(traces_) - 1);
        const auto scalar = static_cast<std::int16_t>(field(first, SEGY_TR_SOURCE_GROUP_SCALAR));
        const auto apart = [&](int which) { return static_cast<double>(field(last, which)) - field(first, which); };
        for (const int x : {SEGY_TR_CDP_X, SEGY_TR_GROUP_X, SEGY_TR_SOURCE_X}) {
            const double length =
                std::hypot(apart(x), apart(x + 4)) * (scalar < 0 ? -1.0 / scalar : std::max<int>(scalar, 1));
            if (length > 0) return length / static_cast<double>(traces_ - 1);
        }
        return 0;
    }

    const Input& file_;
    Handle handle_;
    BinaryHeader binary_{};
    bool is_little_endian_ = false;
    int format_ = 0, length_ = 0, trace_bytes_ = 0;
    long first_ = 0;
    std::size_t traces_ = 0;
};

std::string text_header(std::vector<std::string> lines) {
    lines.resize(38);
    lines.insert(lines.end(), {"SEG Y REV1", "END TEXTUAL HEADER"});
    std::string text;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        std::ranges::replace_if(
            lines[i], [](unsigned char byte) { return byte < ' ' || byte > '~'; }, '?');
        text += fmt::format("C{:2} {:76.76}", i + 1, lines[i]);
    }
    return text;
}

BinaryHeader binary_header(const SegyGather& gather) {
    BinaryHeader header{};
    for (const auto& [which, value] : std::initializer_list<std::pair<int, int>>{
             {SEGY_BIN_TRACES, std::min(static_cast<int>(gather.receivers.size()), most_segy_count)},
             {SEGY_BIN_INTERVAL, gather.interval},
             {SEGY_BIN_SAMPLES, gather.samples},
             {SEGY_BIN_FORMAT, SEGY_IEEE_FLOAT_4_BYTE},
             {SEGY_BIN_SORTING_CODE, 1},
             {SEGY_BIN_MEASUREMENT_SYSTEM, 1},
             {SEGY_BIN_SEGY_REVISION, 0x0100},
             {SEGY_BIN_TRACE_FLAG, 1}})
        segy_set_bfield(header.data(), which, value);
    return header;
}

// The finest that the standard allows and that fits 32 bits.
int divisor_of(const SegyGather& gather) {
    double furthest = gather.source.length();
    for (const Point place : gather.receivers) furthest = std::max(furthest, place.length());
    int divisor = 10000;
    while (divisor > 1 && furthest * divisor > 2e9) divisor /= 10;
    return divisor;
}

TraceHeader trace_header(const SegyGather& gather, int trace, int divisor) {
    constexpr int metres = 1, decimal_degrees = 3;
    const Point from = gather.source, to = gather.receivers[trace];
    const auto scaled = [&](double length) { return static_cast<int>(std::lround(length * divisor)); };
    const double offset = std::copysign(std::hypot(to.x - from.x, to.y - from.y), to.x - from.x);
    TraceHeader header{};
    for (const auto& [which, value] : std::initializer_list<std::pair<int, int>>{
             {SEGY_TR_SEQ_LINE, trace + 1},
             {SEGY_TR_SEQ_FILE, trace + 1},
             {SEGY_TR_FIELD_RECORD, gather.shot},
             {SEGY_TR_NUMBER_ORIG_FIELD, trace + 1},
             {SEGY_TR_TRACE_ID, 1},
             {SEGY_TR_OFFSET, gather.is_geographic ? 0 : static_cast<int>(std::lround(offset))},
             {SEGY_TR_RECV_GROUP_ELEV, scaled(-to.z)},
             {SEGY_TR_SOURCE_DEPTH, scaled(from.z)},
             {SEGY_TR_ELEV_SCALAR, -divisor},
             {SEGY_TR_SOURCE_GROUP_SCALAR, -divisor},
             {SEGY_TR_SOURCE_X, scaled(from.x)},
             {SEGY_TR_SOURCE_Y, scaled(from.y)},
             {SEGY_TR_GROUP_X, scaled(to.x)},
             {SEGY_TR_GROUP_Y, scaled(to.y)},
             {SEGY_TR_COORD_UNITS, gather.is_geographic ? decimal_degrees : metres},
             {SEGY_TR_DELAY_REC_TIME, gather.delay},
             {SEGY_TR_SAMPLE_COUNT, gather.samples},
             {SEGY_TR_SAMPLE_INTER, gather.interval}})
        segy_set_field(header.data(), which, value);
    return header;
}

bool write_into(const std::filesystem::path& path, const SegyGather& gather) {
    const Handle handle(segy_open(path.c_str(), "w+b"), segy_close);
    if (!handle || segy_write_textheader(handle.get(), 0, text_header(gather.remarks).c_str()) != SEGY_OK ||
        segy_write_binheader(handle.get(), binary_header(gather).data()) != SEGY_OK)
        return false;
    const int bytes = segy_trsize(SEGY_IEEE_FLOAT_4_BYTE, gather.samples), divisor = divisor_of(gather);
    std::vector<float> samples(gather.samples);
    for (int trace = 0; trace < std::ssize(gather.receivers); ++trace) {
        std::copy_n(&gather.values[static_cast<std::size_t>(trace) * gather.samples], gather.samples, samples.begin());
        segy_from_native(SEGY_IEEE_FLOAT_4_BYTE, gather.samples, samples.data());
        if (segy_write_traceheader(handle.get(), trace, trace_header(gather, trace, divisor).data(), headers_size,
                                   bytes) != SEGY_OK ||
            segy_writetrace(handle.get(), trace, samples.data(), headers_size, bytes) != SEGY_OK)
            return false;
    }
    return segy_flush(handle.get(), false) == SEGY_OK;
}

}  // namespace

bool is_segy(const Input& file, std::string_view start) {
    if (file.extension() == ".sgy" || file.extension() == ".segy") return true;
    if (start.size() < headers_size) return false;
    const auto [high, low] = format_bytes_of(start);
    // A text header is letters and spaces, in ASCII or EBCDIC, or else blank.
    const std::string_view text = start.substr(0, SEGY_TEXT_HEADER_SIZE);
    const auto blanks = std::ranges::count(text, ' ') + std::ranges::count(text, '\x40');
    const bool has_text = blanks > SEGY_TEXT_HEADER_SIZE / 3 && text.find('\0') > 80;
    const bool is_blank = std::ranges::count(text, '\0') > SEGY_TEXT_HEADER_SIZE * 3 / 4;
    return (high == 0) != (low == 0) && high + low <= last_format && (has_text || is_blank);
}

Samples read_segy(const Input& file) { return SegyReader(file).read(); }

void write_segy(const std::filesystem::path& path, const SegyGather& gather) {
    write_through(path, [&](const std::filesystem::path& draft) { return write_into(draft, gather); });
}

}  // namespace wt
