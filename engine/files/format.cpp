#include "engine/files/format.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/files/awp.hpp"
#include "engine/files/madagascar.hpp"
#include "engine/files/segy.hpp"
#include "engine/files/text.hpp"

namespace wt {
namespace {

using namespace std::string_view_literals;
using enum FileFormat;

constexpr std::size_t telling_bytes = 65536;

constexpr auto signatures = std::to_array<std::pair<std::string_view, FileFormat>>({{"\x93NUMPY", npy},
                                                                                    {"\x89PNG", picture},
                                                                                    {"\xFF\xD8\xFF", picture},
                                                                                    {"DSAA", surfer},
                                                                                    {"DSBB", surfer},
                                                                                    {"DSRB", geographic},
                                                                                    {"CDF\1", geographic},
                                                                                    {"CDF\2", geographic},
                                                                                    {"CDF\5", geographic},
                                                                                    {"\x89HDF", geographic},
                                                                                    {"II*\0"sv, geographic},
                                                                                    {"II+\0"sv, geographic},
                                                                                    {"MM\0*"sv, geographic},
                                                                                    {"MM\0+"sv, geographic}});

constexpr auto strangers = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"PK\3\4", "a zip archive, such as .npz or .xlsx; unpack it, or save a spreadsheet as CSV"},
     {"\xD0\xCF\x11\xE0", "an Excel workbook; save it as CSV"},
     {"\x1F\x8B\x08", "compressed; unpack it with gunzip"},
     {"MATLAB ", "a MATLAB file; write its array with fwrite, as 'single'"},
     {"%PDF-", "a PDF; export it as PNG"},
     {"GIF8", "a GIF; export it as PNG"},
     {"<?xml", "XML or SVG; export a drawing as PNG"},
     {"<svg", "SVG; export it as PNG"},
     {"version https://git-lfs", "a Git LFS pointer; fetch the file itself with git lfs pull"}});

bool has_numbers_from(const Line& line, std::size_t first) {
    return std::all_of(line.words.begin() + static_cast<std::ptrdiff_t>(first), line.words.end(),
                       [](const std::string& word) { return number_in(word).has_value(); });
}

FileFormat format_of_text(const Input& file, std::string_view text) {
    const std::vector<Line> lines = lines_of_words(text, "");
    if (lines.empty()) return table;
    const Line& first = lines.front();
    if (lower_case(first.words[0]) == "ncols") return geographic;
    if (std::ranges::count(first.words, "-location") > 0) return faults;
    const auto names_physics = [](const Line& line) {
        return line.words[0] == "physics" || line.words[0].starts_with("physics=");
    };
    if (std::ranges::any_of(lines, names_physics)) return scene;
    const auto heads_faults = [](const Line& line) {
        const std::string words = lower_case(fmt::format("{}", fmt::join(line.words, " ")));
        return !words.starts_with('#') && words.find("strike") != std::string::npos &&
               words.find("rake") != std::string::npos && words.find("lon") != std::string::npos;
    };
    if (std::ranges::any_of(lines, heads_faults)) return faults;
    if (lines.size() > 2 && first.words.size() == 3 && lines[1].words.size() == 6 && has_numbers_from(first, 0))
        return moments;
    const bool is_named_place = first.words.size() >= 2 && first.words.size() <= 4 && has_numbers_from(first, 1) &&
                                first.words[0].find_first_of(",;") == std::string::npos && !number_in(first.words[0]);
    return is_named_place && file.extension() != ".csv" ? gauges : table;
}

}  // namespace

FileFormat format_of(const Input& file) {
    if (file.extension() == ".toml") return scene;
    const std::string bytes = file.start(telling_bytes);
    const std::string_view start = without_mark(bytes);
    if (start.empty()) file.fail("is empty");
    for (const auto& [signature, format] : signatures) {
        // Any four bytes can be a float.
        if (start.starts_with(signature) && (signature.size() > 3 || file.extension() != ".bin")) return format;
    }
    for (const auto& [signature, advice] : strangers) {
        if (start.starts_with(signature) && file.extension() != ".bin") file.fail(fmt::format("is {}", advice));
    }
    if (is_segy(file, bytes)) return segy;
    if (is_madagascar(start)) return madagascar;
    if (file.extension() == ".flt") return faults;
    if (file.extension() == ".poi") return gauges;
    if (file.extension() == ".csv" || (is_text(start) && file.extension() != ".bin"))
        return format_of_text(file, start);
    if (start.starts_with("\xFF\xFE") && is_text(start.substr(2, 1)) && start.find("\n\0"sv) != std::string::npos)
        return table;  // whose reader names the cause
    for (const auto& [extension, format] : {std::pair(".npy", npy),
                                            {".png", picture},
                                            {".jpg", picture},
                                            {".nc", geographic},
                                            {".tif", geographic},
                                            {".grd", geographic}}) {
        if (file.extension() == extension) return format;
    }
    if (starts_with_a_node(bytes)) return moments;
    return values_per_node(file) > 0 ? mesh : raw;
}

std::string_view describe(FileFormat format) {
    constexpr std::array names{"a scene",
                               "raw float32",
                               "a NumPy array",
                               "SEG-Y",
                               "a Madagascar or SEP header",
                               "a picture",
                               "a Surfer grid",
                               "a geographic grid",
                               "an AWP-ODC mesh",
                               "an AWP-ODC source",
                               "a list of faults",
                               "a list of gauges",
                               "a table"};
    return names[static_cast<int>(format)];
}

bool is_text(std::string_view start) {
    const auto is_control = [](unsigned char byte) { return byte < ' ' && std::isspace(byte) == 0 && byte != 0x1A; };
    return std::ranges::none_of(start, is_control) &&
           (start.size() < 256 || start.find_first_of("\r\n") != std::string::npos);
}

std::string_view without_mark(std::string_view text) { return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0); }

}  // namespace wt
