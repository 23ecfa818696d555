#include "engine/scene/toml_outline.hpp"

#include <fmt/format.h>

#include "engine/scene/limits.hpp"

namespace wt {
namespace {

constexpr std::size_t deepest = 100, most_entries = 1'000'000, passage_bytes = 65'536;

bool holds_events(std::string_view key) { return key == "event" || key == "step"; }

class Outliner {
public:
    Outliner(std::string_view text, const Origin& start) : text_(text), start_(start) {}

    std::vector<Passage> passages() && {
        if (text_.starts_with("\xEF\xBB\xBF")) at_ = line_start_ = 3;
        while (at_ < text_.size()) read_token();
        end_passage(text_.size());
        for (const auto& [section, count] : added_)
            check_count(section, count - std::min(count, removed_), origin_of_last_);
        return can_part_ ? std::move(passages_) : std::vector<Passage>{};
    }

private:
    // A table or a list that is still open.
    struct Level {
        bool is_list = false;
        std::size_t depth = 0, entries = 0;
    };

    void read_token() {
        const char letter = text_[at_];
        switch (letter) {
            case '\n': return start_line();
            case '#': at_ = std::min(text_.find('\n', at_), text_.size()); return;
            case '"':
            case '\'': return note_word(read_string());
            case '[': in_key_&& levels_.size() == 1 ? open_header() : open(true); break;
            case '{': open(false); break;
            case ']':
            case '}': in_header_ ? close_header() : close(); break;
            case '=': close_key(); break;
            case ',': start_entry(); break;
            case '.':
            case ' ':
            case '\t':
            case '\r': break;
            default: return note_word(read_word());
        }
        ++at_;
    }

    std::string_view read_word() {
        const auto ends = [&](char letter) {
            return std::string_view(" \t\r\n,=[]{}#\"'").find(letter) != std::string_view::npos ||
                   (in_key_ && letter == '.');
        };
        const std::size_t first = at_;
        while (at_ < text_.size() && !ends(text_[at_])) ++at_;
        return text_.substr(first, at_ - first);
    }

    // Without its quotes.
    std::string_view read_string() {
        const char quote = text_[at_];
        const std::string fence(text_.substr(at_).starts_with(std::string(3, quote)) ? 3 : 1, quote);
        const std::size_t first = at_ += fence.size();
        for (bool is_escaped = false; at_ < text_.size(); ++at_) {
            if (text_[at_] == '\n') ++lines_, line_start_ = at_ + 1;
            if (text_[at_] == quote && !is_escaped && text_.substr(at_).starts_with(fence)) break;
            is_escaped = quote == '"' && !is_escaped && text_[at_] == '\\';
        }
        const std::string_view content = text_.substr(first, at_ - first);
        // Text in three quotes may itself end with quotes.
        at_ = std::min(fence.size() == 1 ? at_ + 1 : text_.find_first_not_of(quote, at_), text_.size());
        return content;
    }

    void start_line() {
        line_start_ = ++at_;
        ++lines_;
        in_header_ = false;
        if (levels_.size() == 1) start_entry();
    }

    void start_entry() {
        path_.resize(levels_.back().depth);
        in_key_ = !levels_.back().is_list;
    }

    void note_word(std::string_view word) {
        if (in_key_) return descend(word);
        if (path_.size() > 1 && path_[0] == "event" && last_key() == "remove") ++removed_;
        if (levels_.back().is_list) count_entry(levels_.back().entries);
    }

    void descend(std::string_view key) {
        if (path_.size() == deepest)
            throw InputError(origin(),
                             fmt::format("keys and lists nest at most {} deep, with a level for each dot", deepest));
        if (key.size() > most_entries)
            throw InputError(origin(true), fmt::format("a key has at most {} letters", most_entries));
        // An escape could spell any name.
        if (path_.empty() && key.find('\\') != std::string_view::npos) can_part_ = false;
        path_.push_back(key);
    }

    void close_key() {
        if (!std::exchange(in_key_, false)) return;
        count_entry(levels_.back().entries);
        if (levels_.front().depth == 0 && !path_.empty() && holds_events(path_.front())) can_part_ = false;
    }

