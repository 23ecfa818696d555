// Elastic waves in solids and fluids, from ultrasonic testing to seismology.
#include "kernels/equations/elastic.hpp"
#include "engine/scene/locating_keys.hpp"

#include <fmt/format.h>

#include <functional>
#include <numbers>

#include "engine/base/parallel.hpp"
#include "engine/model/drawn_medium.hpp"
#include "engine/model/materials.hpp"
#include "engine/model/model_file.hpp"
#include "engine/model/tilt.hpp"
#include "engine/physics/elastic/flaws.hpp"
#include "engine/physics/elastic/medium.hpp"
#include "engine/physics/elastic/probe.hpp"
#include "engine/physics/elastic/reports.hpp"
#include "engine/physics/elastic/run_out.hpp"
#include "engine/physics/elastic/taps.hpp"
#include "engine/physics/elastic/theories.hpp"

namespace wt {
namespace {

using key::probe::is_probe;

constexpr double poisson_solid = std::numbers::inv_sqrt3;  // vs / vp

bool is_force(const Record& source) { return source[key::source::kind] == "force"; }

// clang-format off
const Param<Point> force_direction({.key = "direction", .label = "Direction", .slider = {-1, 1}, .fallback = Point{0, 1},
    .applies = is_force, .help = "Of a force; only the ratio of the two numbers counts."});
// clang-format on

constexpr Observable derived(Elastic::Derived which) { return {Observable::Kind::derived, which}; }

using AddPatch = std::function<void(ElasticTaps&, const Aperture::Patch&)>;

// Strips with one delay share an element, so a flat probe needs only one signal.
std::vector<Element> elements_of_strips(const Model& model, std::span<const Aperture::Strip> strips, bool integrates,
                                        const AddPatch& add) {
    std::vector<Element> elements;
    ElasticTaps taps(model);
    for (auto strip = strips.begin(); strip != strips.end(); ++strip) {
        for (const Aperture::Patch& patch : strip->patches) add(taps, patch);
        if (strip + 1 == strips.end() || strip[1].delay != strip->delay)
            elements.push_back({taps.take(), strip->delay, integrates});
    }
    return elements;
}

// On fine cells a face would take longer than a frame, so runs of its strips are done side by side.
std::vector<Element> elements_of(const Model& model, const Aperture& aperture, bool integrates, const AddPatch& add) {
    constexpr double cells_in_run = 48;
    const std::span strips(aperture.strips);
    const auto count =
        std::min(strips.size(), static_cast<std::size_t>(aperture.width / model.grid().spacing / cells_in_run) + 1);
    std::vector<std::vector<Element>> runs(count);
    for_each_in_parallel(count, [&](std::size_t i) {
        const std::size_t first = strips.size() * i / count, end = strips.size() * (i + 1) / count;
        runs[i] = elements_of_strips(model, strips.subspan(first, end - first), integrates, add);
    });
    std::vector<Element> elements;
    for (const std::vector<Element>& run : runs) {
        for (const Element& element : run) {
            if (elements.empty() || elements.back().delay != element.delay)
                elements.push_back({{}, element.delay, integrates});
            std::ranges::copy(element.taps, std::back_inserter(elements.back().taps));
        }
    }
    return elements;
}

std::vector<Element> sending_elements(const Model& model, const Probe& probe) {
    const Aperture& face = probe.sender;
    std::vector<Element> elements = elements_of(
        model, face, false,
        [&](ElasticTaps& taps, const Aperture::Patch& patch) { taps.add_force(patch.at, face.push * patch.weight); });
    if (probe.kind != ProbeKind::immersion) return elements;
    // In open water a force also sends a wave backward. A swelling in step with it cancels that one.
    const std::vector<Element> swelling =
        elements_of(model, face, true, [&](ElasticTaps& taps, const Aperture::Patch& patch) {
            taps.add_explosion(patch.at, probe.speed * patch.weight, 1 / probe.period);
        });
    elements.insert(elements.end(), swelling.begin(), swelling.end());
    return elements;
}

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
    schema.add_section(key::flaw::section(), "source");
    schema.add_params("edges", {key::edges::run_out}, key::edges::cells);

