#include "engine/base/paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace wt {
namespace {

namespace fs = std::filesystem;

// The bytes of the UTF-8 character that a text starts with; 0 if it starts with none.
std::size_t character_size(std::string_view text) {
    const auto byte = [&](std::size_t i) { return i < text.size() ? static_cast<unsigned char>(text[i]) : 0; };
    const int lead = byte(0);
    if (lead < 0x80) return 1;
    if (lead < 0xC2 || lead > 0xF4) return 0;
    // These limits rule out overlong forms, surrogates and what lies beyond Unicode.
    const int low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    const int high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    const std::size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    for (std::size_t i = 2; i < size; ++i) {
        if ((byte(i) & 0xC0) != 0x80) return 0;
    }
    return byte(1) >= low && byte(1) <= high ? size : 0;
}

// Puts `spell(byte)` for each byte that is no part of a character, or is one of `also`.
template <class Spell>
std::string respelt(std::string_view text, std::string_view also, Spell spell) {
    std::string result;
    while (!text.empty()) {
        const std::size_t size = also.find(text.front()) == std::string_view::npos ? character_size(text) : 0;
        result += size > 0 ? std::string(text.substr(0, size)) : spell(static_cast<unsigned char>(text.front()));
        text.remove_prefix(std::max<std::size_t>(size, 1));
    }
    return result;
}

// A name that needs no escapes keeps its percent signs as they are.
std::string percent_encoded(std::string_view path, const std::string& also) {
    const auto escape = [](unsigned byte) { return fmt::format("%{:02X}", byte); };
    return respelt(path, also, escape) == path ? std::string(path) : respelt(path, also + '%', escape);
}

std::string percent_decoded(std::string_view name) {
    std::string path;
    for (std::size_t i = 0; i < name.size(); ++i) {
        unsigned byte = 0;
        const char* digits = name.data() + i + 1;
        const bool is_escape = name[i] == '%' && i + 2 < name.size() &&
                               std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2 && byte > 0;
        path += is_escape ? static_cast<char>(byte) : name[i];
        i += is_escape ? 2 : 0;
    }
    return path;
}

fs::path followed(const fs::path& path) {
    std::error_code error;
    if (!fs::is_symlink(path, error)) return path;
    const fs::path target = fs::canonical(path, error);
    return error ? path : target;
}

std::ptrdiff_t steps_up(const fs::path& path) { return std::count(path.begin(), path.end(), fs::path("..")); }

}  // namespace

fs::path tidy_path(const fs::path& path) {
    fs::path tidy;
    for (const fs::path& part : path) {
        if (part == ".." && !tidy.empty() && tidy.filename() != "..") {
            tidy = followed(tidy).parent_path();
        } else if (part != "." && !part.empty()) {
            tidy /= part;
        }
    }
    return tidy.empty() ? "." : tidy;
}

fs::path path_named(const std::string& name, const fs::path& folder) {
    std::string slashed = name;
    std::ranges::replace(slashed, '\\', '/');
    fs::path usual = tidy_path(folder / slashed);
    if (name.find_first_of("\\%") == std::string::npos && name.find("..") == std::string::npos) return usual;
    // The last is for a scene that takes ".." as a shell's cd does: back through the link that led to it.
    for (const fs::path& path : {usual, tidy_path(folder / percent_decoded(slashed)), tidy_path(folder / name),
                                 tidy_path(folder / percent_decoded(name)), (folder / slashed).lexically_normal()}) {
        if (std::error_code ignored; fs::exists(path, ignored)) return path;
    }
    return usual;
}

// The links on the way to the file are kept, except where following them climbs fewer folders: they are how a project
// finds its data on another machine, and the file's own name may be all that tells its format.
std::string name_for(const fs::path& file, const fs::path& folder) {
    const fs::path base = fs::weakly_canonical(folder.empty() ? fs::current_path() : fs::absolute(folder));
    const fs::path whole = tidy_path(fs::absolute(file));
    fs::path best = whole.lexically_relative(base), named, real;
    for (const fs::path& part : whole.parent_path()) {
        named /= part;
        real = followed(real / part);
        const fs::path way = (real / whole.lexically_relative(named)).lexically_relative(base);
        if (steps_up(way) < steps_up(best)) best = way;
    }
    return percent_encoded(best.string(), "\\");
}

std::string as_utf8(std::string_view text) {
    return respelt(text, "", [](unsigned byte) {
        return std::string{static_cast<char>(0xC0 | (byte >> 6)), static_cast<char>(0x80 | (byte & 0x3F))};
    });
}

std::string path_as_utf8(std::string_view path) { return percent_encoded(path, ""); }

}  // namespace wt
