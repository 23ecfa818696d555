// Where SEG-Y keeps things, after revision 2.0 of the standard (SEG, 2017).
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string>
#include <string_view>

namespace wt::segy {

constexpr std::size_t text_size = 3200, headers_size = 3600, trace_header_size = 240;

// Bytes are numbered from 1, as the standard numbers them.
template <class T>
struct Field {
    std::size_t byte = 0;
};

// Of the file.
constexpr Field<std::uint16_t> traces_in_gather{3213}, interval{3217}, samples{3221};
constexpr Field<std::int16_t> format{3225}, sorting{3229}, measurement_system{3255}, fixed_length{3503},
    extended_headers{3505};
constexpr Field<std::uint8_t> major_revision{3501}, minor_revision{3502};
// Revision 2 adds these; before it their bytes may hold anything.
constexpr Field<std::int32_t> extended_samples{3269}, extra_trace_headers{3507}, trailers{3529};
constexpr Field<double> extended_interval{3273};
constexpr Field<std::uint64_t> first_trace{3521};
constexpr Field<std::uint16_t> extra_trace_headers_since_2_1{3507};

namespace trace {
constexpr Field<std::int32_t> number_in_line{1}, number_in_file{5}, record{9}, number_in_record{13}, cdp{21},
    offset{37}, group_elevation{41}, source_depth{49}, source_x{73}, source_y{77}, group_x{81}, group_y{85}, cdp_x{181},
    cdp_y{185};
constexpr Field<std::int16_t> kind{29}, elevation_scalar{69}, coordinate_scalar{71}, coordinate_units{89}, delay{109};
constexpr Field<std::uint16_t> samples{115}, interval{117};
// Seismic Unix has these in place of the CDP's coordinates.
constexpr Field<float> d1{181}, d2{189};
}  // namespace trace

enum class CoordinateUnits : int { length = 1, arc_seconds, decimal_degrees, degrees_minutes_seconds };

struct Header {
    std::string bytes;
    bool is_big_endian = true;

    template <class T>
    T operator[](Field<T> field) const {
        std::array<char, sizeof(T)> stored{};
        bytes.copy(stored.data(), sizeof(T), field.byte - 1);
        if (is_big_endian) std::ranges::reverse(stored);
        return std::bit_cast<T>(stored);
    }

    template <class T>
    Header& set(Field<T> field, auto value) {
        auto stored = std::bit_cast<std::array<char, sizeof(T)>>(static_cast<T>(value));
        if (is_big_endian) std::ranges::reverse(stored);
        bytes.replace(field.byte - 1, sizeof(T), stored.data(), sizeof(T));
        return *this;
    }
};

// In code page 500. What is not printable ASCII becomes a question mark.
inline std::string in_ebcdic(std::string text) {
    constexpr std::string_view codes =
        "\x40\x4F\x7F\x7B\x5B\x6C\x50\x7D\x4D\x5D\x5C\x4E\x6B\x60\x4B\x61\xF0\xF1\xF2\xF3\xF4\xF5\xF6\xF7"
        "\xF8\xF9\x7A\x5E\x4C\x7E\x6E\x6F\x7C\xC1\xC2\xC3\xC4\xC5\xC6\xC7\xC8\xC9\xD1\xD2\xD3\xD4\xD5\xD6"
        "\xD7\xD8\xD9\xE2\xE3\xE4\xE5\xE6\xE7\xE8\xE9\x4A\xE0\x5A\x5F\x6D\x79\x81\x82\x83\x84\x85\x86\x87"
        "\x88\x89\x91\x92\x93\x94\x95\x96\x97\x98\x99\xA2\xA3\xA4\xA5\xA6\xA7\xA8\xA9\xC0\xBB\xD0\xA1";
    for (char& letter : text) letter = codes[(letter < ' ' || letter > '~' ? '?' : letter) - ' '];
    return text;
}

}  // namespace wt::segy
