#include "engine/scene/limits.hpp"

#include <fmt/format.h>

namespace wt {
void check_count(std::string_view section, std::size_t count, const Origin& origin) {
    if (section == "event" || section == "step") {
        if (count > most_events)
            throw InputError(origin, fmt::format("a scene holds at most {} {}s", most_events, section));
    } else if (count > most_items) {
        throw InputError(origin, fmt::format("a scene holds at most {} of [[{}]]", most_items, section));
    }
}

void check_receiver_count(std::size_t count, const Origin& origin) {
    if (count > most_receivers)
        throw InputError(origin, fmt::format("a scene holds at most {} receivers", most_receivers));
}

}  // namespace wt
