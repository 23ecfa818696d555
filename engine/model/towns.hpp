// The towns that are built in, from GeoNames: the large cities, and the smaller towns by the sea.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/model/grid.hpp"

namespace wt {

struct Town {
    std::string name, country;
    std::string spelling;  // of its name, as plainly_spelt gives it
    Point at;
    double population = 0;
    double isolation = 0;  // metres to the nearest town that is larger
};

// The largest first. They are unpacked the first time that they are wanted.
std::span<const Town> all_towns();

// In lower case and without accents, with one space between words.
std::string plainly_spelt(std::string_view name);

// Those with a word that starts as each word of the query does; all but the first may be of the country. Towns on the
// grid come first, and then the closest match and the largest.
std::vector<const Town*> find_towns(std::string_view query, const Grid& grid, std::size_t most);

// Whether a scene is a map of real ground, and not of a flat floor that only borrows the place.
bool has_towns(const Scene& scene, const Grid& grid);

}  // namespace wt
