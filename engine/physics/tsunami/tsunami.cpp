// Tsunamis: long waves over the real ocean floor.
#include "kernels/equations/tsunami.hpp"

#include <fmt/format.h>

#include "engine/base/sphere.hpp"
#include "engine/model/complete.hpp"
#include "engine/model/physics.hpp"
#include "engine/model/sea_floor.hpp"
#include "engine/physics/tsunami/box_recorder.hpp"
#include "engine/physics/tsunami/gauges.hpp"
#include "engine/physics/tsunami/import.hpp"
#include "engine/physics/tsunami/reports.hpp"
#include "engine/physics/tsunami/sea_level.hpp"
#include "engine/physics/tsunami/theories.hpp"
#include "engine/physics/tsunami/uplift.hpp"
#include "engine/scene/seismogram_keys.hpp"

namespace wt {
namespace {

constexpr double earth_spin = 7.29e-5;  // radians a second
constexpr double usual_depth = 4000;

void adapt_edges(Schema& schema) {
    for (const ParamInfo* shared : {&key::edges::top, &key::edges::bottom, &key::edges::left, &key::edges::right}) {
        ParamInfo& edge = schema.param_to_edit("edges", *shared);
        edge.choices = {"open", "absorbing", "rigid"};
        edge.help =
            "An absorber lets waves out. An open edge is easyWave's, and returns up to a third of a slanting wave. A "
            "rigid edge is a coast. Top is north.";
    }
}

void adapt_view(Schema& schema) {
    namespace view = key::view;
    schema.remove_params("view",
                         {view::average, view::surface, view::relief, view::model, view::azimuth, view::elevation});
    schema.add_params("view", {view::globe, view::contours, view::graticule, view::scale_bar, view::towns, view::town},
                      view::show);
    ParamInfo& show = schema.param_to_edit("view", view::show);
    show.choices = {"wavefield", "peak", "arrival"};
    show.effect = Effect::redraw;
    show.panel = Panel::none;  // it heads the inspector
    show.help = "The wave itself, its highest crest so far, or when it arrived.";
    schema.param_to_edit("view", view::centre).unit = Unit::degree;
    schema.param_to_edit("view", view::compress).fallback = true;
    schema.param_to_edit("view", view::time_gain).fallback = 0.0;
    schema.param_to_edit("", key::top::loop).help =
        "Start again after the duration; by default it pauses there, with its maps complete.";
}

void adapt_keys(Schema& schema) {
    for (const Section& section :
         {key::sea::grid_section(), key::sea::file_section(), key::fault::section(), key::gauge::section()})
        schema.replace_section(section);
    for (const std::string_view flat : {"medium.damping", "picture", "colour"}) schema.remove_section(flat);
    schema.param_to_edit("output", key::output::formats).choices.emplace_back("geotiff");
    ParamInfo origin_time = key::adapted(
        key::seismogram::origin_time, nullptr,
        R"(When the earthquake began, such as "2011-03-11T05:46:24Z"; in UTC unless it has an offset. A dated record needs it.)");
    origin_time.effect = Effect::restart;
    origin_time.panel = Panel::none;
    schema.add_params("", {origin_time}, key::top::duration);
    schema.add_params("medium", {key::sea::coriolis, key::sea::least_depth}, key::medium::damping);
    schema.add_params("output", {key::sea::threshold, key::sea::text_grids, key::output::box}, key::output::model);
    adapt_edges(schema);
    key::sea::keep_plain_shapes(schema);
    key::sea::put_shapes_on_the_map(schema);
    adapt_view(schema);
    // A gauge that is far inland is refused when the medium is checked.
    for (ParamInfo& param : schema.section_to_edit("receiver").params) param.effect = Effect::medium;
}

class TsunamiSetup final : public Setup {
public:
    void load_medium(Scene& scene) const override { attach_sea_floor(scene); }

    Grid lay_out_grid(const Scene& scene) const override { return geographic_grid(scene); }

    void load_receiver(Scene& scene, Record& receiver, const Grid& /*grid*/) const override {
        load_sea_level(scene, receiver);
    }

