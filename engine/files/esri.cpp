#include "engine/files/esri.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "engine/base/file.hpp"
#include "engine/files/format.hpp"
#include "engine/files/text.hpp"

namespace wt {
namespace {

class EsriHeader {
public:
    // Takes it off the text. ESRI puts each name before its value; GeoClaw may put it after, or leave it out.
    EsriHeader(const Input& file, std::string_view& text) : file_(file) {
        std::string_view start = text;
        const bool has_names_first = !number_in(take_word(start));
        for (std::string_view rest = text; !rest.empty() && (has_names_first || values_.size() < 7); text = rest) {
            if (!read_line(take_line(rest), has_names_first)) break;
            ++lines_;
        }
    }

    unsigned lines() const { return lines_; }
    std::size_t nodes() const { return file_.count({value("ncols"), value("nrows")}); }

    // GeoClaw's "lower" is the first node itself, and ESRI's "corner" is half a cell beyond it.
    std::string text() const {
        const auto first = [&](const std::string& axis) {
            const std::string corner = axis + "llcorner";
            return values_.contains(corner) ? value(corner) + value("d" + axis) / 2 : value(axis + "llcenter");
        };
        return fmt::format("ncols {:.0f}\nnrows {:.0f}\nxllcenter {}\nyllcenter {}\ndx {}\ndy {}\n{}", value("ncols"),
                           value("nrows"), first("x"), first("y"), value("dx"), value("dy"),
                           values_.contains("nodata") ? fmt::format("NODATA_value {}\n", value("nodata")) : "");
    }

private:
    // False for a line of the grid's own values.
    bool read_line(std::string_view line, bool has_names_first) {
        std::vector<double> numbers;
        std::string name;
        for (std::string_view word; numbers.size() < 3 && !(word = take_word(line)).empty();) {
            if (number_in(word) || is_nan(word)) {
                if (has_names_first && name.empty()) return false;
                numbers.push_back(number_in(word).value_or(NAN));
            } else if (name.empty() && (has_names_first || !numbers.empty())) {
                name = lower_case(std::string(word));
                if (!has_names_first) break;
            } else {
                break;
            }
        }
        if (name.empty() && numbers.empty()) return true;
        store(key_for(name), numbers);
        return true;
    }

    std::string key_for(const std::string& name) const {
        constexpr std::array in_order{"ncols", "nrows", "xllcenter", "yllcenter", "cellsize", "cellsize", "nodata"};
        if (name.empty()) return in_order[values_.size()];
        if (name.starts_with("nodata") || name.starts_with("no_data")) return "nodata";
        const std::map<std::string, std::string> others{
            {"mx", "ncols"},      {"my", "nrows"},      {"xlower", "xllcenter"},    {"ylower", "yllcenter"},
            {"xll", "xllcenter"}, {"yll", "yllcenter"}, {"xllcentre", "xllcenter"}, {"yllcentre", "yllcenter"}};
        if (others.contains(name)) return others.at(name);
        for (const char* known :
             {"ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy"}) {
            if (name == known) return name;
        }
        throw InputError({file_.path, lines_ + 1, 1},
                         fmt::format("\"{:.40}\" is not known in the header of a grid", name));
    }

    void store(const std::string& key, const std::vector<double>& numbers) {
        if (numbers.empty() || numbers.size() > (key == "cellsize" ? 2U : 1U))
            throw InputError({file_.path, lines_ + 1, 1}, fmt::format("{} must be one number", key));
        if (key == "cellsize") values_["dx"] = numbers.front();
        values_[key == "cellsize" ? "dy" : key] = numbers.back();
    }

    double value(const std::string& key) const {
        const auto found = values_.find(key);
        if (found == values_.end())
            file_.fail(fmt::format("has no {} in its header", key.size() == 2 ? "cellsize" : key));
        return found->second;
    }

    const Input& file_;
    std::map<std::string, double> values_;
    unsigned lines_ = 0;
};

// GDAL would read a word among the values as 0, and pass over any that are too many.
void check_values(const Input& file, const EsriHeader& header, std::string_view text) {
    std::size_t count = 0;
    const std::size_t nodes = header.nodes();
    unsigned number = header.lines();
    for (std::string_view rest = text; !rest.empty();) {
        ++number;
        const std::string_view line = take_line(rest);
        for (std::string_view words = line, word; !(word = take_word(words)).empty(); ++count) {
            if ((number_in(word) && !word.starts_with("−")) || is_nan(word)) continue;
            throw InputError({file.path, number, static_cast<unsigned>(word.data() - line.data()) + 1},
                             "this is not a number");
        }
    }
    if (count != nodes)
        file.fail(fmt::format("{}: it has {} values for {} nodes", count < nodes ? "is cut short" : "is too long",
                              count, nodes));
}

}  // namespace

bool has_esri_header(const Input& file, std::string_view start) {
    if (file.extension() == ".tt2" || file.extension() == ".tt3") return true;
    std::string_view line = take_line(start);
    const std::string first = lower_case(std::string(take_word(line))),
                      second = lower_case(std::string(take_word(line)));
    const std::string& name = number_in(first) ? second : first;
    return name == "ncols" || name == "nrows" || (name == "mx" && start.find("my") < start.find("nodata"));
}

std::string as_plain_esri(const Input& file) {
    file.count({std::ceil(static_cast<double>(file.size()) / sizeof(float))});
    std::string whole = read_file(file.path, file.origin);
    std::string_view values = without_bom(whole);
    const EsriHeader header(file, values);
    check_values(file, header, values);
    whole.replace(0, whole.size() - values.size(), header.text());
    std::ranges::replace(whole, ',', '.');
    whole += '\n';
    return whole;
}

}  // namespace wt
