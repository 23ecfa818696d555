// How much a scene may hold.
#pragma once

#include "engine/scene/scene.hpp"

namespace wt {

constexpr std::size_t most_items = 20'000, most_receivers = 100'000, most_points = 100'000, most_events = 500'000;

// These throw an InputError if there are too many.
void check_count(std::string_view section, std::size_t count, const Origin& origin);
void check_receiver_count(std::size_t count, const Origin& origin);

}  // namespace wt
