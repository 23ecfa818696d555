// Coasts: shallow water that breaks into bores and floods the land.
#include "kernels/equations/coast.hpp"

#include <fmt/format.h>

#include "engine/model/complete.hpp"
#include "engine/model/physics.hpp"
#include "engine/model/sea_floor.hpp"
#include "engine/physics/coast/edge_waves.hpp"
#include "engine/physics/coast/import.hpp"
#include "engine/physics/coast/keys.hpp"
#include "engine/physics/coast/medium.hpp"
#include "engine/physics/coast/ocean.hpp"
#include "engine/physics/coast/reports.hpp"
#include "engine/physics/coast/sources.hpp"
#include "engine/physics/coast/terrain.hpp"
#include "engine/physics/coast/theories.hpp"

namespace wt {
namespace {

// Water is slow near the shore, and must also drain away. A record plays to its end.
double usual_duration(const Scene& scene, const Grid& grid) {
    double end = 0;
    for (const Record& source : scene.sources()) {
        if (source[key::surge::kind] == SurgeKind::incident) end = std::max(end, end_of_record(source));
        if (source[key::surge::kind] == SurgeKind::ocean) end = std::max(end, end_of_ocean(source));
    }
    return end > 0 ? end : rounded(3 * std::max(grid.size.x, grid.size.z) * grid.metres() / background_speed(scene), 2);
}

class CoastSetup final : public Setup {
public:
    void load_medium(Scene& scene) const override { load_terrain(scene); }
    Grid lay_out_grid(const Scene& scene) const override { return grid_of_terrain(scene); }
    void load_source(Scene& scene, Record& source, const Grid& grid) const override {
        if (source[key::surge::kind] == SurgeKind::ocean) load_ocean(scene, source, grid);
        complete_surge(scene, source);
    }

    void complete(Scene& scene, const Grid& grid) const override {
        if (!scene.top().has(key::top::duration))
            fill(scene.records_to_edit("").front(), key::top::duration, usual_duration(scene, grid));
        for (const Record& shape : scene.shapes()) {
            if (shape.has(key::ground::houses) && !shape.has(key::ground::height) && !shape.has(key::ground::elevation))
                throw InputError(shape.origin(key::ground::houses), "houses need a height");
        }
        for (Record& source : scene.records_to_edit("source")) {
            if (source[key::surge::kind] == SurgeKind::swell)
                fill(source, key::surge::period, period_of_swell(scene, grid, source));
        }
        // A performance has a number for its detail, and must have the same humps.
        if (!has_auto_detail(scene)) return;
        for (Record& source : scene.records_to_edit("source"))
            fill(source, key::surge::radius, radius_of_surge(source, grid));
    }

    std::optional<Value> derived_default(const Model& model, const Record& record,
                                         const ParamInfo& param) const override {
        const Scene& scene = model.scene();
        const Grid& grid = model.grid();
        if (param.key == key::ground::shore.key) return shore_of(scene, grid);
        if (param.key == key::ground::bump_size.key) return rounded(bump_size_of(scene, grid), 3);
        if (param.key == key::flood::threshold.key) return arrival_height_of(scene);
        if (param.key == key::sea::region.key) return region_of_grid(grid);
        if (record.section().name != "source" || !record.uses(param)) return std::nullopt;
        if (param.key == key::surge::radius.key) return radius_of_surge(record, grid);
        if (param.key == key::surge::length.key) return rounded(length_of_surge(model, record), 3);
        if (param.key != key::surge::direction.key) return std::nullopt;
        const Point heading = heading_of_surge(model, record);
        return Point{rounded(heading.x, 3), rounded(grid.is_geographic() ? -heading.z : heading.z, 3)};
    }

    // All wet, over uneven ground, with a swell and a line of gauges.
    std::string benchmark_scene(const Physics& /*physics*/, int size) const override {
        return fmt::format(
            "physics = 'coast'\ngrid = {{ size = [{0}, {0}], spacing = 10 }}\nmedium = {{ elevation = -30, bumps = 10 "
            "}}\n"
            "source = [{{ kind = 'hump', amplitude = 0.1 }}, {{ kind = 'swell', amplitude = 0.2 }}]\n"
            "receiver = {{ from = [0, 20], to = [{0}, 20], count = {1} }}\n",
            10 * size, size / 8);
    }
};

class CoastAcquisition final : public Acquisition {
public:
    std::unique_ptr<Emitter> make_emitter(const Record& source, double now) const override {
        return make_surge_emitter(source, now);
    }