    void open(bool is_list) {
        if (Level& outer = levels_.back(); outer.is_list) {
            count_entry(outer.entries);
            if (is_list && outer.entries > most_points)
                throw InputError(origin(), fmt::format("a list must hold from 1 to {} points", most_points));
            if (!is_list) check_count(last_key(), outer.entries, outer.entries > most_items ? origin() : Origin{});
        }
        if (!is_list) note_addition();
        descend("");
        levels_.push_back({is_list, path_.size()});
        start_entry();
    }

    void close() {
        if (levels_.size() == 1) return;
        path_.resize(levels_.back().depth - 1);
        levels_.pop_back();
        in_key_ = false;
    }

    void open_header() {
        header_brackets_ = std::exchange(in_header_, true) ? 2 : 1;
        path_.clear();
    }

    void close_header() {
        in_header_ = in_key_ = false;
        if (path_.empty()) return;
        const bool starts_item = header_brackets_ == 2 && path_.size() == 1, is_event = holds_events(path_.front());
        levels_.front() = {false, path_.size()};
        if (starts_item) {
            const std::size_t count = ++listed_[path_.front()];
            if (count > most_items) check_count(path_.front(), count, origin(true));
        }
        if (!is_event) count_entry(headers_);
        note_addition();

        if (is_event && !starts_item && (path_.size() == 1 || path_.front() != open_list_)) can_part_ = false;
        if (!is_event || (starts_item && line_start_ - passage_start_ > passage_bytes)) end_passage(line_start_);
        if (!is_event) return;
        if (open_list_.empty()) passage_start_ = line_start_, passage_lines_ = lines_;
        open_list_ = path_.front();
    }

    void end_passage(std::size_t end) {
        if (std::exchange(open_list_, {}).empty()) return;
        passages_.push_back({text_.substr(passage_start_, end - passage_start_), passage_lines_});
    }

    // If the table that opens here is an item that an event adds.
    void note_addition() {
        std::array<std::string_view, 4> keys;
        std::size_t count = 0;
        for (const std::string_view key : path_) {
            if (!key.empty() && count < keys.size()) keys[count++] = key;
        }
        if (count == 3 && keys[0] == "event" && keys[1] == "add" && ++added_[keys[2]] > most_items)
            origin_of_last_ = origin();
    }

    void count_entry(std::size_t& entries) const {
        if (++entries > most_entries)
            throw InputError(origin(), fmt::format("a table or a list holds at most {} entries", most_entries));
    }

    std::string_view last_key() const {
        const auto key =
            std::find_if_not(path_.rbegin(), path_.rend(), [](std::string_view own) { return own.empty(); });
        return key == path_.rend() ? "" : *key;
    }

    Origin origin(bool of_line = false) const {
        if (start_.line == 0) return start_;
        return {start_.file, start_.line + lines_, static_cast<unsigned>(of_line ? 1 : at_ - line_start_ + 1)};
    }

    std::string_view text_;
    const Origin& start_;
    std::size_t at_ = 0, line_start_ = 0;
    unsigned lines_ = 0;

    std::vector<Level> levels_{Level{}};  // first the table that the last header opened
    std::vector<std::string_view> path_;  // the keys that lead here, and an empty one for each bracket or brace
    bool in_key_ = true, in_header_ = false;
    int header_brackets_ = 0;

    std::map<std::string_view, std::size_t> listed_, added_;  // by section
    std::size_t headers_ = 0, removed_ = 0;
    Origin origin_of_last_;  // of the additions

    std::vector<Passage> passages_;
    std::string_view open_list_;  // of the last table of a passage that has not ended
    std::size_t passage_start_ = 0;
    unsigned passage_lines_ = 0;
    bool can_part_ = true;  // unless an event is written in another way, or goes on after another table
};

}  // namespace

std::vector<Passage> outline_of_toml(std::string_view text, const Origin& start) {
    return Outliner(text, start).passages();
}

}  // namespace wt
