#include "engine/files/cells.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <memory>

#include "engine/base/unit_names.hpp"
#include "engine/files/text.hpp"

namespace wt {

std::optional<CellNumber> quantity_in(std::string_view cell) {
    if (const auto number = number_in(cell)) return CellNumber{*number, cell};
    std::size_t end = cell.find_first_not_of("0123456789+-.,eE", cell.starts_with("−") ? 3 : 0);
    const std::optional<double> number = end == std::string_view::npos ? std::nullopt : number_in(cell.substr(0, end));
    if (!number) return std::nullopt;
    std::string_view unit = cell.substr(end);
    unit.remove_prefix(unit.starts_with(' ') ? 1 : 0);
    return is_unit(unit) ? std::optional(CellNumber{*number, cell.substr(0, end), unit}) : std::nullopt;
}

Cells::Cells(std::string_view text, const std::string& name, std::size_t most_rows) : name_(name) {
    constexpr std::size_t telling = 32768;
    std::size_t best = 0;
    for (const char mark : {';', '\t', ',', ' '}) {
        Cells trial(name, mark);
        trial.split(text.substr(0, telling), most_rows);
        std::size_t count = 0;
        for (std::size_t row = 0; row < trial.rows(); ++row)
            count += trial.width(row) > 1 ? trial.numbers(row, telling) : 0;
        if (count > best) best = count, separator_ = mark;
    }
    if (const auto line = split(text, most_rows))
        throw InputError({name, *line, 1}, "a quotation mark opens in this row and never closes");
}

// A line at a time, so that each row knows where it began.
std::optional<unsigned> Cells::split(std::string_view text, std::size_t most_rows) {
    const auto on_cell = [](void* cell, std::size_t size, void* self) {
        static_cast<Cells*>(self)->add_cell({static_cast<const char*>(cell), size});
    };
    const auto on_row = [](int /*terminator*/, void* self) { static_cast<Cells*>(self)->end_row(); };
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL);
    const std::unique_ptr<csv_parser, void (*)(csv_parser*)> release(&parser, csv_free);
    csv_set_delim(&parser, separator_);
    csv_set_blk_size(&parser, 1 << 20);
    for (unsigned number = 1; !text.empty(); ++number) {
        if (rows() > most_rows) return std::nullopt;
        std::string_view line = take_line(text);
        if (line_ == 0) line_ = number;
        if (separator_ == ' ') {
            for (std::string_view word; !(word = take_word(line)).empty();) add_cell(word);
        } else {
            csv_parse(&parser, line.data(), line.size(), on_cell, on_row, this);
        }
        if (cells_in_row_ > most_words_in_a_line)
            throw InputError({name_, line_, 1}, fmt::format("this row has more than {} cells", most_words_in_a_line));
        if (separator_ == ' ') end_row();
    }
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    return csv_fini(&parser, on_cell, on_row, this) == 0 ? std::nullopt : std::optional(line_);
}

// Empty cells are stored only once something follows them.
void Cells::add_cell(std::string_view cell) {
    const std::size_t first = cell.find_first_not_of(' ');
    if (++cells_in_row_ > most_words_in_a_line || first == std::string_view::npos) {
        ++empty_cells_;
        return;
    }
    ends_.resize(ends_.size() + std::exchange(empty_cells_, 0), static_cast<std::uint32_t>(text_.size()));
    text_ += cell.substr(first, cell.find_last_not_of(' ') - first + 1);
    ends_.push_back(static_cast<std::uint32_t>(text_.size()));
}

void Cells::end_row() {
    if (cells_in_row_ > most_words_in_a_line) return;  // split() refuses it, since libcsv is no place to throw
    if (ends_.size() - 1 > first_cell(rows())) rows_.push_back({static_cast<std::uint32_t>(ends_.size() - 1), line_});
    cells_in_row_ = empty_cells_ = line_ = 0;
}

std::string_view Cells::at(std::size_t row, std::size_t column) const {
    if (column >= width(row)) return {};
    const std::size_t cell = first_cell(row) + column;
    return std::string_view(text_).substr(ends_[cell], ends_[cell + 1] - ends_[cell]);
}

std::size_t Cells::numbers(std::size_t row, std::size_t enough) const {
    std::size_t count = 0;
    for (std::size_t column = 0; column < width(row) && count < enough; ++column)
        count += quantity_in(at(row, column)) ? 1 : 0;
    return count;
}

}  // namespace wt
