// Finite-fault slip models: SRCMOD's .fsp, which the USGS also writes, and the USGS's .param. In both, lines of comment
// describe a segment and head its columns, and each row below them is a subfault.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/files/text.hpp"
#include "engine/physics/tsunami/fault_list.hpp"

namespace wt {
namespace {

// The number in "dx = 12.00km", if the line has that key.
std::optional<double> setting_in(std::string_view line, std::string_view key) {
    for (std::size_t at = 0; (at = line.find(key, at)) != std::string_view::npos; at += key.size()) {
        const std::size_t equals = line.find_first_not_of(' ', at + key.size());
        if (at == 0 || std::isalnum(static_cast<unsigned char>(line[at - 1])) != 0 || equals >= line.size() ||
            line[equals] != '=')
            continue;
        const std::size_t first = std::min(line.find_first_not_of(' ', equals + 1), line.size());
        return number_in(line.substr(first, line.find_first_not_of("0123456789+-.e", first) - first));
    }
    return std::nullopt;
}

class SlipModel {
public:
    explicit SlipModel(const Input& file) : file_(file) {}

    void read(const Line& line) {
        if (const char mark = line.words[0][0]; mark == '%' || mark == '#') {
            is_param_ = list_.faults.empty() ? mark == '#' : is_param_;
            read_comment(line);
        } else if (!columns_.empty()) {
            list_.add(subfault_in(line), line.origin);
            ++rows_;
        } else if (!is_outline_) {
            throw InputError(line.origin, "no line above this heads its columns, with lat, lon, a depth and slip");
        }
    }

    FaultList finish() && {
        check_rows();
        if (segments_ > 0 && segments_ < claimed_segments_)
            file_.fail(fmt::format("is cut short: it has {} of its {} segments", segments_, claimed_segments_));
        list_.format = is_param_ ? "USGS slip model" : "SRCMOD slip model";
        return std::move(list_);
    }

private:
    void read_comment(const Line& line) {
        const std::string text = lower_case(fmt::format("{}", fmt::join(line.words, " ")));
        const auto has = [&](std::string_view words) { return text.find(words) != std::string::npos; };
        if (text.starts_with("% segment #") || text.starts_with("#fault_segment")) {
            check_rows();
            ++segments_;
        }
        if (has("coordinates are given for")) anchor_ = has("top") ? "top-centre" : "centre";
        const auto take = [&](std::optional<double>& setting, std::string_view key) {
            if (const auto value = setting_in(text, key)) setting = value;
        };
        take(strike_, "strk"), take(strike_, "strike"), take(dip_, "dip"), take(rake_, "rake");
        take(length_, "dx"), take(width_, is_param_ ? "dy" : "dz"), take(claimed_rows_, "nsbfs");
        if (const auto along = setting_in(text, "nx(along-strike)"))
            claimed_rows_ = *along * setting_in(text, "ny(downdip)").value_or(1);
        claimed_segments_ = setting_in(text, is_param_ ? "fault_segments" : "nsg").value_or(claimed_segments_);
        if (!has("lat") || !has("lon") || has(" = ")) return;
        read_headings(text.substr(1));
    }

    // A .param file gives the outline of each segment first, under headings that have no slip.
    void read_headings(std::string text) {
        std::erase(text, '.');
        std::vector<std::string> words;
        for (std::string_view rest = text, word; !(word = take_word(rest)).empty();) words.emplace_back(word);
        if (words.empty() || (words[0] != "lat" && words[0] != "lon")) return;
        is_outline_ = std::ranges::count(words, "slip") == 0;
        columns_ = is_outline_ ? std::vector<std::string>() : words;
    }

    void check_rows() {
        if (rows_ > 0 && claimed_rows_ && rows_ != *claimed_rows_)
            file_.fail(fmt::format("{}: segment {} has {} subfaults, and says that it has {}",
                                   rows_ < *claimed_rows_ ? "is cut short" : "is inconsistent", std::max(segments_, 1),
                                   rows_, *claimed_rows_));
        if (rows_ == 0 && segments_ > 0)
            file_.fail(fmt::format("is cut short: segment {} has no subfaults", segments_));
        rows_ = 0;
        claimed_rows_.reset();
    }

    // From its column, or else from the comments.
    double value_in(const Line& line, std::string_view name, std::optional<double> otherwise = {}) const {
        const auto column = std::ranges::find(columns_, name);
        if (column != columns_.end()) return line.number(column - columns_.begin(), name);
        if (!otherwise) throw InputError(line.origin, fmt::format("nothing gives the {} of this subfault", name));
        return *otherwise;
    }

    Fault subfault_in(const Line& line) const {
        namespace k = key::fault;
        constexpr double kilometre = 1e3, unknown_slip = 999;
        if (line.words.size() < columns_.size()) throw InputError(line.origin, "this row is cut short");
        const double slip = value_in(line, "slip") * (is_param_ ? 0.01 : 1), rake = value_in(line, "rake", rake_);
        if (std::abs(slip) >= unknown_slip) throw InputError(line.origin, "the slip of this subfault is not known");
        Record source = blank_fault(line.origin);
        source.set(key::place::at, Point{value_in(line, "lon"), value_in(line, "lat")}, line.origin);
        source.set(k::anchor, is_param_ ? "centre" : anchor_);
        for (const auto& [param, value] : {std::pair(&k::strike, value_in(line, "strike", strike_)),
                                           {&k::dip, value_in(line, "dip", dip_)},
                                           {&k::rake, slip < 0 ? std::remainder(rake + 180, 360) : rake},
                                           {&k::slip, std::abs(slip)},
                                           {&k::length, kilometre * value_in(line, "dx", length_)},
                                           {&k::width, kilometre * value_in(line, is_param_ ? "dy" : "dz", width_)}})
            source.set(*param, value, line.origin);
        // Rounding may leave the top row a little above the ground.
        const Fault buried = fault_of(source);
        const double depth = kilometre * value_in(line, is_param_ ? "depth" : "z"), least = buried.depth - buried.top();
        source.set(k::depth, depth > least - 0.05 * buried.width ? std::max(depth, least) : depth, line.origin);
        Fault fault = fault_of(source);
        // In a .param file the rise and the fall of the slip rate each have a column.
        const double rise =
            is_param_ ? value_in(line, "t_ris", 0) + value_in(line, "t_fal", 0) : value_in(line, "rise", 0);
        const double start = value_in(line, is_param_ ? "t_rup" : "trup", 0);
        // Files write 999 for a time that is not known.
        fault.time =
            (start > 0 && start != unknown_slip ? start : 0) + (rise > 0 && rise != unknown_slip ? rise / 2 : 0);
        const double moment = is_param_ ? 1e-7 * value_in(line, "mo", 0) : value_in(line, "sf_moment", 0);
        if (moment > 0 && fault.slip > 0) fault.rigidity = moment / (fault.length * fault.width * fault.slip);
        return fault;
    }

    const Input& file_;
    FaultList list_;
    bool is_param_ = false, is_outline_ = false;
    std::string anchor_ = "top-centre";  // SRCMOD's rule, unless the file says otherwise
    std::vector<std::string> columns_;
    std::optional<double> strike_, dip_, rake_, length_, width_, claimed_rows_;
    double claimed_segments_ = 0;
    int segments_ = 0, rows_ = 0;
};

}  // namespace

FaultList read_slip_model(const Input& file) {
    SlipModel model(file);
    for_each_line(read_text_file(file.path, file.origin), file.path, [&](const Line& line) { model.read(line); });
    return std::move(model).finish();
}

}  // namespace wt
