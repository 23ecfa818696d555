#include "engine/files/headings.hpp"

#include <algorithm>

#include "engine/base/unit_names.hpp"
#include "engine/files/input.hpp"
#include "engine/files/text.hpp"

namespace wt {

namespace heading {
const Heading name{{"name", "station", "receiver", "gauge", "label", "code", "id", "station name", "station code",
                    "station id", "receiver name", "gauge name"}};
const Heading x{{"x", "east", "easting", "distance"}, Unit::metre};
const Heading y{{"y", "north", "northing"}, Unit::metre};
const Heading z{{"z", "depth", "down"}, Unit::metre};
const Heading longitude{{"longitude", "lon", "long", "lng"}, Unit::degree};
const Heading latitude{{"latitude", "lat"}, Unit::degree};

const Heading time{{"time", "t", "twt", "time since earthquake", "time since the earthquake"}, Unit::second};
const Heading value{{"amplitude", "value", "height", "eta", "level", "pressure", "velocity"}};

const Heading depth{{"depth"}, Unit::metre};
const Heading strike{{"strike"}, Unit::degree};
const Heading dip{{"dip"}, Unit::degree};
const Heading rake{{"rake"}, Unit::degree};
const Heading length{{"length", "length along strike"}, Unit::metre};
const Heading width{{"width", "width along dip", "width down dip"}, Unit::metre};
const Heading slip{{"slip"}, Unit::metre};
const Heading anchor{{"anchor", "reference", "reference point"}};
}  // namespace heading

namespace {

std::string with_single_spaces(std::string text) {
    std::ranges::replace_if(
        text, [](char mark) { return mark == '_' || mark == '-' || mark == ',' || mark == '#'; }, ' ');
    std::string joined;
    for (std::string_view rest = text, word; !(word = take_word(rest)).empty();)
        joined.append(joined.empty() ? "" : " ").append(word);
    return joined;
}

// Where the name ends and the unit starts in "time min", "x in km", "x/km" and "vx mm/s".
std::size_t start_of_unit(std::string_view words) {
    const std::size_t space = words.rfind(' '), slash = words.find('/', space + 1);
    if (space != std::string_view::npos && is_unit(words.substr(space + 1))) return space;
    return slash != std::string_view::npos && is_unit(words.substr(slash + 1)) ? slash : std::string_view::npos;
}

}  // namespace

WrittenHeading::WrittenHeading(std::string_view written) : text(written) {
    const std::size_t open = written.find_first_of("([");
    if (open != std::string_view::npos && (written.ends_with(')') || written.ends_with(']'))) {
        unit = written.substr(open + 1, written.size() - open - 2);
        name = lower_case(with_single_spaces(std::string(written.substr(0, open))));
        return;
    }
    const std::string words = with_single_spaces(text);
    const std::size_t end = start_of_unit(words);
    name = lower_case(words.substr(0, end));
    if (end != std::string::npos) unit = words.substr(end + 1);
    for (const std::string_view link : {" in", " /"}) {
        if (end != std::string::npos && name.ends_with(link)) name.resize(name.size() - link.size());
    }
    // A unit in full says what the column is: "seconds" can only be a time.
    if (!unit.empty() || name.size() < 4) return;
    if (find_unit_factor(name, Unit::second)) unit = std::exchange(name, "time");
    if (find_unit_factor(name, Unit::metre)) unit = std::exchange(name, "value");
}

bool WrittenHeading::is(const Heading& heading) const { return std::ranges::count(heading.names, name) > 0; }

bool WrittenHeading::resembles(const Heading& heading) const {
    const auto starts = [&](std::string_view known) {
        return name.starts_with(known) && name.size() > known.size() &&
               std::isalnum(static_cast<unsigned char>(name[known.size()])) == 0;
    };
    return !is(heading) && std::ranges::any_of(heading.names, starts);
}

bool WrittenHeading::is_known() const {
    namespace h = heading;
    return std::ranges::any_of(
        std::array{&h::name, &h::x, &h::y, &h::z, &h::longitude, &h::latitude, &h::time, &h::value},
        [&](const Heading* known) { return is(*known); });
}

}  // namespace wt
