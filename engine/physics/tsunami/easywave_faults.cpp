// easyWave's lists of faults (.flt), in which each line is a fault, given by keywords in any order.
#include <fmt/format.h>

#include <set>

#include "engine/files/text.hpp"
#include "engine/physics/tsunami/fault_list.hpp"

namespace wt {
namespace {

constexpr auto keywords = std::to_array<std::string_view>(
    {"-location", "-size", "-refpos", "-adjust_depth", "-dip", "-mw", "-rake", "-rigidity", "-slip", "-strike"});

// easyWave looks for its keywords anywhere in a line, so one that seems to be commented out still counts there.
Line without_comment(Line line) {
    const auto start = std::ranges::find_if(line.words, [](const auto& word) { return word.find(';') < word.size(); });
    if (start == line.words.end()) return line;
    const std::string remark = start->substr(start->find(';') + 1);
    start->resize(start->find(';'));
    for (const std::string_view keyword : keywords) {
        const bool is_in_remark =
            remark == keyword || std::find(start + 1, line.words.end(), keyword) != line.words.end();
        if (is_in_remark && std::find(line.words.begin(), start, keyword) == start)
            throw InputError(line.origin, fmt::format("easyWave reads {} even after the \";\"; move it before that, or "
                                                      "delete it",
                                                      keyword));
    }
    line.words.erase(start->empty() ? start : start + 1, line.words.end());
    return line;
}

// One line of a list, as the source that would describe the same fault.
class FaultLine {
public:
    explicit FaultLine(const Line& line) : line_(without_comment(line)), source_(blank_fault(line.origin)) {
        // As in easyWave, other words are remarks, and the first of two values counts.
        for (std::set<std::string> seen; next_ < line_.words.size();) {
            const std::string& word = line_.words[next_++];
            const bool is_keyword = word[0] == '-' && std::isalpha(static_cast<unsigned char>(word[1])) != 0;
            if (is_keyword && seen.insert(word).second) read(word);
        }
        for (const auto& [key, word] : {std::pair("at", "-location"), {"dip", "-dip"}, {"rake", "-rake"}}) {
            if (!source_.has(*source_.section().find(key)))
                throw InputError(line.origin, fmt::format("this fault needs {}", word));
        }
        if (!source_.has(key::fault::magnitude) && !(source_.has(key::fault::slip) && source_.has(key::fault::length)))
            throw InputError(line.origin, "this fault needs -mw, or both -size and -slip");
    }

    Fault fault() const {
        Record source = source_;
        if (adjusts_) source.unset(key::fault::depth);
        Fault fault = fault_of(source);
        if (adjusts_) fault.depth = std::max(source_[key::fault::depth], fault.depth - fault.top());
        fault.is_round = !source.has(key::fault::strike);
        return fault;
    }

private:
    void take(const Param<double>& param, double factor = 1) {
        source_.set(param, factor * line_.number(next_++, param.key), line_.origin);
    }

    // easyWave writes 0 for a magnitude or a size that is not given.
    void take_unless_zero(const Param<double>& param, double factor = 1) {
        if (line_.number(next_, param.key) == 0) {
            ++next_;
        } else {
            take(param, factor);
        }
    }

    void read(const std::string& word) {
        const std::map<std::string_view, const Param<double>*> plain{{"-strike", &key::fault::strike},
                                                                     {"-dip", &key::fault::dip},
                                                                     {"-rake", &key::fault::rake},
                                                                     {"-slip", &key::fault::slip},
                                                                     {"-rigidity", &key::fault::rigidity}};
        if (plain.contains(word)) return take(*plain.at(word));
        if (word == "-mw") return take_unless_zero(key::fault::magnitude);
        if (word == "-location") {
            source_.set(key::place::at, Point{line_.number(next_, "longitude"), line_.number(next_ + 1, "latitude")},
                        line_.origin);
            next_ += 2;
            take(key::fault::depth, 1e3);
        } else if (word == "-size") {
            take_unless_zero(key::fault::length, 1e3);
            take_unless_zero(key::fault::width, 1e3);
        } else if (word == "-refpos") {
            read_anchor();
        } else if (word == "-adjust_depth") {
            adjusts_ = true;
        } else {
            throw InputError(line_.origin, unknown("word", word, keywords));
        }
    }

    void read_anchor() {
        constexpr std::array<std::string_view, 5> codes{"C", "MT", "BT", "BB", "MB"};  // in the order of Anchor
        std::string code = next_ < line_.words.size() ? line_.words[next_++] : "";
        for (char& letter : code) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
        const auto index = static_cast<std::size_t>(std::ranges::find(codes, code) - codes.begin());
        if (index == codes.size()) throw InputError(line_.origin, unknown("-refpos", code, codes));
        source_.set(key::fault::anchor, std::string(key::fault::anchor.choices[index]));
    }

    Line line_;
    Record source_;
    std::size_t next_ = 0;
    bool adjusts_ = false;
};

}  // namespace

FaultList read_easywave_faults(const Input& file) {
    FaultList list{"faults"};
    std::optional<Origin> round;
    for_each_line(read_text_file(file.path, file.origin), file.path, [&](const Line& line) {
        list.add(FaultLine(line).fault(), line.origin);
        if (list.faults.back().is_round && !round) round = line.origin;
        if (round && list.faults.size() > 1)
            throw InputError(*round, "this fault needs -strike, since it is one of several");
    });
    return list;
}

}  // namespace wt
