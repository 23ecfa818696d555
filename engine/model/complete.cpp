#include "engine/model/complete.hpp"

#include <fmt/format.h>

#include <set>

#include "engine/model/event_validator.hpp"
#include "engine/model/growth.hpp"
#include "engine/model/model.hpp"
#include "engine/model/parts.hpp"
#include "engine/model/physics.hpp"
#include "engine/model/receiver_files.hpp"
#include "engine/model/seed_codes.hpp"
#include "engine/scene/difference.hpp"
#include "engine/scene/edit.hpp"
#include "engine/scene/film_keys.hpp"
#include "engine/scene/item_keys.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/locating_keys.hpp"
#include "engine/scene/pins.hpp"
#include "engine/scene/processing_keys.hpp"

namespace wt {
namespace {

std::string stem_of(const Record& item) {
    if (item.section().is_direction) return std::get<std::string>(*item.value(key::cue::kind));
    return item.section().is_painted || is_label(item) ? kind_of_item(item) : item.section().name.substr(0, 1);
}

void complete_names(Scene& scene, const std::string& section) {
    std::vector<Record>& items = scene.records_to_edit(section);
    if (!items.empty()) check_count(section, items.size(), items.back().origin());
    std::set<std::string> names;
    for (const Record& item : items) {
        if (!item.has(key::name)) continue;
        const std::string name = item[key::name];
        if (is_index(name)) {
            throw InputError(item.origin(key::name),
                             fmt::format("the name \"{}\" would be taken for an index; add a letter", name));
        }
        if (!names.insert(name).second)
            throw InputError(item.origin(key::name), fmt::format("another {} is named \"{}\"", section, name));
    }
    if (names.size() == items.size()) return;
    for (const Event& event : scene.events) {
        for (const Edit& edit : event.edits) {
            if (const Add* add = std::get_if<Add>(&edit)) names.insert(add->item.value_or(key::name, {}));
        }
    }
    std::map<std::string, int> counts;
    for (Record& item : items) {
        while (!item.has(key::name)) {
            const std::string name = fmt::format("{}{}", stem_of(item), ++counts[stem_of(item)]);
            if (names.insert(name).second) item.set(key::name, name);
        }
    }
}

void name_additions(const Scene& scene, std::vector<Event>& events) {
    std::map<std::string, std::set<std::string>> used;  // by section
    std::map<std::string, int> counts;
    for (Event& event : events) {
        for (Edit& edit : event.edits) {
            Add* add = std::get_if<Add>(&edit);
            if (add == nullptr || add->item.has(key::name)) continue;
            const std::string &section = add->item.section().name, stem = stem_of(add->item);
            if (!used.contains(section)) used[section] = used_names(scene, section);
            while (!add->item.has(key::name)) {
                const std::string name = fmt::format("{}{}", stem, ++counts[section + stem]);
                if (!used[section].contains(name)) add->item.set(key::name, name);
            }
        }
    }
}

void complete_shape(Record& shape, const Scene& scene, const Grid& grid) {
    namespace k = key::shape;
    fill(shape, k::at, grid.centre());
    if (!grid.is_3d()) fill_part(shape, grid);
    for (const ParamInfo* param : std::initializer_list<const ParamInfo*>{&k::size, &k::points, &k::width})
        require(shape, *param);
    if (shape[k::kind] == ShapeKind::polygon && shape[k::points].size() < 3) {
        throw InputError(shape.origin(k::points), "a polygon needs at least three points");
    }
    if (shape.has(k::bottom) && shape[k::bottom] <= shape[k::top]) {
        throw InputError(shape.origin(k::bottom),
                         "a layer's bottom must be deeper than its top; depths count downward");
    }
    if (shape.uses(k::top) && std::abs(shape.value_or(k::dip, 0.0)) > 85)
        throw InputError(shape.origin(k::dip), "a layer dips by at most 85°");
    const auto paints = [&](const Property& property) { return shape.has(property.param); };
    const Property* wall = scene.physics().wall();
    if (k::paints(shape) && !shape.has(key::medium::material) &&
        std::ranges::none_of(scene.physics().properties(), paints)) {
        if (wall == nullptr || !is_barrier(shape[k::kind])) {
            throw InputError(shape.origin(),
                             fmt::format("this shape changes nothing; give it a property such as \"{}\"",
                                         shown_key(scene, shape, scene.physics().properties().front().param).key));
        }
        shape.set(wall->param, true);
    }
    fill(shape, k::hollow, wall != nullptr && shape.has(wall->param) && std::get<bool>(*shape.value(wall->param)));
}

void complete_place(Record& item, const Grid& grid, Point travel) {
    fill(item, key::place::at, grid.centre());
    for (const ParamInfo* end : {&key::place::from, &key::place::to}) {
        if (const ParamInfo* own = item.section().find(end->key)) require(item, *own);
    }
    check_on_grid(item, grid, travel);
}

void check_receiver_names(const Scene& scene) {
    std::size_t total = 0;
    std::map<std::string, const Record*> lines;
    for (const Record& receiver : scene.receivers()) {
        if (key::place::is_line(receiver)) lines[receiver[key::name]] = &receiver;
    }
    for (const Record& receiver : scene.receivers()) {
        check_receiver_count(total += receivers_in(receiver), receiver.origin());
        if (key::place::is_line(receiver)) continue;
        const std::string name = receiver[key::name];
        const std::size_t bar = name.rfind('_');
        const bool numbered =
            bar != std::string::npos && name.find_first_not_of("0123456789", bar + 1) == std::string::npos;
        if (numbered && lines.contains(name.substr(0, bar))) {
            throw InputError(receiver.origin(key::name),
                             fmt::format(R"(the line "{}" names its receivers like "{}")", name.substr(0, bar), name));
        }
    }
    const auto list =
        std::ranges::find_if(scene.receivers(), [](const Record& own) { return listed_receivers(own) != nullptr; });
    if (list == scene.receivers().end()) return;
    std::set<std::string> names;
    for (const Channel& channel : channels_of(scene)) {
        if (!names.insert(channel.name).second)
            throw InputError(list->origin(key::receiver::file),
                             fmt::format("two receivers record \"{}\"", channel.name));
    }
}

void check_can_change(const Set& set) {
    if (set.address.param->effect < Effect::restart && !set.address.has_key(key::name)) return;
    throw InputError(set.origin,
                     fmt::format("an event cannot change {}, which holds for a whole run", set.address.path()));
}

// Events come to address items by name. `scene` is as the event finds it. Its additions come first, so that its other
// edits may refer to them.
void pin(Edits& edits, Scene scene) {
    if (const Edits direction = take_direction(edits); !direction.empty())
        throw InputError(origin_of(direction.front()),
                         "an event cannot change the film or its cues; write a [[cue]] with a time");
    put_in_order(edits);
    std::set<Address> values;
    for (Edit& edit : edits) {
        const Set* set = std::get_if<Set>(&edit);
        if (set != nullptr) check_can_change(*set);
        name_items(edit, scene);
        if (set != nullptr && !values.insert(set->address).second)
            throw InputError(set->origin, fmt::format("this event sets {} twice", set->address.path()));
        if (const Add* add = std::get_if<Add>(&edit))
            scene.records_to_edit(add->item.section().name).push_back(add->item);
    }
    put_in_order(edits);
}

// Whether the touched items have names of their own.
bool has_distinct_names(std::span<const Record> items, Untouched untouched) {
    std::set<std::string_view> names;
    const auto name_of = [](const Record& item) -> std::string_view {
        return std::get<std::string>(*item.value(key::name));
    };
    for (const Record& item : untouched.rest_of(items)) {
        if (!item.has(key::name)) return false;
        names.insert(name_of(item));
    }
    const auto is_taken = [&](const Record& item) { return names.contains(name_of(item)); };
    return names.empty() || (std::ranges::none_of(items.first(untouched.head), is_taken) &&
                             std::ranges::none_of(items.last(untouched.tail), is_taken));
}

bool lacks_frequency(const Scene& scene) {
    return std::ranges::any_of(scene.sources(), [](const Record& source) {
        return key::source::has_wavelet(source) && !source.has(key::source::frequency);
    });
}

// The tables of `after`, its first source, and the items that differ from those of `before`, which is complete. Nothing
// if the other items have a say in how those are completed.
std::optional<Scene> touched_part(const Scene& before, const Scene& after) {
    if (after.physics().setup().ties_items(before) || after.physics().setup().ties_items(after)) return std::nullopt;
    Scene part = after;
    for (const Section& section : after.schema().sections()) {
        const auto old = before.records(section.name), items = after.records(section.name);
        const Untouched untouched = untouched_between(old, items);
        const auto touched = untouched.rest_of(items);
        const bool has_changed = !touched.empty() || old.size() != items.size();
        if (has_changed && !section.is_placed() && section.name != "view") return std::nullopt;
        if (!section.is_placed()) continue;
        if (items.size() > most_items || !has_distinct_names(items, untouched)) return std::nullopt;
        std::vector<Record> own(touched.begin(), touched.end());
        if (section.name == "source" && !items.empty() && (untouched.head > 0 || touched.empty()))
            own.insert(own.begin(), items.front());
        part.replace_records(section.name, std::move(own));
    }
    const auto is_list = [](const Record& receiver) { return receiver.has(key::receiver::file); };
    if (!part.receivers().empty() && std::ranges::any_of(after.receivers(), is_list)) return std::nullopt;
    const Medium& medium = after.physics().medium();
    if (lacks_frequency(part) && medium.slowest_speed(part) != medium.slowest_speed(after)) return std::nullopt;
    return background_speed(part) == background_speed(after) ? std::optional(part) : std::nullopt;
}

void check_order(const Record& record, const Param<double>& first, const Param<double>& last) {
    if (!record.has(last) || record[last] > record.value_or(first, 0.0)) return;
    throw InputError(record.origin(last),
                     fmt::format("\"{}\" must be later than \"{}\", which is {}", last.key, first.key,
                                 format_quantity(record.value_or(first, 0.0), Unit::second)));
}

// Of [film] and the cues.
void check_direction(const Scene& scene) {
    const Record& film = scene.film();
    check_order(film, key::film::from, key::film::to);
    for (const ParamInfo* end : {&key::film::sweep_from, &key::film::sweep_to}) require(film, *end);
    for (const Record& cue : scene.cues()) {
        require(cue, key::cue::until);
        require(cue, key::cue::at);
        check_order(cue, key::cue::time, key::cue::until);
    }
}

}  // namespace

void require(const Record& record, const ParamInfo& param) {
    if (record.uses(param) && !record.has(param)) {
        throw InputError(record.origin(),
                         fmt::format("this {} needs \"{}\". {}", record.section().name, param.key, param.help));
    }
}

void fill(Record& record, const ParamInfo& param, const Value& value) {
    const ParamInfo* own = record.section().find(param.key);
    if (own != nullptr && record.uses(*own) && !record.has(param)) record.set(param, value, record.origin());
}

void check_on_grid(const Record& record, const Grid& grid, Point travel) {
    for (const Param<Point>* param : {&key::place::at, &key::place::from, &key::place::to}) {
        if (!record.has(*param)) continue;
        for (const Point shift : {Point{}, travel}) {
            const Point place = record[*param] + shift;
            if (grid.contains(place)) continue;
            const std::string name = record.has(key::name) ? fmt::format(" \"{}\"", record[key::name]) : "";
            throw InputError(
                record.origin(*param),
                fmt::format("{}{} is off the grid at {}{}: {}", record.section().name, name, grid.format(place),
                            shift == Point{} ? "" : " by the last shot", grid.describe_extent()));
        }
    }
}

Scene with_names_for(Scene scene, const Edits& edits) {
    std::set<Address> renamed;
    for (const Edit& edit : edits) {
        const Address item = subject_of(edit);
        if (!item.section->is_list) continue;
        if (!is_index(item.item) && !renamed.contains(item) && find_record(scene, item) == nullptr) {
            complete_names(scene, item.section->name);
            if (find_record(scene, item) == nullptr) break;  // the edit itself will say so
        }
        if (const Set* set = std::get_if<Set>(&edit); set != nullptr && set->address.has_key(key::name) && set->value)
            renamed.insert({item.section, std::get<std::string>(*set->value)});
    }
    return scene;
}

Scene complete_without_events(Scene scene) {
    pins_of(scene);
    scene.physics().setup().load_medium(scene);
    const Grid grid = grid_of(scene);
    for (const Section& section : scene.schema().sections()) {
        if (section.is_list) complete_names(scene, section.name);
    }
    for (Record& source : scene.records_to_edit("source")) scene.physics().setup().load_source(scene, source, grid);
    for (Record& receiver : scene.records_to_edit("receiver"))
        scene.physics().setup().load_receiver(scene, receiver, grid);
    scene.physics().setup().complete(scene, grid);
    const double crossing = std::max({grid.size.x, grid.size.y, grid.size.z}) * grid.metres() / background_speed(scene);
    fill(scene.records_to_edit("").front(), key::top::duration, rounded(1.2 * crossing, 2));
    for (Record& shape : scene.records_to_edit("shape")) complete_shape(shape, scene, grid);

    const double frequency = lacks_frequency(scene) ? suited_frequency(scene, grid) : 0;
    const Point travel = scene.survey()[key::survey::step] * (scene.survey()[key::survey::shots] - 1);
    for (Point own_travel = travel; Record & source : scene.records_to_edit("source")) {
        complete_place(source, grid, is_off(source) ? Point{} : std::exchange(own_travel, {}));
        fill(source, key::source::frequency, frequency);
        if (key::source::has_wavelet(source) && !source.has(key::source::amplitude))
            fill(source, key::source::amplitude, scene.physics().acquisition().usual_amplitude(scene, source));
    }
    for (Record& receiver : scene.records_to_edit("receiver"))
        complete_place(receiver, grid, scene.survey()[key::survey::tow] ? travel : Point{});
    for (Record& label : scene.records_to_edit("label")) {
        fill(label, key::place::at, pair_of_place(grid.centre(), grid));
        for (const ParamInfo* end : {&key::place::from, &key::place::to})
            require(label, *label.section().find(end->key));
    }
    check_receiver_names(scene);
    check_direction(scene);
    check_processing(scene);
    picks_of(scene);
    origin_date(scene);
    return scene;
}

Scene complete_after(const Scene& scene, const Edits& edits) {
    Scene after = edited(scene, edits);
    std::optional<Scene> part = touched_part(scene, after);
    if (!part) return complete_without_events(std::move(after));
    part = complete_without_events(std::move(*part));
    for (const Section& list : scene.schema().sections()) {
        if (!list.is_placed()) continue;
        const std::string& section = list.name;
        const Untouched untouched = untouched_between(scene.records(section), after.records(section));
        const auto done = part->records(section).last(untouched.rest_of(after.records(section)).size());
        for (std::size_t i = 0; i < done.size(); ++i) after.record_to_edit(section, untouched.head + i) = done[i];
    }
    after.contents = part->contents;
    if (!part->receivers().empty()) check_receiver_names(after);
    return after;
}

Scene directed(const Scene& scene, const Edits& direction) {
    Scene after = edited(scene, direction);
    complete_names(after, "cue");
    check_direction(after);
    return after;
}

Scene complete(Scene scene) {
    scene = complete_without_events(std::move(scene));
    if (scene.events.empty()) return scene;

    check_count("event", scene.events.size(), scene.events.list().back().timing.origin());
    std::vector<Event> events = scene.events.list();
    std::ranges::stable_sort(events, {}, &Event::time);
    name_additions(scene, events);
    check_growth(scene, events);
    EventValidator validator(scene);
    for (Event& event : events) {
        pin(event.edits, validator.before(event.edits));
        validator.play(event.edits);
    }
    scene.events = std::move(events);
    return scene;
}

Scene with_events(Scene scene, std::vector<Event> events) {
    EventValidator validator(scene);
    for (Event& event : events) {
        const Scene before = validator.before(event.edits);
        event.edits = meaningful(before, event.edits);
        validator.play(event.edits);
    }
    scene.events = std::move(events);
    return scene;
}

}  // namespace wt