    void complete(Scene& scene, const Grid& grid) const override {
        check_box(scene, grid);
        complete_uplifts(scene, grid);
        complete_gauges(scene, grid);
        // A performance has a number for its detail, and must have the same humps.
        if (!has_auto_detail(scene)) return;
        for (Record& source : scene.records_to_edit("source"))
            fill(source, key::fault::radius, radius_of_hump(source, grid));
    }

    std::optional<Value> derived_default(const Model& model, const Record& record,
                                         const ParamInfo& param) const override {
        const Grid& grid = model.grid();
        if (param.key == key::gauge::reach.key) return reach_of_gauge(record, grid);
        if (param.key == key::fault::radius.key) return radius_of_hump(record, grid);
        if (param.key == key::fault::smooth.key) return record[key::fault::kind] != UpliftKind::hump;
        if (param.key == key::view::contours.key) return record[key::view::show] != Show::wavefield;
        if (param.key == key::sea::region.key) return region_of_grid(grid);
        if (record.section().name != "source" || !key::fault::is_single(record)) return std::nullopt;
        const Fault fault = fault_of(record);
        const std::map<std::string_view, double> derived{{"magnitude", rounded(fault.magnitude(), 3)},
                                                         {"depth", fault.depth},
                                                         {"length", fault.length},
                                                         {"width", fault.width},
                                                         {"slip", fault.slip}};
        return derived.contains(param.key) ? std::optional<Value>(derived.at(param.key)) : std::nullopt;
    }

    // All sea, over shoals, with a line of gauges.
    std::string benchmark_scene(const Physics& /*physics*/, int size) const override {
        const double half = 30, spacing = 2 * half / (size - 1);
        std::string text = fmt::format(
            "physics = 'tsunami'\nmedium.elevation = -4000\ngrid = {{ region = [-{0}, {0}, -{0}, {0}], spacing = {1} "
            "}}\n"
            "edges = {{ top = 'open', bottom = 'open', left = 'open', right = 'open' }}\n"
            "source = {{ kind = 'hump', amplitude = 0.1 }}\nreceiver = {{ from = [-{0}, 20], to = [{0}, 20], count = "
            "{2} }}\n",
            half, spacing, size / 8);
        for (int i = -2; i <= 2; ++i)
            text += fmt::format(
                "[[shape]]\nkind = 'ellipse'\nat = [{}, 0]\nsize = [6, 70]\nangle = 20\nfeather = 6\nelevation = "
                "-1000\n",
                12 * i);
        return text;
    }
};

class TsunamiMedium final : public Medium {
public:
    void finish_painting(const Scene& scene, const Grid& grid, Painting& painting) const override {
        if (!scene.medium().has(key::sea::elevation))
            painting.background[Tsunami::elevation] = sea_floor_of(scene, grid);
        painting.background[Tsunami::least_depth].wash.value =
            static_cast<float>(scene.medium()[key::sea::least_depth]);
        painting.background[Tsunami::rotation].wash.value =
            scene.medium()[key::sea::coriolis] ? static_cast<float>(earth_spin) : 0;
    }

    void check(const Model& model, const MediumStats& stats) const override {
        const Scene& scene = model.scene();
        if (stats.fastest > 0) return check_gauges(model);
        if (!scene.medium().has(key::sea::elevation))
            throw InputError(scene.grid().origin(key::sea::region),
                             "this region has no sea; move it to an ocean. It is [west, east, south, north]");
        throw InputError(
            scene.medium().origin(key::sea::elevation),
            fmt::format("there is no sea, since all is above sea level; a sea {0} m deep has elevation = -{0}",
                        format_number(std::abs(scene.medium()[key::sea::elevation]))));
    }

    Texts review(const Model& model, const MediumStats& /*stats*/) const override {
        Texts warnings = warnings_about_gauges(model);
        for (const Record& source : model.scene().sources()) {
            if (assumes_centres(model.scene(), source))
                warnings.push_back(fmt::format(
                    "{} does not say which point of a fault its place and depth are, so they are taken as the centre; "
                    "give the source or the table an anchor, such as \"top-centre\"",
                    source[key::fault::file]));
            if (!source.has(key::place::at) || key::place::is_line(source)) continue;
            const double reach = size_of_uplift(model.scene(), model.grid(), source).wavelength;
            if (!snap_to_water(model, source[key::place::at], reach + model.grid().cell_metres()))
                warnings.push_back(fmt::format(
                    "source \"{}\" is far inland, so it moves little water; move it under the sea", source[key::name]));
        }
        return warnings;
    }

