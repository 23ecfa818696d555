#include "engine/sim/resizing.hpp"

#include "engine/model/complete.hpp"
#include "engine/model/model_file.hpp"
#include "engine/model/physics.hpp"
#include "engine/model/shapes.hpp"
#include "engine/scene/edit.hpp"
#include "engine/scene/film_keys.hpp"
#include "engine/scene/item_keys.hpp"

namespace wt {
namespace {

double longest_of(Point size) { return std::max({size.x, size.y, size.z}); }

bool is_outside(const Record& item, const Grid& grid) {
    if (item.section().name == "shape" && !grid.is_3d()) {
        const std::vector<Mark> marks = marks_of(item, grid);
        const auto misses = [&](const Mark& mark) { return mark.bounds.cut_to(grid.cells()).empty(); };
        return !marks.empty() && std::ranges::all_of(marks, misses);
    }
    return std::ranges::any_of(place_keys_of(item), [&](const Param<Point>* own) {
        const Point place = item[*own];
        return !grid.contains(is_label(item) ? place_of_pair(place, grid) : place);
    });
}

// The power of the scale that a key goes with.
int dimension_of(const ParamInfo& param) {
    if (param.is_film_time) return 0;
    if (param.unit == Unit::hertz || param.unit == Unit::per_second) return -1;
    if (param.key == key::top::playback.key) return 1;
    return param.unit == Unit::metre || param.unit == Unit::second || param.unit == Unit::viscosity ? 1 : 0;
}

Value scaled_value(Value value, double factor) {
    const auto number = [&](double own) { return rounded(own * factor, 12); };
    const auto point = [&](Point own) { return Point{number(own.x), number(own.z), number(own.y)}; };
    if (auto* own = std::get_if<double>(&value)) *own = number(*own);
    if (auto* own = std::get_if<Point>(&value)) *own = point(*own);
    if (auto* own = std::get_if<Points>(&value)) std::ranges::transform(*own, own->begin(), point);
    return value;
}

bool is_per_metre(const Record& record, const ParamInfo& param) {
    return param.key == key::source::amplitude.key && key::place::is_line(record);
}

void scale_record(Record& record, double factor) {
    for (const ParamInfo& param : record.section().params) {
        const int power = is_per_metre(record, param) && record.gives(param) ? -1 : dimension_of(param);
        const bool has_size =
            record.gives(param) || (record.uses(param) && param.fallback && power != 0 &&
                                    *param.fallback != Value(0.0) && *param.fallback != Value(Point{}));
        if (has_size && power != 0) record.set(param, scaled_value(*record.value(param), std::pow(factor, power)));
    }
}

std::vector<Event> scaled_events(std::vector<Event> events, const Scene& scene, double factor) {
    std::map<Address, Record> added;
    const auto power_of = [&](const Address& address) {
        const auto own = added.find(address.record());
        const Record* record = own != added.end() ? &own->second : find_record(scene, address);
        return record != nullptr && is_per_metre(*record, *address.param) ? -1 : dimension_of(*address.param);
    };
    for (Event& event : events) {
        scale_record(event.timing, factor);
        for (Edit& edit : event.edits) {
            if (Add* add = std::get_if<Add>(&edit)) {
                scale_record(add->item, factor);
                added.insert_or_assign(subject_of(edit), add->item);
            }
            if (Set* set = std::get_if<Set>(&edit); set != nullptr && set->value)
                set->value = scaled_value(*set->value, std::pow(factor, power_of(set->address)));
        }
    }
    return events;
}

// Its ends are values of the setting that it names.
void scale_sweep(Scene& scene, double factor) {
    const std::optional<Address> swept = swept_setting(scene);
    if (!swept) return;
    const int power = is_per_metre(record_at(scene, *swept), *swept->param) ? -1 : dimension_of(*swept->param);
    Record& film = scene.record_to_edit("film", 0);
    for (const Param<double>* end : {&key::film::sweep_from, &key::film::sweep_to})
        film.set(*end, scaled_value(film[*end], std::pow(factor, power)));
}

}  // namespace

Edits resizing(const Simulation& simulation, Point size) {
    const Scene& scene = simulation.now();
    const Grid& grid = simulation.grid();
    const double growth = longest_of(size) / longest_of(grid.size), old = grid.spacing * detail_of(scene);
    double spacing = old * growth;
    if (const auto [cells, needed] = simulation.resolution(); growth > 1 && std::isfinite(cells)) {
        // Waves that go further need a little more, and no grid gets more than four times the cells a side.
        const double enough = grid.spacing * cells / needed / std::pow(growth, 0.25) * shortening_of(scene);
        spacing = std::clamp(enough * (has_auto_detail(scene) ? 1 : detail_of(scene)), spacing / std::min(growth, 4.0),
                             spacing);
    }
    Edits edits{set_value(scene.grid(), key::grid::size, size), set_value(scene.view(), key::view::zoom, std::nullopt),
                set_value(scene.view(), key::view::centre, std::nullopt),
                set_value(scene.top(), key::top::time_step, std::nullopt)};
    if (growth == 1) return edits;
    edits.emplace_back(set_value(scene.grid(), key::grid::spacing, rounded(spacing, 3)));
    edits.emplace_back(set_value(scene.top(), key::top::duration, rounded(scene.duration() * growth, 3)));
    return edits;
}

std::vector<Record> items_left_outside(const Scene& scene, const Edits& edits) {
    Scene after = edited(scene, edits);
    scene.physics().setup().load_medium(after);
    const Grid old = grid_of(scene), grid = grid_of(after);
    std::vector<Record> items;
    for (const Section& section : scene.schema().sections()) {
        if (!section.is_placed()) continue;
        std::ranges::copy_if(scene.records(section.name), std::back_inserter(items),
                             [&](const Record& item) { return is_outside(item, grid) && !is_outside(item, old); });
    }
    return items;
}

Scene rescaled(const Scene& scene, double factor) {
    Scene scaled = scene;
    // What follows from a file or from the physics would stay behind.
    const Grid grid = grid_of(scene);
    scaled.record_to_edit("grid", 0)
        .set(key::grid::size, grid.size)
        .set(key::grid::spacing, grid.spacing * detail_of(scene));
    for (const Property& property : scene.physics().properties()) {
        const auto spacing =
            model_file(scene, property.param) != nullptr ? file_spacing(scene, property.param) : std::nullopt;
        if (spacing)
            scaled.record_to_edit(file_record(scene, property.param).section().name, 0)
                .set(key::file::spacing, spacing->x)
                .set(key::file::spacing_z, spacing->z);
    }
    for (const Section& section : scene.schema().sections()) {
        for (Record& record : scaled.records_to_edit(section.name)) scale_record(record, factor);
    }
    scale_sweep(scaled, factor);
    scaled.events = scaled_events(scene.events.list(), scene, factor);
    std::vector<Event> steps = scene.steps.list();
    const std::span<const Event> own = own_steps(scene);
    std::ranges::copy(scaled_events({own.begin(), own.end()}, scene, factor), steps.begin());
    scaled.steps = steps;
    return complete(std::move(scaled));
}

}  // namespace wt
