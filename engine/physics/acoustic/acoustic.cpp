// Exploration seismics: acoustic waves in an anisotropic earth.
#include "kernels/equations/acoustic.hpp"

#include <fmt/format.h>

#include "engine/model/host_medium.hpp"
#include "engine/model/physics.hpp"
#include "engine/model/shapes.hpp"
#include "engine/model/tilt.hpp"
#include "engine/scene/imaging_keys.hpp"
#include "engine/studies/imaging/inversion.hpp"
#include "engine/studies/imaging/reports.hpp"
#include "engine/studies/imaging/working_model.hpp"
#include "engine/studies/theory/theory.hpp"

namespace wt {
namespace {

using Basis = Slider::Basis;

// clang-format off
const Param<double> vp({.key = "vp", .label = "Speed", .unit = Unit::speed, .range = {20, 20000},
    .slider = {1000, 6000, Basis::one, true}, .fallback = 2000.0, .effect = Effect::medium, .panel = Panel::model,
    .help = "Speed of a P wave that travels straight down."});
const Param<double> gradient({.key = "gradient", .label = "Gradient", .unit = Unit::per_second, .range = {0, 100},
    .slider = {0, 2}, .fallback = 0.0, .effect = Effect::medium, .panel = Panel::model,
    .help = "How much the background's speed rises with each metre of depth, which bends waves back up."});
const Param<double> density({.key = "density", .label = "Density", .unit = Unit::density, .range = {0.01, 30000},
    .slider = {500, 4000, Basis::one, true}, .fallback = 1000.0, .effect = Effect::medium, .panel = Panel::model,
    .help = "Only contrasts in density matter: they reflect."});
const Param<double> epsilon({.key = "epsilon", .label = "Epsilon", .range = {-0.45, 2}, .slider = {0, 0.6}, .fallback = 0.0,
    .effect = Effect::medium, .panel = Panel::anisotropy,
    .help = "Thomsen's ε: waves travel sideways at √(1 + 2ε) times the vertical speed."});
const Param<double> delta({.key = "delta", .label = "Delta", .range = {-0.45, 2}, .slider = {-0.2, 0.6}, .fallback = 0.0,
    .effect = Effect::medium, .panel = Panel::anisotropy,
    .help = "Thomsen's δ shapes the front near the vertical; where it equals ε, the front is an ellipse."});
const Param<bool> disc({.key = "disc", .label = "Source disc", .fallback = true, .effect = Effect::medium,
    .panel = Panel::anisotropy,
    .help = "Damps the slow false wave of these equations, most strongly around each source. Without it, that shows as a diamond and as stripes."});
// clang-format on

// See false_waves.hpp. A false wave needs several periods to leave it, and the P wave only one or two.
Mark disc_around(const Record& source, const Scene& scene, const Grid& grid) {
    const double wavelength = background_speed(scene) / source[key::source::frequency];
    const bool is_line = key::place::is_line(source);
    Mark mark = capsule(grid, source[is_line ? key::place::from : key::place::at],
                        source[is_line ? key::place::to : key::place::at], 1.5 * wavelength, 0);
    mark.outline.sharp = true;
    mark.sets = bit(Acoustic::disc);
    mark.values[Acoustic::disc] = static_cast<float>(std::clamp(wavelength / grid.spacing / 3.5, 2.0, 100.0));
    return mark;
}

bool is_tilted_at_an_absorber(const Model& model) {
    const Painting& painting = model.painting();
    if ((painting.varying() & bit(Acoustic::tilt)) == 0 && painting.background[Acoustic::tilt].wash.value == 0)
        return false;
    for (int edge = 0; edge < 4; ++edge) {
        const auto axis = static_cast<Axis>(edge / 2);
        if (model.grid().lattice.edges[axis][edge % 2] != Edge::absorbing) continue;
        for (int i = 0; i < model.grid().cells().end(other_than(axis)); ++i) {
            const Material here = model.material_at_edge(axis, static_cast<Side>(edge % 2), i);
            if (is_tilted<Acoustic>([&](int property) { return here[property]; })) return true;
        }
    }
    return false;
}

void adapt_keys(Schema& schema) {
    add_tilt_keys(schema);
    schema.param_to_edit("view", key::view::drawer).choices.emplace_back("avo");
    schema.add_params("medium", {gradient}, vp);
    schema.add_params("medium", {disc}, key::medium::damping);
    schema.add_section(key::survey::section());
    schema.add_section(key::imaging::section());
    std::vector<std::string_view>& drawers = schema.param_to_edit("view", key::view::drawer).choices;
    drawers.insert(drawers.end(), {"migration", "inversion"});
    // The disc around a source is painted where it is, and to its wavelength.
    for (const ParamInfo* param : std::initializer_list<const ParamInfo*>{&key::place::at, &key::place::from,
                                                                          &key::place::to, &key::source::frequency})
        schema.param_to_edit("source", *param).effect = Effect::medium;
}

class AcousticSetup final : public Setup {
public:
    std::optional<Value> derived_default(const Model& model, const Record& record,
                                         const ParamInfo& param) const override {
        if (record.section().name != "imaging") return Setup::derived_default(model, record, param);
        if (param.key == key::imaging::smooth.key) return imaging_blur(model);
        return param.key == key::imaging::lowest.key ? std::optional<Value>(lowest_band(model)) : std::nullopt;
    }
};

class AcousticMedium final : public Medium {
public:
    void finish_painting(const Scene& scene, const Grid& grid, Painting& painting) const override {
        painting.background[Acoustic::vp].wash.slope = static_cast<float>(scene.medium()[gradient] * grid.spacing);
        const bool varies = (painting.varying() & (bit(Acoustic::epsilon) | bit(Acoustic::delta))) != 0;
        if (!scene.medium()[disc] || (!varies && scene.medium()[delta] == scene.medium()[epsilon])) return;
        painting.background[Acoustic::disc].wash.value = 1;
        for (const Record& source : scene.sources()) painting.marks.push_back(disc_around(source, scene, grid));
    }

