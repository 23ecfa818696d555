#include "app/panels/search.hpp"

#include <libstemmer.h>

#include <map>
#include <set>
#include <sstream>

#include "engine/base/embedded.hpp"
#include "engine/model/library.hpp"
#include "engine/model/registry.hpp"

namespace wt {

std::span<const EmbeddedFile> synonym_files();

namespace {

Texts words_in(std::string_view text) {
    Texts words(1);
    for (const unsigned char letter : text) {
        if (std::isalnum(letter) != 0 || letter > 127) {
            words.back() += static_cast<char>(std::tolower(letter));
        } else if (!words.back().empty()) {
            words.emplace_back();
        }
    }
    std::erase(words, "");
    return words;
}

std::string stem_of_word(const std::string& word) {
    static const std::unique_ptr<sb_stemmer, void (*)(sb_stemmer*)> stemmer(sb_stemmer_new("english", nullptr),
                                                                            sb_stemmer_delete);
    const sb_symbol* stem =
        sb_stemmer_stem(stemmer.get(), reinterpret_cast<const sb_symbol*>(word.data()), static_cast<int>(word.size()));
    return {reinterpret_cast<const char*>(stem), static_cast<std::size_t>(sb_stemmer_length(stemmer.get()))};
}

// Each line of the file is a set of them.
std::set<std::string> synonyms_of(const std::string& stem) {
    std::set<std::string> found;
    std::istringstream lines{std::string(synonym_files().front().bytes)};
    for (std::string line; std::getline(lines, line);) {
        Texts stems = words_in(line);
        std::ranges::transform(stems, stems.begin(), stem_of_word);
        if (std::ranges::count(stems, stem) > 0) found.insert(stems.begin(), stems.end());
    }
    return found;
}

// For each listing: more for a word of its title than of its text, and 0 for none.
std::vector<int> scores_of(std::span<const Listing> listings,
                           const std::function<int(const std::string& word)>& worth) {
    std::vector<int> scores;
    for (const auto& [name, card, family, is_blank] : listings) {
        int score = 0;
        for (const std::string& word : words_in(name + ' ' + card.title)) score = std::max(score, 3 * worth(word));
        for (const std::string& text : {card.description, card.question, card.topic, card.physics, family})
            for (const std::string& word : words_in(text)) score = std::max(score, worth(word));
        scores.push_back(score);
    }
    return scores;
}

std::vector<int> scores_for(std::span<const Listing> listings, const std::string& asked) {
    const std::string stem = stem_of_word(asked);
    const std::set<std::string> synonyms = synonyms_of(stem);
    std::vector<int> scores = scores_of(listings, [&](const std::string& word) {
        const std::string own = stem_of_word(word);
        return own == stem ? 2 : synonyms.contains(own) ? 1 : 0;
    });
    if (std::ranges::count(scores, 0) < std::ssize(scores)) return scores;
    return scores_of(listings, [&](const std::string& word) { return word.starts_with(asked) ? 1 : 0; });
}

}  // namespace

std::vector<Listing> gallery_listings() {
    std::vector<Listing> listings, blanks;
    for (const std::string& name : blank_scenes()) {
        const Card card = built_in_card(name);
        blanks.push_back({name, card, card.title, true});
    }
    for (const std::string& name : built_in_scenes()) {
        const Card card = built_in_card(name);
        const auto blank = std::ranges::find_if(
            blanks, [&](const Listing& own) { return own.card.physics == card.physics && own.card.kind == card.kind; });
        listings.push_back(
            {name, card,
             blank != blanks.end() ? blank->family : std::string(physics_named(card.physics).traits().title)});
    }
    std::ranges::sort(listings, {}, [](const Listing& own) {
        return std::tuple(!own.card.is_lesson, own.card.topic, own.card.title);
    });
    listings.insert(listings.end(), blanks.begin(), blanks.end());
    return listings;
}

std::vector<Listing> search_listings(std::span<const Listing> listings, std::string_view query) {
    constexpr std::size_t most_words = 12;
    std::vector<int> totals(listings.size(), 1);
    Texts words = words_in(query);
    words.resize(std::min(words.size(), most_words));
    for (const std::string& word : words) {
        const std::vector<int> scores = scores_for(listings, word);
        std::ranges::transform(totals, scores, totals.begin(),
                               [](int total, int score) { return total > 0 && score > 0 ? total + score : 0; });
    }
    std::multimap<int, Listing, std::greater<>> ranked;
    for (std::size_t i = 0; i < listings.size(); ++i) {
        if (totals[i] > 0) ranked.emplace(listings[i].name == query ? 1000 : totals[i], listings[i]);
    }
    std::vector<Listing> found;
    for (auto& [total, listing] : ranked) found.push_back(std::move(listing));
    return found;
}

}  // namespace wt
