#include "engine/files/input.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <cstring>
#include <fstream>

#include "engine/base/file.hpp"
#include "engine/base/units.hpp"
#include "kernels/processors.hpp"

namespace wt {

static_assert(std::endian::native == std::endian::little);

float Encoding::decode(const char* stored) const {
    std::uint64_t bits = 0;
    std::memcpy(&bits, stored, bytes);
    const int spare = 64 - 8 * bytes;
    if (is_big_endian) bits = __builtin_bswap64(bits) >> spare;
    if (kind == Kind::natural) return static_cast<float>(bits);
    if (kind == Kind::integer) return static_cast<float>(static_cast<std::int64_t>(bits << spare) >> spare);
    return bytes == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits)) : narrowed(std::bit_cast<double>(bits));
}

bool Encoding::is_known() const {
    return bytes == 4 || bytes == 8 || (kind != Kind::real && (bytes == 1 || bytes == 2));
}

std::string Encoding::name() const {
    constexpr std::array kinds{"float", "int", "uint"};
    return fmt::format("{}{}{}", is_big_endian ? "big-endian " : "", kinds[static_cast<int>(kind)], 8 * bytes);
}

void Input::fail(const std::string& cause) const { throw InputError(origin, path.string() + " " + cause); }

std::size_t Input::size() const { return size_of_file(path, origin); }

std::string Input::extension() const { return lower_case(path.extension()); }

std::string Input::start(std::size_t bytes) const {
    std::string text(std::min(bytes, size()), '\0');
    read_bytes(path, std::as_writable_bytes(std::span(text)), origin);
    return text;
}

std::size_t Input::count(std::span<const double> sides) const {
    double total = 1;
    for (const double side : sides) total *= side >= 1 && side == std::floor(side) ? side : NAN;
    const std::string claim = fmt::format("claims {} values", fmt::join(sides, " x "));
    if (std::isnan(total)) fail(claim + ", which is no shape");
    if (total > most_file_values ||
        (sides.size() > 1 && *std::max_element(sides.begin(), sides.end()) > most_file_side))
        fail(fmt::format("{}; the limit is {:.0f} a side and {:.0f} in all", claim, most_file_side, most_file_values));
    // It is held once as it is stored, and once as it is used.
    if (const double bytes = 2 * sizeof(float) * total; bytes > 1e8 && bytes > static_cast<double>(free_host_memory()))
        fail(fmt::format("{}, which need {}: more memory than is free", claim, format_bytes(bytes)));
    return static_cast<std::size_t>(total);
}

std::string Input::Stream::take(std::size_t bytes) {
    std::string taken(std::min(bytes, left), '\0');
    read(taken);
    left -= taken.size();
    return taken;
}

Input::Stream Input::stream(std::size_t offset) const {
    const std::size_t left = size() - std::min(offset, size());
    const auto in = std::make_shared<std::ifstream>(path, std::ios::binary);
    in->seekg(static_cast<std::streamoff>(offset));
    return {left, [file = *this, in](std::span<char> bytes) {
                if (!in->read(bytes.data(), std::ssize(bytes)))
                    file.fail(fmt::format("cannot be read: {}", std::strerror(errno)));
            }};
}

std::vector<float> Input::values(Stream stream, std::size_t count, Encoding encoding) const {
    const std::size_t held = stream.left, needed = count * encoding.bytes;
    if (held != needed) {
        fail(fmt::format("{}: it has {} bytes of data, but {} {} values take {}",
                         held < needed ? "is cut short" : "is too long", held, count, encoding.name(), needed));
    }
    std::vector<float> values;
    values.reserve(count);
    constexpr std::size_t at_once = 16384;
    while (stream.left > 0) {
        const std::string bytes = stream.take(at_once * encoding.bytes);
        for (std::size_t at = 0; at < bytes.size(); at += encoding.bytes) values.push_back(encoding.decode(&bytes[at]));
    }
    return values;
}

float narrowed(double value) {
    return static_cast<float>(std::abs(value) > std::numeric_limits<float>::max() ? value * INFINITY : value);
}

std::string lower_case(std::string text) {
    for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return text;
}

}  // namespace wt