    // The tilt fades in an absorber, and echoes unless it has more than a wavelength to do so.
    Lattice lattice_for(const Model& model) const override {
        const Scene& scene = model.scene();
        const Lattice& lattice = model.grid().lattice;
        if (scene.table("edges").has(key::edges::cells) || !is_tilted_at_an_absorber(model)) return lattice;
        double wavelength = 0;
        for (const Record& source : scene.sources())
            wavelength =
                std::max(wavelength, background_speed(scene) / source[key::source::frequency] / model.grid().spacing);
        return lattice.with_absorbers(
            static_cast<int>(std::min(lattice.absorber + 2 * wavelength, key::edges::cells.range.high)), {});
    }

    // A cell that holds both gas and rock has the pressure of neither.
    Neighbourhood neighbourhood(const Model& model, Point place, int radius, double /*slack*/) const override {
        if (model.is_even_near(place, radius, Acoustic::density)) return {};
        const auto is_gas = [&](Point at) { return model.material(at)[Acoustic::density] < Acoustic::heaviest_gas; };
        const bool is_in_gas = is_gas(place);
        HostMedium<Acoustic> medium(model);
        const auto share = [&](int x, int z) {
            const Cover body = Acoustic::contents(medium.at(x, z)).body;
            return (is_in_gas ? body.is_empty() : body.is_whole()) ? 1.0 : 0.0;
        };
        const Neighbourhood own(model.grid(), place, radius,
                                {share, [&](Point at) { return is_gas(at) == is_in_gas; }});
        return own.cells().empty() ? Neighbourhood{} : own;
    }

    Texts review(const Model& /*model*/, const MediumStats& stats) const override {
        Texts warnings;
        check_density(stats, Acoustic::density, warnings);
        return warnings;
    }
};

class AcousticAcquisition final : public Acquisition {
public:
    // In this ratio the source is a pure strain, which leaves no stress behind in an elliptical medium.
    std::vector<Tap> source_taps(const Model& model, const std::vector<Share>& shares) const override {
        std::vector<Tap> taps;
        HostMedium<Acoustic> medium(model);
        for (const Tap& tap : Acquisition::source_taps(model, shares)) {
            const float coupling = Acoustic::coupling_of(medium.at(tap.x, tap.z));
            taps.insert(taps.end(), {tap, {tap.x, tap.z, Acoustic::q, tap.weight / coupling}});
        }
        return taps;
    }

    // Some kilopascals.
    double usual_amplitude(const Scene& /*scene*/, const Record& source) const override {
        return key::place::is_line(source) ? 1e9 : 1e12;
    }

    std::vector<Tap> replaying_taps(const Model& model, const Channel& channel) const override {
        std::vector<Share> shares = model.shares_at(channel.at);
        for (Share& share : shares) share.weight *= model.grid().spacing * model.grid().spacing;
        return source_taps(model, shares);
    }
};

}  // namespace

const Physics& acoustic() {
    static const Physics physics(
        {.name = "acoustic",
         .title = "Anisotropic seismics",
         .solver = solver_for<Acoustic>,
         .properties = {{vp, Acoustic::vp},
                        {density, Acoustic::density},
                        {epsilon, Acoustic::epsilon},
                        {delta, Acoustic::delta},
                        {key::tilt::angle, Acoustic::tilt},
                        {key::medium::damping, Acoustic::damping}},
         .fields = {{"p", "Pressure", "Pa", Acoustic::p}},
         .size = {4000, 2000},
         .order = 8,
         .usual_cells = 15,

         .fewest_cells = Lattice::ghosts,
         .theories = {&theory::moveout, &theory::wavefront, &theory::snell, &theory::first_arrivals,
                      &theory::zoeppritz},
         .drawing = DrawingHabits{0, "4 km", "1500 m/s", "4500 m/s", {0.5, 0}, true},
         .benchmark = {"vp = 2000\nepsilon = 0.1\ndelta = 0.05", "vp = 3500\nepsilon = 0.2\ndelta = 0.1"}},
        {.adapt_keys = adapt_keys,
         .setup = part<AcousticSetup>(),
         .medium = part<AcousticMedium>(),
         .acquisition = part<AcousticAcquisition>(),
         .reports = &imaging_reports()});
    return physics;
}

}  // namespace wt
