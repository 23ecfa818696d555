// Elastic waves in solids and fluids, from ultrasonic testing to seismology.
#include "kernels/equations/elastic.hpp"

#include <fmt/format.h>

#include <numbers>

#include "engine/model/drawn_medium.hpp"
#include "engine/model/materials.hpp"
#include "engine/model/model_file.hpp"
#include "engine/model/tilt.hpp"
#include "engine/physics/elastic/capture/import.hpp"
#include "engine/physics/elastic/capture/keys.hpp"
#include "engine/physics/elastic/capture/measured.hpp"
#include "engine/physics/elastic/detector/detector.hpp"
#include "engine/physics/elastic/flaws.hpp"
#include "engine/physics/elastic/medium.hpp"
#include "engine/physics/elastic/pieces/bench.hpp"
#include "engine/physics/elastic/pieces/painting.hpp"
#include "engine/physics/elastic/pieces/piece.hpp"
#include "engine/physics/elastic/pieces/setup.hpp"
#include "engine/physics/elastic/planet/import.hpp"
#include "engine/physics/elastic/planet/painting.hpp"
#include "engine/physics/elastic/planet/phases.hpp"
#include "engine/physics/elastic/planet/places.hpp"
#include "engine/physics/elastic/planet/setup.hpp"
#include "engine/physics/elastic/probe.hpp"
#include "engine/physics/elastic/probe_settings.hpp"
#include "engine/physics/elastic/reports.hpp"
#include "engine/physics/elastic/run_out.hpp"
#include "engine/physics/elastic/sources.hpp"
#include "engine/physics/elastic/theories.hpp"
#include "engine/scene/item_keys.hpp"
#include "engine/scene/locating_keys.hpp"

namespace wt {
namespace {

constexpr double poisson_solid = std::numbers::inv_sqrt3;  // vs / vp

constexpr Observable derived(Elastic::Derived which) { return {Observable::Kind::derived, which}; }

double number_of(const Scene& scene, const Record& record, const ParamInfo& property, double otherwise) {
    if (const ModelFile* file = &record == &scene.medium() ? model_file(scene, property) : nullptr) {
        const double factor = file_factor(scene, property), lowest = file->raster->values[file->lowest] * factor;
        // A model with empty space in it is not itself empty.
        const bool is_void = property.key == key::elastic::density.key && lowest < Elastic::lightest;
        return is_void ? file->raster->values[file->highest] * factor : lowest;
    }
    const Value* value = value_in_force(scene, record, property);
    return value != nullptr ? std::get<double>(*value) : otherwise;
}

bool gives_vs(const Scene& scene) {
    return model_file(scene, key::elastic::vs) != nullptr ||
           given_property(scene, scene.medium(), key::elastic::vs) != nullptr;
}

void adapt_keys(Schema& schema) {
    add_materials(schema, key::elastic::material_section());
    add_tilt_keys(schema);
    for (const Section& section : {key::survey::section(), key::gate::section(), key::scan::section()})
        schema.add_section(section);
    add_detector_keys(schema);
    schema.add_section(key::flaw::section(), "source");
    schema.add_params("edges", {key::edges::run_out}, key::edges::cells);

    add_source_keys(schema);

    schema.add_params("view", {key::view::dots, key::view::dot_gain}, key::view::follow);
    schema.add_params("view", {key::view::beam, key::view::veil, key::view::echo}, key::view::markers);
    std::vector<std::string_view>& drawers = schema.param_to_edit("view", key::view::drawer).choices;
    add_piece_keys(schema);
    drawers.insert(drawers.end(), {"a-scan", "scan", "tomogram", "avo", "section"});
    for (ParamInfo& param : schema.section_to_edit("flaw").params) param.effect = Effect::medium;
    add_locating_keys(
        schema, [](const Record& source) { return !key::probe::is_probe(source) && !key::place::is_line(source); });
    add_planet_keys(schema);
    add_tfm_keys(schema);
    schema.hints["probe"] = R"(a probe is a [[source]] with a kind such as "contact" or "angle")";
}

class ElasticSetup final : public Setup {
public:
    void load_medium(Scene& scene) const override {
        load_model_files(scene, fill_vacuum);
        load_picture(scene);
        load_planet(scene);
        load_pieces(scene);
        load_capture(scene);
    }

    void load_source(Scene& scene, Record& source, const Grid& grid) const override {
        place_on_planet(scene, source, grid);
        Setup::load_source(scene, source, grid);
    }

    void load_receiver(Scene& scene, Record& receiver, const Grid& grid) const override {
        place_on_planet(scene, receiver, grid);
        Setup::load_receiver(scene, receiver, grid);
    }

