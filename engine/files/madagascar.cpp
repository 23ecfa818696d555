#include "engine/files/madagascar.hpp"

#include <map>

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/paths.hpp"
#include "engine/base/unit_names.hpp"
#include "engine/files/format.hpp"
#include "engine/files/text.hpp"

namespace wt {
namespace {

namespace fs = std::filesystem;
using Keys = std::map<std::string, std::string, std::less<>>;

constexpr std::string_view end_of_header = "\x0C\x0C\x04";
constexpr std::size_t longest_header = 4'000'000;

Keys keys_in(std::string_view text) {
    constexpr std::string_view spaces = " \t\r\n";
    Keys keys;
    for (std::size_t at = 0; (at = text.find_first_not_of(spaces, at)) != std::string_view::npos;) {
        const std::size_t equals = text.find_first_of("= \t\r\n", at);
        const std::string key(text.substr(at, equals - at));
        if ((at = equals) >= text.size() - 1) break;
        if (text[at] != '=') continue;
        const bool is_quoted = text[++at] == '"' || text[at] == '\'';
        const std::size_t first = is_quoted ? at + 1 : at;
        at = text.find_first_of(is_quoted ? std::string{text[at], '\n'} : std::string(spaces), first);
        keys[key] = text.substr(first, at - first);
    }
    return keys;
}

class Header {
public:
    explicit Header(const Input& file) : file_(file) {
        const std::string text = file.start(longest_header);
        const std::size_t end = text.find(end_of_header);
        if (end == std::string::npos && text.size() == longest_header) file.fail("has a header of more than 4 MB");
        keys_ = keys_in(without_bom(std::string_view(text).substr(0, end)));
        if (end != std::string::npos) offset_ = end + end_of_header.size();
    }

    // A pair that was copied from another machine still names the folder that it had there.
    fs::path data() const {
        if (offset_ > 0) return file_.path;
        const std::string named = text("in");
        if (named.empty() || named == "stdin")
            file_.fail("is cut short: it neither names its data with in= nor holds any");
        const fs::path folder = file_.path.parent_path(), beside = folder / named.substr(named.find_last_of("/\\") + 1);
        std::error_code ignored;
        for (const fs::path& path : {folder / named, beside}) {
            if (fs::is_regular_file(path, ignored)) return tidy_path(path);
        }
        file_.fail(fmt::format("names {} as its data, which is neither there nor beside it", named));
    }

    Samples samples() const {
        std::vector<int> axes;
        std::vector<double> sides;
        for (int axis = 1; axis <= 9; ++axis) {
            if (number("n", axis, 1) == 1) continue;
            axes.push_back(axis);
            sides.push_back(number("n", axis, 1));
        }
        if (axes.size() > 3) file_.fail(fmt::format("has {} axes; the limit is 3", axes.size()));
        const std::size_t count = file_.count(sides);
        Samples samples{fmt::format("Madagascar or SEP, {}", encoding().name()),
                        Input{data(), file_.origin}.values(offset_, count, encoding())};
        if (axes.size() < 2) axes = axes.empty() || axes[0] == 1 ? std::vector{1, 2} : std::vector{1, axes[0]};
        samples.fast = side(axes[0]);
        samples.slow = side(axes[1]);
        samples.planes = axes.size() > 2 ? side(axes[2]).count : 1;
        // Depth is the first axis, but for a section of a cube that is ordered x, y, z.
        samples.is_z_fastest = is_depth(axes[0]) || (axes[1] == 2 && !is_depth(2) && !(axes.size() > 2 && is_depth(3)));
        samples.unit = unit("unit");
        return samples;
    }

private:
    std::string text(std::string_view key) const {
        const auto found = keys_.find(key);
        return found == keys_.end() ? "" : found->second;
    }

    std::string unit(std::string_view key) const { return usual_spelling(lower_case(text(key))); }

    double number(std::string_view stem, int axis, double otherwise) const {
        const std::string key = fmt::format("{}{}", stem, axis);
        const std::optional<double> value = keys_.contains(key) ? number_in(text(key)) : otherwise;
        if (!value) file_.fail(fmt::format("has {}={}, which is no number", key, text(key)));
        return *value;
    }

    Samples::Side side(int axis) const {
        if (number("d", axis, 0) < 0) file_.fail(fmt::format("has a negative d{}; reverse that axis", axis));
        return {static_cast<int>(number("n", axis, 1)), number("o", axis, 0), number("d", axis, 0),
                unit(fmt::format("unit{}", axis))};
    }

    bool is_depth(int axis) const {
        const std::string label = lower_case(text(fmt::format("label{}", axis)));
        return label == "z" || label.starts_with("z ") || label.starts_with("depth") || label.starts_with("time");
    }

    // SEPlib leaves its own, big-endian form unsaid.
    Encoding encoding() const {
        std::string name = text("data_format");
        if (name.empty()) name = file_.extension() == ".rsf" ? "native_float" : "xdr_float";
        using enum Encoding::Kind;
        const std::map<std::string, Encoding> types{{"float", {real, 4}},    {"double", {real, 8}},
                                                    {"int", {integer, 4}},   {"short", {integer, 2}},
                                                    {"uchar", {natural, 1}}, {"byte", {natural, 1}}};
        const auto type = types.find(name.substr(name.find('_') + 1));
        if (type == types.end() || !(name.starts_with("native_") || name.starts_with("xdr_")))
            file_.fail(fmt::format("has data_format={}; convert it to native_float", name));
        return {type->second.kind, type->second.bytes, name.starts_with("xdr_")};
    }

    const Input& file_;
    Keys keys_;
    std::size_t offset_ = 0;
};

}  // namespace

bool is_madagascar(std::string_view start) {
    const std::string_view text = start.substr(0, start.find(end_of_header));
    return is_text(text) && keys_in(text).contains("n1");
}

fs::path data_of_header(const Input& file) { return Header(file).data(); }

Samples read_madagascar(const Input& file) { return Header(file).samples(); }

std::string madagascar_header(const fs::path& data, std::span<const LabelledSide> sides, std::string_view unit) {
    std::string text;
    int axis = 0;
    for (const auto& [label, side] : sides) {
        text += fmt::format("n{0}={1} o{0}={2:.12g} d{0}={3:.12g} label{0}=\"{4}\" unit{0}=\"{5}\"\n", ++axis,
                            side.count, side.first, side.step, label, side.unit);
    }
    return text + fmt::format("unit=\"{}\"\nesize=4 data_format=\"native_float\"\nin=\"{}\"\n", unit,
                              data.filename().string());
}

}  // namespace wt