    Reference reference(const Scene& scene) const override {
        const double depth = -scene.medium().value_or(key::sea::elevation, -usual_depth);
        return {std::sqrt(Tsunami::gravity *
                          (depth > 0 ? std::max(depth, scene.medium()[key::sea::least_depth]) : usual_depth))};
    }

    double slowest_speed(const Scene& scene) const override { return reference(scene).speed; }

    bool is_masked(const Material& material) const override { return material[Tsunami::elevation] > 0; }

    MapRule map_rule(const Scene& scene) const override {
        return {.hold = 1, .threshold = static_cast<float>(scene.table("output")[key::sea::threshold])};
    }

    std::vector<Swatch> swatches(const Scene& /*scene*/, const Grid& grid) const override {
        const Value soft = rounded(std::max(grid.size.x / 80, 3 * grid.spacing), 2);
        return {
            {"Island", "Land, with a slope around it.", {{&key::sea::elevation, 600.0}, {&key::shape::feather, soft}}},
            {"Barrier",
             "A breakwater: land with upright sides.",
             {{&key::sea::elevation, 10.0}, {&key::shape::feather, 0.0}}},
            {"Ridge",
             "Shallow water is slow, so a ridge guides waves along itself.",
             {{&key::sea::elevation, -800.0}, {&key::shape::feather, soft}}},
            {"Deep",
             "Deep water, which also cuts a channel through land.",
             {{&key::sea::elevation, -6000.0}, {&key::shape::feather, 0.0}}}};
    }
};

class TsunamiAcquisition final : public Acquisition {
public:
    std::unique_ptr<Emitter> make_emitter(const Record& source, double now) const override {
        return make_uplift_emitter(source, now);
    }

    double expected_amplitude(const Model& model, const Record& source) const override {
        return 0.15 * size_of_uplift(model.scene(), model.grid(), source).height;
    }

    // A source has a length and not a period, so this is only for counting its cells. Shelves always have too few.
    Bandwidth bandwidth(const Model& model, const Record& source, double speed) const override {
        return {speed / size_of_uplift(model.scene(), model.grid(), source).wavelength};
    }

    bool is_endless(const Record& /*source*/) const override { return false; }

    bool is_timed_from_rest(const Record& /*source*/) const override { return true; }

    std::vector<Channel> channels_of(const Scene& scene, const Record& receiver) const override {
        return gauge_channels(scene, receiver);
    }

    std::vector<Element> listening_elements(const Model& model, const Channel& channel) const override {
        const auto node = snap_to_water(model, channel);
        if (!node) return {Element{}};
        const double weight = channel.field == Channel::coast ? std::pow(node->depth, 0.25) : 1;
        return {{{{node->x, node->z, Tsunami::height, static_cast<float>(weight)}}}};
    }

    std::string_view why_dead(const Model& /*model*/, const Record& /*item*/, Point /*place*/) const override {
        return "";
    }
};

}  // namespace

const Physics& tsunami() {
    static const Physics physics(
        {.name = "tsunami",
         .title = "Tsunamis",
         .solver = solver_for<Tsunami>,
         .properties = {{key::sea::elevation, Tsunami::elevation}, {key::medium::damping, Tsunami::damping}},
         .fields = {{"height", "Height", "m", Tsunami::height}},
         .place_unit = Unit::degree,
         .fewest_cells = 3,
         .mask = Mask::land,
         .may_refuse_medium = true,
         .sources_are_uplift = true,
         .restarts_on_source_change = true,
         .holds_at_end = true,
         .theories = {&theory::long_waves, &theory::green}},
        {.adapt_keys = adapt_keys,
         .setup = part<TsunamiSetup>(),
         .medium = part<TsunamiMedium>(),
         .acquisition = part<TsunamiAcquisition>(),
         .reports = &tsunami_reports(),
         .importers = {&tsunami_importer()}});
    return physics;
}

}  // namespace wt