    ParamInfo& kind = schema.param_to_edit("source", key::source::kind);
    kind.choices = {"force", "explosion"};
    kind.choices.insert(kind.choices.end(), key::probe::kind.choices.begin(), key::probe::kind.choices.end());
    kind.fallback = std::string("force");
    kind.help =
        "The wavelet is a force in N/m, an explosion's moment rate in N/s, or a probe's traction in Pa; along a "
        "line, per metre.";
    schema.param_to_edit("source", key::place::from).applies = schema.param_to_edit("source", key::place::to).applies =
        [](const Record& source) { return !is_probe(source) && key::place::is_line(source); };
    // A probe that names no wavelet will be given a burst.
    schema.param_to_edit("source", key::source::cycles).applies = [](const Record& source) {
        return source.has(key::source::wavelet) ? source.uses(key::source::cycles)
                                                : is_probe(source) && !source.has(key::source::file);
    };
    schema.add_params("source", {force_direction}, key::source::kind);
    schema.add_params("source", key::probe::params(), key::source::kind);

    schema.add_params("view", {key::view::dots, key::view::dot_gain}, key::view::follow);
    schema.add_params("view", {key::view::beam, key::view::veil, key::view::echo}, key::view::markers);
    std::vector<std::string_view>& drawers = schema.param_to_edit("view", key::view::drawer).choices;
    drawers.insert(drawers.end(), {"a-scan", "scan", "avo"});
    for (ParamInfo& param : schema.section_to_edit("flaw").params) param.effect = Effect::medium;
    add_locating_keys(schema, [](const Record& source) { return !is_probe(source) && !key::place::is_line(source); });
    schema.hints["probe"] = R"(a probe is a [[source]] with a kind such as "contact" or "angle")";
}

class ElasticSetup final : public Setup {
public:
    void load_medium(Scene& scene) const override {
        load_model_files(scene, fill_vacuum);
        load_picture(scene);
    }

    void complete(Scene& scene, const Grid& grid) const override {
        check_materials(scene);
        complete_flaws(scene, grid);
        complete_probes(scene, grid);
        for (const Record& source : scene.sources()) {
            if (source[force_direction] == Point{})
                throw InputError(source.origin(force_direction), "direction cannot be [0, 0]");
        }
    }

    std::optional<Value> derived_default(const Model& model, const Record& record,
                                         const ParamInfo& param) const override {
        const std::string& section = record.section().name;
        if (param.key == key::edges::run_out.key) return run_out_of(model.grid());
        if (section == "flaw") return flaw_default(record, param, model.grid());
        if (section == "source") return probe_default(record, param, model.grid());
        if (section != "medium" || param.key != key::elastic::vs.key || gives_vs(model.scene()))
            return Setup::derived_default(model, record, param);
        return poisson_solid * number_of(model.scene(), record, key::elastic::vp, 0);
    }
};

class ElasticMedium final : public Medium {
public:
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
        for (const Probe& probe : probes_of(model)) {
            if (!probe.problem.empty()) warnings.push_back(probe.problem);
        }
        return warnings;
    }