    Wording wording(const Scene& scene) const override {
        Wording words = Setup::wording(scene);
        if (planet_of(scene)) words.title = "Waves in a planet";
        return words;
    }

    Edits companions_of(const Scene& scene, const Edits& edits) const override {
        return carried_by_piece(scene, edits);
    }

    // The phases in a planet part only at short periods, so it spends nearly all its detail on those.
    double detail_per_shortening(const Scene& scene) const override {
        return planet_of(scene) ? 1.1 : Setup::detail_per_shortening(scene);
    }

    bool ties_items(const Scene& scene) const override {
        return std::ranges::any_of(scene.shapes(), is_planet) || std::ranges::any_of(scene.shapes(), is_piece);
    }

    void complete(Scene& scene, const Grid& grid) const override {
        check_materials(scene);
        complete_flaws(scene, grid);
        suit_probes_to_piece(scene, grid);
        complete_probes(scene, grid);
        complete_detector(scene, grid);
        complete_planet(scene, grid);
        derive_piece_duration(scene);
        check_sources(scene);
    }

    std::optional<Value> derived_default(const Model& model, const Record& record,
                                         const ParamInfo& param) const override {
        const std::string& section = record.section().name;
        if (param.key == key::edges::run_out.key) return run_out_of(model.grid());
        if (section == "scan" && is_tfm(record)) return usual_tfm_setting(model, param);
        if (section == "flaw") return flaw_default(record, param, model.grid());
        if (section == "source") return probe_default(record, param, model);
        if (section != "medium" || param.key != key::elastic::vs.key || gives_vs(model.scene()))
            return Setup::derived_default(model, record, param);
        return poisson_solid * number_of(model.scene(), record, key::elastic::vp, 0);
    }
};

class ElasticMedium final : public Medium {
public:
    void paint_shape(const Record& shape, const Scene& scene, const Grid& grid, Painting& painting) const override {
        if (is_piece(shape)) return paint_piece(shape, scene, grid, painting);
        if (!is_planet(shape) && !shape.has(key::planet::anomaly))
            return Medium::paint_shape(shape, scene, grid, painting);
        std::ranges::move(is_planet(shape) ? marks_of_planet(shape, scene, grid) : marks_of_anomaly(shape, scene, grid),
                          std::back_inserter(painting.marks));
    }

    std::vector<Swatch> swatches(const Scene& scene, const Grid& /*grid*/) const override {
        return planet_of(scene) ? planet_swatches() : std::vector<Swatch>{};
    }

    void finish_painting(const Scene& scene, const Grid& grid, Painting& painting) const override {
        const auto gives_it = [&](const Record& colour) {
            return given_property(scene, colour, key::elastic::vs) != nullptr;
        };
        if (!gives_vs(scene) && std::ranges::none_of(scene.records("colour"), gives_it)) {
            painting.background[Elastic::vs] = painting.background[Elastic::vp];
            painting.background[Elastic::vs].wash.value *= static_cast<float>(poisson_solid);
        }
        paint_flaws(scene, grid, bit(Elastic::vp) | bit(Elastic::vs), painting);
    }

    Lattice lattice_for(const Model& model) const override {
        const Lattice& lattice = model.grid().lattice;
        return lattice.with_absorbers(lattice.absorber, {run_out_along(model, X), run_out_along(model, Z)});
    }

    void check(const Model& model, const MediumStats& stats) const override { check_elastic_medium(model, stats); }

    Texts review(const Model& model, const MediumStats& stats) const override {
        Texts warnings;
        if (stats.fastest == 0)
            warnings.emplace_back(
                "the whole model is empty space: is a density below 2 kg/m³, or a hole in metres that was meant in "
                "mm?");
        check_density(stats, Elastic::density, warnings);
        review_pieces(model, warnings);
        const std::vector<Probe> probes = probes_of(model);
        for (const Probe& probe : probes) {
            if (!probe.problem.empty()) warnings.push_back(probe.problem);
        }
        if (!probes.empty()) review_detector(model, probes.front(), warnings);
        return warnings;
    }

    // The shear wave, or sound in a fluid. A part that hangs in empty space stands for the background.
    Reference reference(const Scene& scene) const override {
        if (const auto planet = planet_of(scene))
            return {planet->typical_speed, planet->mean(planet->radius(), planet->core).density};
        const Record* record = &scene.medium();
        for (const Record& shape : scene.shapes()) {
            if (number_of(scene, *record, key::elastic::density, 0) < Elastic::lightest && !is_off(shape))
                record = &shape;
        }
        const double vp =
            number_of(scene, *record, key::elastic::vp, number_of(scene, scene.medium(), key::elastic::vp, 0));
        const double vs = model_file(scene, key::elastic::vs) != nullptr
                              ? poisson_solid * vp
                              : number_of(scene, *record, key::elastic::vs, poisson_solid * vp);
        return {vs > 0 ? vs : vp,
                std::max<double>(number_of(scene, *record, key::elastic::density, 0), Elastic::lightest)};
    }