    double expected_amplitude(const Model& model, const Record& source) const override {
        const double height = height_of_surge(model.scene(), source);
        return source[key::surge::kind] == SurgeKind::hump ? height / 3 : height;
    }

    // Only for counting its cells. Waves shorten without limit as they shoal, and then break.
    Bandwidth bandwidth(const Model& model, const Record& source, double speed) const override {
        const double length = length_of_surge(model, source);
        return {length > 0 ? speed / length : 0};
    }

    bool is_endless(const Record& source) const override { return source[key::surge::kind] == SurgeKind::swell; }
    bool is_timed_from_rest(const Record& source) const override { return !is_endless(source); }

    std::vector<Channel> channels_of(const Scene& scene, const Record& receiver) const override {
        std::vector<Channel> channels = Acquisition::channels_of(scene, receiver);
        if (!receiver[key::flood::flow])
            std::erase_if(channels, [](const Channel& channel) { return channel.field != Coast::surface; });
        return channels;
    }

    // In the sea a gauge lies between four cells. By the shore or on land some may be dry, so it takes its own alone.
    std::vector<Element> listening_elements(const Model& model, const Channel& channel) const override {
        const Grid& grid = model.grid();
        const Spot spot = grid.in_cells(channel.at);
        const Rect own = grid.cell_at(channel.at);
        const double depth = still_depth_in(model.material(own.x0, own.z0));
        Element element;
        for (const auto& [x, z, weight] : interpolating({spot.x - 0.5, spot.z - 0.5}, 2)) {
            if (depth <= 0 || still_depth_in(model.material(x, z)) < depth / 2)
                return {{{{own.x0, own.z0, channel.field, 1}}}};
            element.taps.push_back({std::clamp(x, 0, grid.nx() - 1), std::clamp(z, 0, grid.nz() - 1), channel.field,
                                    static_cast<float>(weight)});
        }
        return {element};
    }

    std::string_view why_dead(const Model& /*model*/, const Record& /*item*/, Point /*place*/) const override {
        return "";
    }
};

const Physics& coast_in_degrees();

template <Unit place_unit>
const Physics& coast_in() {
    constexpr Observable::Kind field = Observable::Kind::field;
    static const Physics physics({.name = "coast",
                                  .title = "Coasts",
                                  .solver = solver_for<Coast>,
                                  .properties = {{key::ground::elevation, Coast::elevation},
                                                 {key::ground::manning, Coast::manning},
                                                 {key::ground::height, Coast::structure}},
                                  .fields = {{"height", "Height", "m", Coast::surface},
                                             {"depth", "Depth", "m", Coast::depth},
                                             {"speed", "Speed", "m/s", Coast::speed}},
                                  .displays = {{"wave", "Wave", {field, Coast::wave}},
                                               {"depth", "Depth", {field, Coast::depth}, false},
                                               {"speed", "Speed", {field, Coast::speed}, false},
                                               {"height", "Height", {field, Coast::surface}}},
                                  .size = {1000, 600},
                                  .place_unit = place_unit,
                                  .in_degrees = place_unit == Unit::degree ? nullptr : coast_in_degrees,
                                  .fewest_cells = 3,
                                  .mask = Mask::land,
                                  .may_refuse_medium = true,
                                  .sources_are_uplift = true,
                                  .holds_at_end = true,
                                  .is_seen_from_above = true,
                                  .theories = {&theory::run_up, &theory::ritter}},
                                 {.adapt_keys = [](Schema& schema) { adapt_coast_keys(schema, place_unit); },
                                  .setup = part<CoastSetup>(),
                                  .medium = &coast_medium(),
                                  .acquisition = part<CoastAcquisition>(),
                                  .reports = &coast_reports(),
                                  .importers = {&coast_importer()}});
    return physics;
}

const Physics& coast_in_degrees() { return coast_in<Unit::degree>(); }

}  // namespace

const Physics& coast() { return coast_in<Unit::metre>(); }

}  // namespace wt
