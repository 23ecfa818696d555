#include "engine/model/towns.hpp"

#include <stb_image.h>

#include <map>
#include <memory>

#include "engine/base/embedded.hpp"
#include "engine/files/text.hpp"
#include "engine/scene/sea_keys.hpp"

namespace wt {

std::span<const EmbeddedFile> town_files();

namespace {

// assets/towns/NOTICE.txt gives the layout.
const std::string& gazetteer() {
    static const std::string text = [] {
        constexpr std::size_t gzip_header = 10;
        const std::string_view packed = town_files().front().bytes.substr(gzip_header);
        int length = 0;
        const std::unique_ptr<char, void (*)(void*)> bytes(
            stbi_zlib_decode_noheader_malloc(packed.data(), static_cast<int>(packed.size()), &length), stbi_image_free);
        if (!bytes) throw std::runtime_error("cannot unpack the built-in towns");
        return std::string(bytes.get(), length);
    }();
    return text;
}

std::string_view take_until(std::string_view& text, char end) {
    const std::string_view field = text.substr(0, text.find(end));
    text.remove_prefix(std::min(field.size() + 1, text.size()));
    return field;
}

const std::map<std::string_view, std::string_view>& plain_letters() {
    static const auto letters = [] {
        std::map<std::string_view, std::string_view> plain;
        std::string_view text = gazetteer();
        for (std::string_view line = take_line(text); !line.empty();) {
            const std::string_view letter = take_until(line, '=');
            plain[letter] = take_until(line, '\t');
        }
        return plain;
    }();
    return letters;
}

// One character of UTF-8.
std::string_view take_character(std::string_view& text) {
    std::size_t length = 1;
    while (length < text.size() && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80) ++length;
    const std::string_view character = text.substr(0, length);
    text.remove_prefix(length);
    return character;
}

std::string plain_character(std::string_view character) {
    // Some keyboards type an accent as a character of its own, from U+0300 to U+037F.
    const bool is_accent = character.starts_with('\xCC') || character.starts_with('\xCD');
    if (is_accent || character == "'" || character == "’" || character == "ʻ" || character == ".") return "";
    if (const auto first = static_cast<unsigned char>(character.front()); first < 128)
        return std::isalnum(first) != 0 ? std::string(1, static_cast<char>(std::tolower(first))) : " ";
    const auto plain = plain_letters().find(character);
    return std::string(plain != plain_letters().end() ? plain->second : character);
}

Town town_in(std::string_view line) {
    const auto number = [&] { return number_in(take_until(line, '\t')).value_or(0); };
    Town town;
    town.name = take_until(line, '\t');
    town.country = take_until(line, '\t');
    town.spelling = plainly_spelt(town.name);
    town.at = {number(), number()};
    town.population = number();
    town.isolation = number();
    return town;
}

bool has_word_starting(std::string_view words, std::string_view start) {
    while (!words.empty() && !words.starts_with(start)) take_until(words, ' ');
    return !words.empty();
}

// The closest match is 0.
std::optional<int> distance_from_query(const Town& town, std::string_view query) {
    if (town.spelling.starts_with(query)) return town.spelling == query ? 0 : 1;
    if (!has_word_starting(town.spelling, take_until(query, ' '))) return std::nullopt;
    const std::string address = town.spelling + ' ' + plainly_spelt(town.country);
    while (!query.empty()) {
        if (!has_word_starting(address, take_until(query, ' '))) return std::nullopt;
    }
    return 2;
}

}  // namespace

std::span<const Town> all_towns() {
    static const std::vector<Town> towns = [] {
        std::vector<Town> listed;
        std::string_view text = gazetteer();
        for (take_line(text); !text.empty();) listed.push_back(town_in(take_until(text, '\n')));
        return listed;
    }();
    return towns;
}

std::string plainly_spelt(std::string_view name) {
    std::string plain;
    while (!name.empty()) {
        const std::string next = plain_character(take_character(name));
        if (next != " " || (!plain.empty() && plain.back() != ' ')) plain += next;
    }
    if (plain.ends_with(' ')) plain.pop_back();
    return plain;
}

std::vector<const Town*> find_towns(std::string_view query, const Grid& grid, std::size_t most) {
    const std::string asked = plainly_spelt(query);
    std::multimap<std::pair<bool, int>, const Town*> ranked;
    for (const Town& town : all_towns()) {
        if (const auto distance = distance_from_query(town, asked))
            ranked.emplace(std::pair(!grid.contains(town.at), *distance), &town);
    }
    std::vector<const Town*> found;
    for (auto next = ranked.begin(); next != ranked.end() && found.size() < most; ++next) found.push_back(next->second);
    return found;
}

bool has_towns(const Scene& scene, const Grid& grid) {
    return grid.is_geographic() && !scene.medium().has(key::sea::elevation);
}

}  // namespace wt