    // A file of S speeds may hold fluids, whose speed is in another.
    double slowest_speed(const Scene& scene) const override {
        const ModelFile* file = model_file(scene, key::elastic::vs);
        if (file == nullptr) return Medium::slowest_speed(scene);
        const float least = scene.contents.derived("slowest shear", file->raster, [&] {
            float low = INFINITY;
            for (const float value : file->raster->values) low = value > 0 ? std::min(low, value) : low;
            return low;
        });
        return std::min(Medium::slowest_speed(scene), least * file_factor(scene, key::elastic::vs));
    }

    double slowest_given(const Scene& scene, const Record& record) const override {
        if (const auto planet = is_planet(record) ? planet_of(scene) : nullptr) return planet->slowest_speed;
        if (const double speed = slowest_in_inserts(scene, record); std::isfinite(speed)) return speed;
        const Value *vs = given_property(scene, record, key::elastic::vs),
                    *density = given_property(scene, record, key::elastic::density);
        if (density != nullptr && as_number(*density) < Elastic::lightest) return INFINITY;
        return vs != nullptr && as_number(*vs) > 0 ? as_number(*vs) : Medium::slowest_given(scene, record);
    }

    bool is_masked(const Material& material) const override { return material[Elastic::density] < Elastic::lightest; }

    std::string describe_loss(const Scene& scene, double frequency) const override {
        const auto number = [&](const ParamInfo& property) { return number_of(scene, scene.medium(), property, 0); };
        const double shear = number(key::elastic::shear_viscosity), bulk = number(key::elastic::viscosity) + 2 * shear;
        const double vs = gives_vs(scene) ? number(key::elastic::vs) : poisson_solid * number(key::elastic::vp);
        const auto quality = [&](double speed, double viscosity) {
            return format_number(
                number(key::elastic::density) * speed * speed / (2 * std::numbers::pi * frequency * viscosity), 3);
        };
        std::string words;
        if (bulk > 0) {
            words = fmt::format("At {}, Q is {} for P waves{}. ", format_quantity(frequency, Unit::hertz, 3),
                                quality(number(key::elastic::vp), bulk),
                                shear > 0 && vs > 0 ? fmt::format(" and {} for S", quality(vs, shear)) : "");
        }
        return words + Medium::describe_loss(scene, frequency);
    }
};

}  // namespace

const Physics& elastic() {
    static const Physics physics(
        {.name = "elastic",
         .title = "Ultrasound and elastic waves",
         .solver = solver_for<Elastic>,
         .second_order_solver = solver_for<Elastic2>,
         .properties = key::elastic::properties(),
         .fields = {{"vx", "Velocity x", "m/s", Elastic::vx}, {"vz", "Velocity z", "m/s", Elastic::vz}},
         .displays = {{"p-and-s", "P wave", derived(Elastic::p_wave), false, true, "S wave", derived(Elastic::s_wave),
                       "speed"},
                      {"p", "P wave", derived(Elastic::p_wave), true, true},
                      {"s", "S wave", derived(Elastic::s_wave), true, true},
                      {"vx", "Velocity x", derived(Elastic::centred_vx)},
                      {"vz", "Velocity z", derived(Elastic::centred_vz)},
                      {"speed", "Speed", derived(Elastic::speed), false}},
         .size = {4000, 2000},
         .order = 4,

         .mask = Mask::empty,
         .may_refuse_medium = true,
         .theories = {&theory::echoes, &theory::beam, &theory::wavefront, &theory::moveout, &theory::first_arrivals,
                      &theory::zoeppritz, &theory::planet_phases, &theory::planet_rays},
         .drawing = DrawingHabits{255, "60 mm", "3000 m/s", "6000 m/s", {0.5, 0}},
         .benchmark = {"vp = 2000\nvs = 1150\ndensity = 2000", "vp = 3500\nvs = 2000\ndensity = 2400"}},
        {.adapt_keys = adapt_keys,
         .setup = part<ElasticSetup>(),
         .medium = part<ElasticMedium>(),
         .acquisition = &elastic_acquisition(),
         .reports = &elastic_reports(),
         .importers = {&capture_importer(), &planet_importer()}});
    return physics;
}

}  // namespace wt
