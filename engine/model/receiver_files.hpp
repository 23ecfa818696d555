// Tables that a [[receiver]] names: a list of places, or what was observed at one.
#pragma once

#include "engine/files/places.hpp"
#include "engine/files/series.hpp"
#include "engine/model/grid.hpp"

namespace wt {

struct ReceiverList {
    std::vector<Place> places;
    bool is_line = false;  // they are many, and evenly spaced along one, so they make a gather
};

// These throw an InputError.
void load_receiver_list(Scene& scene, Record& receiver, const Grid& grid);
void load_observations(Scene& scene, Record& receiver);

// The key that holds its list of places, if it has one.
inline const ParamInfo& listing_key(const Record& receiver) {
    return receiver.has(key::receiver::ring) ? static_cast<const ParamInfo&>(key::receiver::ring) : key::receiver::file;
}
// Null unless it names such a file, or is a ring.
inline std::shared_ptr<const ReceiverList> listed_receivers(const Record& item) {
    return item.section().name == "receiver" ? item.content<ReceiverList>(listing_key(item)) : nullptr;
}
inline std::shared_ptr<const std::vector<Sample>> observations_of(const Record& receiver) {
    return receiver.content<std::vector<Sample>>(key::receiver::observed);
}

// Between neighbours, of a receiver that forms one.
double spacing_of_line(const Record& receiver);

inline bool forms_line(const Record& receiver) {
    const auto list = listed_receivers(receiver);
    return list ? list->is_line : key::place::is_line(receiver);
}

}  // namespace wt