    // The shear wave, or sound in a fluid. A part that hangs in empty space stands for the background.
    Reference reference(const Scene& scene) const override {
        const Record* record = &scene.medium();
        for (const Record& shape : scene.shapes()) {
            if (number_of(scene, *record, key::elastic::density, 0) < Elastic::lightest) record = &shape;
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

class ElasticAcquisition final : public Acquisition {
public:
    std::vector<Element> source_elements(const Model& model, const Record& source) const override {
        if (is_probe(source)) return sending_elements(model, lay_out(model, source));
        const Segments segments = key::place::is_line(source)
                                      ? model.segments_along(source[key::place::from], source[key::place::to])
                                      : Segments{{source[key::place::at]}, 1};
        ElasticTaps taps(model);
        for (const Point place : segments.centres) {
            is_force(source) ? taps.add_force(place, source[force_direction].unit() * segments.length)
                             : taps.add_explosion(place, segments.length, source[key::source::frequency]);
        }
        return {{taps.take(), 0, !is_force(source)}};
    }

    double expected_amplitude(const Model& model, const Record& source) const override {
        const bool is_line = key::place::is_line(source);
        const Point place = source[is_line ? key::place::from : key::place::at];
        const Material here = model.material(place, Role::part);
        const bool shears = here[Elastic::vs] > 0 && source[key::source::kind] != "explosion";
        const auto [speed, density] = model.is_masked(here)
                                          ? model.physics().medium().reference(model.scene())
                                          : Reference{here[shears ? Elastic::vs : Elastic::vp], here[Elastic::density]};
        const double amplitude = std::abs(source[key::source::amplitude]);
        if (is_probe(source)) return (shears ? 0.6 : 1) * amplitude / (density * speed);
        const double plane = amplitude / (2 * density * speed) / (is_force(source) ? 1 : speed);
        return plane * spreading(model, source, speed);
    }

    // A megapascal on a face; and at a point, what a hammer or a tap gives.
    double usual_amplitude(const Scene& /*scene*/, const Record& source) const override {
        const double force = is_probe(source) || key::place::is_line(source) ? 1e6 : 1e4;
        return source[key::source::kind] == "explosion" ? 1e3 * force : force;
    }

    // Half as much again, however short the burst: that is how probes are rated.
    Bandwidth bandwidth(const Model& model, const Record& source, double speed) const override {
        Bandwidth band = Acquisition::bandwidth(model, source, speed);
        if (source[key::source::wavelet] == WaveletKind::burst) band.highest = 1.5 * band.centre;
        if (!is_probe(source) || wave_of(source) != Wave::p) return band;
        // The shear waves of a compression probe are a by-product.
        const Material under = model.material(source[key::place::at], Role::part);
        if (under[Elastic::vs] > 0 && under[Elastic::vs] < 1.1 * speed)
            band.speedup = under[Elastic::vp] / under[Elastic::vs];
        return band;
    }

    bool is_timed_from_rest(const Record& source) const override { return is_probe(source); }

    bool listens(const Record& source) const override { return is_probe(source); }

    std::vector<Element> listening_elements(const Model& model, const Channel& channel) const override {
        if (channel.field != Channel::echo) {
            ElasticTaps taps(model);
            taps.add_velocity(channel.at, channel.field == Elastic::vx ? Point{1, 0} : Point{0, 1});
            return {{taps.take()}};
        }
        const Aperture face = lay_out(model, *model.scene().find("source", channel.receiver)).receiver;
        double total = 0;
        for (const Aperture::Strip& strip : face.strips) {
            for (const Aperture::Patch& patch : strip.patches) total += patch.weight;
        }
        return elements_of(model, face, false, [&](ElasticTaps& taps, const Aperture::Patch& patch) {
            taps.add_velocity(patch.at, face.push * (patch.weight / total));
        });
    }

    std::string_view why_dead(const Model& model, const Record& item, Point place) const override {
        if (item.section().name == "source" && is_probe(item)) return "";
        ElasticTaps taps(model);
        taps.add_velocity(place, {1, 1});
        return taps.take().empty() ? "in empty space; move it into the material" : "";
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
                      &theory::zoeppritz},
         .drawing = DrawingHabits{255, "60 mm", "3000 m/s", "6000 m/s", {0.5, 0}},
         .benchmark = {"vp = 2000\nvs = 1150\ndensity = 2000", "vp = 3500\nvs = 2000\ndensity = 2400"}},
        {.adapt_keys = adapt_keys,
         .setup = part<ElasticSetup>(),
         .medium = part<ElasticMedium>(),
         .acquisition = part<ElasticAcquisition>(),
         .reports = &probe_reports()});
    return physics;
}

}  // namespace wt
