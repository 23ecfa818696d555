// Files of faults: easyWave's, and tables.
#include <fmt/format.h>

#include "engine/files/table.hpp"
#include "engine/tsunami/fault.hpp"

namespace wt {
namespace {

constexpr std::size_t most_faults = 20'000;

const Section& section() {
    static const Section section = key::fault::section();
    return section;
}

// One line of a list, as the source that would describe the same fault.
class FaultLine {
public:
    explicit FaultLine(const Line& line) : line_(line), source_(section(), line.origin) {
        while (next_ < line.words.size()) read(line.words[next_++]);
        for (const auto& [key, word] : {std::pair("at", "-location"), {"dip", "-dip"}, {"rake", "-rake"}}) {
            if (!source_.has(*section().find(key)))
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

    void read(const std::string& word) {
        const std::map<std::string_view, const Param<double>*> plain{
            {"-strike", &key::fault::strike}, {"-dip", &key::fault::dip},   {"-rake", &key::fault::rake},
            {"-mw", &key::fault::magnitude},  {"-slip", &key::fault::slip}, {"-rigidity", &key::fault::rigidity}};
        if (plain.contains(word)) return take(*plain.at(word));
        if (word == "-location") {
            source_.set(key::place::at, Point{line_.number(next_, "longitude"), line_.number(next_ + 1, "latitude")},
                        line_.origin);
            next_ += 2;
            take(key::fault::depth, 1e3);
        } else if (word == "-size") {
            take(key::fault::length, 1e3);
            take(key::fault::width, 1e3);
        } else if (word == "-refpos") {
            read_anchor();
        } else if (word == "-adjust_depth") {
            adjusts_ = true;
        } else {
            std::vector<std::string_view> known{"-location", "-size", "-refpos", "-adjust_depth"};
            for (const auto& [name, param] : plain) known.push_back(name);
            throw InputError(line_.origin, unknown("word", word, known));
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

    const Line& line_;
    Record source_;
    std::size_t next_ = 0;
    bool adjusts_ = false;
};

Fault fault_in(const Table& table, const Line& row) {
    Record source(section(), row.origin);
    source.set(key::place::at,
               Point{row.number(table.needed({"longitude", "lon"}), "longitude"),
                     row.number(table.needed({"latitude", "lat"}), "latitude")},
               row.origin);
    for (const Param<double>* param : {&key::fault::strike, &key::fault::dip, &key::fault::rake, &key::fault::depth,
                                       &key::fault::length, &key::fault::width, &key::fault::slip}) {
        const std::size_t column = table.needed({param->key});
        source.set(*param, row.number(column, param->key) * table.factor(column, param->unit == Unit::metre ? "m" : ""),
                   row.origin);
    }
    if (source[key::fault::length] < 1000)
        throw InputError(row.origin,
                         "this fault is under 1 km long; if the table is in km, head its columns like length_km");
    if (const auto column = table.column({"anchor", "reference"})) {
        std::string anchor = lower_case(row.words[*column]);
        std::ranges::replace_if(
            anchor, [](char mark) { return mark == '_' || mark == ' '; }, '-');
        source.set(key::fault::anchor, anchor, row.origin);
    }
    return fault_of(source);
}

}  // namespace

std::vector<Fault> read_faults(const std::filesystem::path& path, const Origin& origin) {
    const Input file{path, origin};
    const std::string text = read_text_file(path, origin);
    std::optional<Table> table;
    if (file.extension() != ".flt" && text.find("-location") == std::string::npos) table.emplace(file);
    const std::vector<Line> lines = table ? table->rows() : lines_of_words(text, path.string());
    if (lines.empty() || lines.size() > most_faults)
        file.fail(fmt::format("holds {} faults; a list has from 1 to {}", lines.size(), most_faults));
    std::vector<Fault> faults;
    for (const Line& line : lines) {
        faults.push_back(table ? fault_in(*table, line) : FaultLine(line).fault());
        if (faults.back().is_round && lines.size() > 1)
            throw InputError(line.origin, "this fault needs -strike, since it is one of several");
    }
    return faults;
}

}  // namespace wt
