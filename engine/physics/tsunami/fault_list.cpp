#include "engine/physics/tsunami/fault_list.hpp"

#include <fmt/format.h>

#include "engine/files/format.hpp"
#include "engine/files/table.hpp"
#include "engine/files/text.hpp"

namespace wt {
namespace {

std::string anchor_named(std::string_view cell) {
    std::string name = lower_case(std::string(cell));
    std::ranges::replace_if(
        name, [](char mark) { return mark == '_' || mark == ' '; }, '-');
    if (name.ends_with("center")) name.replace(name.size() - 2, 2, "re");
    return name == "centroid" ? "centre" : name;
}

class FaultTable {
public:
    explicit FaultTable(const Input& file)
        : table_(file, most_faults),
          longitude_(table_.need(heading::longitude)),
          latitude_(table_.need(heading::latitude)),
          anchor_(table_.find(heading::anchor)),
          length_factor_(table_.need(heading::length).factor) {
        namespace k = key::fault;
        for (const auto& [param, known] : {std::pair(&k::depth, &heading::depth),
                                           {&k::length, &heading::length},
                                           {&k::width, &heading::width},
                                           {&k::strike, &heading::strike},
                                           {&k::dip, &heading::dip},
                                           {&k::rake, &heading::rake},
                                           {&k::slip, &heading::slip}})
            columns_.emplace_back(param, table_.need(*known));
    }

    FaultList read(std::optional<Anchor> anchor) const {
        FaultList list{"faults"};
        for (std::size_t row = 0; row < table_.rows(); ++row) {
            Record source = source_in(row);
            list.lacks_anchors = list.lacks_anchors || !source.has(key::fault::anchor);
            if (anchor && !source.has(key::fault::anchor))
                source.set(key::fault::anchor, std::string(key::fault::anchor.choices[static_cast<int>(*anchor)]));
            list.add(fault_of(source), source.origin());
        }
        return list;
    }

private:
    Record source_in(std::size_t row) const {
        const Origin origin = table_.origin(row);
        Record source = blank_fault(origin);
        source.set(key::place::at, Point{table_.number(row, longitude_), table_.number(row, latitude_)}, origin);
        for (const auto& [param, column] : columns_) {
            source.set(*param, table_.number(row, column), origin);
            if (param->unit == Unit::metre && param != &key::fault::slip) check_for_kilometres(row, column);
        }
        if (anchor_ && !table_.text(row, anchor_->index).empty())
            source.set(key::fault::anchor, anchor_named(table_.text(row, anchor_->index)), origin);
        return source;
    }

    // A bare number is in metres, but faults are nearly always measured in kilometres.
    void check_for_kilometres(std::size_t row, const Table::Column& column) const {
        const auto bare = number_in(table_.text(row, column.index));
        const bool is_doubtful = column.what == "length" || length_factor_ != 1;
        if (!is_doubtful || !bare || *bare == 0 || *bare >= 1000 || !table_.header()[column.index].unit.empty()) return;
        throw InputError(table_.origin(row),
                         fmt::format("a {0} of {1} m is under 1 km; head its column with the unit, as in {0} (km)",
                                     column.what, *bare));
    }

    Table table_;
    Table::Column longitude_, latitude_;
    std::optional<Table::Column> anchor_;
    double length_factor_;
    std::vector<std::pair<const Param<double>*, Table::Column>> columns_;
};

}  // namespace

void FaultList::add(const Fault& fault, const Origin& origin) {
    if (faults.size() == most_faults)
        throw InputError(origin, fmt::format("there are too many faults; the limit is {}", most_faults));
    faults.push_back(fault);
}

Record blank_fault(const Origin& origin) {
    static const Section section = key::fault::section();
    return Record(section, origin);
}

FaultList read_faults(const Input& file, std::optional<Anchor> anchor) {
    constexpr std::size_t telling = 1'000'000;
    const bool is_easywave = file.extension() == ".flt" || file.start(telling).find("-location") != std::string::npos;
    FaultList list = format_of(file) == FileFormat::slip_model ? read_slip_model(file)
                     : is_easywave                             ? read_easywave_faults(file)
                                                               : FaultTable(file).read(anchor);
    if (list.faults.empty()) file.fail("holds 0 faults");
    return list;
}

}  // namespace wt
