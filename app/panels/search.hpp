// Finding scenes by the words of their cards.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/scene/toml.hpp"

namespace wt {

struct Listing {
    std::string name;
    Card card;
    std::string family;  // the title of the blank scene of its kind
    bool is_blank = false;
};

// Lessons first, then by topic, and the blank scenes last.
std::vector<Listing> gallery_listings();

// Those that have every word, in any of its forms or as a synonym, with the best first. A word that none has may be the
// start of one.
std::vector<Listing> search_listings(std::span<const Listing> listings, std::string_view query);

}  // namespace wt
