#include "engine/physics/elastic/medium.hpp"

#include <fmt/format.h>

#include "engine/model/complete.hpp"
#include "engine/model/materials.hpp"
#include "engine/model/model_file.hpp"
#include "engine/model/shapes.hpp"
#include "engine/model/tilt.hpp"
#include "kernels/equations/elastic.hpp"

namespace wt {
namespace key::elastic {
namespace {

using Basis = Slider::Basis;

// clang-format off
const Param<double> epsilon({.key = "epsilon", .label = "Epsilon", .range = {-0.45, 2}, .slider = {0, 0.6}, .fallback = 0.0,
    .effect = Effect::medium, .panel = Panel::anisotropy,
    .help = "Thomsen's ε: in a solid, P waves travel sideways at √(1 + 2ε) times vp."});
const Param<double> delta({.key = "delta", .label = "Delta", .range = {-0.45, 2}, .slider = {-0.2, 0.4}, .fallback = 0.0,
    .effect = Effect::medium, .panel = Panel::anisotropy,
    .help = "Thomsen's δ shapes the P front of a solid near the vertical; far from ε, the S front folds into cusps."});
const Param<std::string> source({.key = "source", .label = "Source", .fallback = std::string(), .effect = Effect::redraw,
    .help = "Where the figures come from."});
// clang-format on

}  // namespace

// clang-format off
const Param<double> vp({.key = "vp", .label = "P speed", .unit = Unit::speed, .range = {20, 20000},
    .slider = {1000, 8000, Basis::one, true}, .fallback = 3000.0, .effect = Effect::medium, .panel = Panel::model,
    .help = "Speed of a P (longitudinal) wave that travels straight down."});
const Param<double> vs({.key = "vs", .label = "S speed", .unit = Unit::speed, .range = {0, 20000}, .slider = {0, 4500},
    .effect = Effect::medium, .panel = Panel::model,
    .help = "Speed of an S (shear) wave: 0 in a fluid, and at most 0.866 vp. The background's is vp / √3 by default."});
const Param<double> density({.key = "density", .label = "Density", .unit = Unit::density, .range = {0, 30000},
    .slider = {500, 20000, Basis::one, true}, .fallback = 2500.0, .effect = Effect::medium, .panel = Panel::model,
    .help = "Anything lighter than 2 kg/m³, such as air, is empty space."});
const Param<double> viscosity({.key = "viscosity", .label = "Viscosity", .unit = Unit::viscosity, .range = {.low = 0},
    .slider = {0, 0.08, Basis::viscosity}, .fallback = 0.0, .effect = Effect::medium, .panel = Panel::damping,
    .help = "Kelvin-Voigt η_v, the partner of λ. It damps P waves, by the square of their frequency."});
const Param<double> shear_viscosity({.key = "shear_viscosity", .label = "Shear viscosity", .unit = Unit::viscosity,
    .range = {.low = 0}, .slider = {0, 0.03, Basis::viscosity}, .fallback = 0.0, .effect = Effect::medium,
    .panel = Panel::damping, .help = "Kelvin-Voigt η_s, the partner of μ. It damps S waves, and counts twice for P waves."});
// clang-format on

std::vector<Property> properties() {
    return {{vp, Elastic::vp},
            {vs, Elastic::vs},
            {density, Elastic::density},
            {epsilon, Elastic::epsilon},
            {delta, Elastic::delta},
            {tilt::angle, Elastic::tilt},
            {viscosity, Elastic::viscosity},
            {shear_viscosity, Elastic::shear_viscosity},
            {medium::damping, Elastic::damping}};
}

Section material_section() {
    Section section{"material", true, {name}};
    for (Property property : properties()) {
        if (property.index <= Elastic::density) property.param.fallback.reset();
        section.params.push_back(property.param);
    }
    section.params.push_back(source);
    return section;
}

}  // namespace key::elastic

namespace {

struct Objection {
    std::string cause;
    std::vector<const ParamInfo*> keys;  // that have a part in it
};

std::optional<Objection> objection_to(const Material& material) {
    const float vp = material[Elastic::vp], vs = material[Elastic::vs], delta = material[Elastic::delta];
    const Stiffness c(vp, vs, material[Elastic::epsilon], delta);
    const auto speed = [](double value) { return format_quantity(value, Unit::speed); };
    switch (c.fault) {
        case Stiffness::Fault::fast_shear:
            return Objection{
                fmt::format("vs of {} is above 0.866 times vp of {}, which is {}: the bulk modulus would be negative",
                            speed(vs), speed(vp), speed(rounded_down(std::sqrt(0.75) * vp, 4))),
                {&key::elastic::vs, &key::elastic::vp}};
        case Stiffness::Fault::low_delta:
            return Objection{
                fmt::format("delta of {} is below {}, the least for which these speeds give a real stiffness",
                            format_number(delta, 3), format_number((c.c55 - 1) / 2, 3)),
                {&key::elastic::delta, &key::elastic::vs, &key::elastic::vp}};
        case Stiffness::Fault::not_positive:
            return Objection{
                fmt::format("the stiffness is not positive definite with epsilon of {} and delta of {}: C13² "
                            "exceeds C11 C33; bring the two closer",
                            format_number(material[Elastic::epsilon], 3), format_number(delta, 3)),
                {&key::elastic::delta, &key::elastic::epsilon, &key::elastic::vs, &key::elastic::vp}};
        default: return std::nullopt;
    }
}

// The last shape that changes the stiffness of a cell, or else the background.
const Record& painter_of(const Model& model, int x, int z) {
    constexpr unsigned stiffness = bit(Elastic::vp) | bit(Elastic::vs) | bit(Elastic::epsilon) | bit(Elastic::delta);
    const auto shapes = model.scene().shapes();
    for (auto shape = shapes.rbegin(); shape != shapes.rend(); ++shape) {
        for (const Mark& mark : painted_marks(*shape, model.scene(), model.grid())) {
            if (mark.erases && mark.coverage(x, z) == 1) return model.scene().medium();
            if (!mark.erases && (mark.sets & stiffness) != 0 && mark.coverage(x, z) > 0) return *shape;
        }
    }
    return model.scene().medium();
}

const Origin& origin_of(const Scene& scene, const Record& record, const ParamInfo& property) {
    const bool from_file = &record == &scene.medium() && model_file(scene, property) != nullptr;
    return from_file ? file_record(scene, property).origin(key::file::path) : record.origin(property);
}

// Of the keys that clash, the one that was given last, such as by an event; but a file, before a number in the same
// scene, since only a file can be wrong in one place.
Origin origin_of(const Scene& scene, const Record& record, const Objection& objection) {
    Origin last = record.origin(key::medium::material);
    std::tuple<bool, bool, unsigned, unsigned> latest;
    for (const ParamInfo* key : objection.keys) {
        const bool from_file = &record == &scene.medium() && model_file(scene, *key) != nullptr;
        if (!from_file && !record.has(*key)) continue;
        const Origin& origin = origin_of(scene, record, *key);
        // An option or a panel has no line, and comes after all of them.
        const std::tuple order(origin.line == 0, from_file, origin.line, origin.column);
        if (order <= latest) continue;
        latest = order;
        last = origin;
    }
    return last;
}

}  // namespace

void check_materials(const Scene& scene) {
    for (const Record& record : scene.records("material")) {
        Material material{};
        for (const auto& [param, index] : scene.physics().properties()) {
            if (record.value(param) == nullptr) require(record, param);
            material[index] = static_cast<float>(std::get<double>(*record.value(param)));
        }
        if (const auto objection = objection_to(material)) {
            throw InputError(origin_of(scene, record, *objection),
                             fmt::format("material \"{}\" is impossible: {}", record[key::name], objection->cause));
        }
    }
    material_of(scene, scene.medium());
    for (const Record& shape : scene.shapes()) material_of(scene, shape);
}

void check_elastic_medium(const Model& model, const MediumStats& stats) {
    const Scene& scene = model.scene();
    if (const float vs = stats.high[Elastic::vs]; vs > 0 && vs < 10 && stats.high[Elastic::vp] > 1000) {
        throw InputError(
            origin_of(scene, scene.medium(), key::elastic::vs),
            fmt::format("vs is at most {0} m/s, which no grid for these P waves could carry; did you mean {0} km/s?",
                        format_number(vs)));
    }
    if (const float density = stats.high[Elastic::density]; stats.fastest > 1000 && density < 25) {
        throw InputError(origin_of(scene, scene.medium(), key::elastic::density),
                         fmt::format("the density is at most {0} kg/m³, as in a gas; did you mean \"{0} g/cm3\"?",
                                     format_number(density)));
    }
    if (stats.flagged == 0) return;
    const int x = static_cast<int>(stats.first_flagged % model.grid().nx()),
              z = static_cast<int>(stats.first_flagged / model.grid().nx());
    // The host may round the other way, for a material on the very limit.
    const Objection objection =
        objection_to(model.material(x, z)).value_or(Objection{"it is on the limit of stability", {&key::elastic::vs}});
    const Record& painter = painter_of(model, x, z);
    throw InputError(
        origin_of(scene, painter, objection),
        fmt::format("impossible material in {} at {}: {}",
                    painter.section().is_list ? fmt::format("shape \"{}\"", painter[key::name]) : "the medium",
                    format_place(model.grid().centre_of(x, z)), objection.cause));
}

// Nothing moves in empty space, so any speed will do; the slowest of the rest changes no estimate.
void fill_vacuum(Scene& scene) {
    const ModelFile *speeds = model_file(scene, key::elastic::vp),
                    *densities = model_file(scene, key::elastic::density);
    if (speeds == nullptr || densities == nullptr || speeds->raster->values[speeds->lowest] != 0) return;
    Raster raster = *speeds->raster;
    if (raster.nx != densities->raster->nx || raster.nz != densities->raster->nz) return;
    const double factor = file_factor(scene, key::elastic::density);
    float slowest = raster.values[speeds->highest];
    for (const float value : raster.values) slowest = value > 0 ? std::min(slowest, value) : slowest;
    for (std::size_t i = 0; i < raster.values.size(); ++i) {
        if (raster.values[i] == 0 && densities->raster->values[i] * factor < Elastic::lightest)
            raster.values[i] = slowest;
    }
    ModelFile filled = *speeds;
    filled.raster = std::make_shared<const Raster>(std::move(raster));
    filled.find_extremes();
    keep_model_file(scene, key::elastic::vp, std::move(filled));
}

}  // namespace wt
