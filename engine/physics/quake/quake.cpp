// Earthquakes in three dimensions.
#include <fmt/format.h>

#include <numbers>

#include "engine/model/complete.hpp"
#include "engine/model/wavelet.hpp"
#include "engine/physics/quake/awp_input.hpp"
#include "engine/physics/quake/bodies.hpp"
#include "engine/physics/quake/import.hpp"
#include "engine/physics/quake/keys.hpp"
#include "engine/physics/quake/mechanism.hpp"
#include "engine/physics/quake/schema.hpp"
#include "engine/physics/quake/taps.hpp"
#include "engine/physics/quake/theories.hpp"
#include "engine/scene/locating_keys.hpp"
#include "engine/studies/output/arrays.hpp"
#include "engine/studies/output/reports.hpp"
#include "kernels/volume/absorber.hpp"
#include "kernels/volume/picture.hpp"

namespace wt {
namespace {

using std::numbers::pi;

// What a medium or a shape gives, or what follows from its other keys.
std::optional<double> property_of(const Record& record, const ParamInfo& param) {
    if (const Value* value = record.value(param)) return std::get<double>(*value);
    const auto ratio = [&] {
        const double vs = record.value_or(key::rock::vs, 0.0), vp = record.value_or(key::rock::vp, 0.0);
        return vs > 0 && vp > 0 ? std::min(2.0, Ground::most_q_ratio(vp, vs)) : 2;
    };
    if (param.key == key::rock::qp.key && record.has(key::rock::qs)) return ratio() * record[key::rock::qs];
    if (param.key == key::rock::qs.key && record.has(key::rock::qp)) return record[key::rock::qp] / ratio();
    if (param.key == key::rock::vs.key && !record.section().is_list)
        return std::numbers::inv_sqrt3 * record[key::rock::vp];
    return std::nullopt;
}

float given_q(const Record& record) {
    const bool has_qp = record.has(key::rock::qp), has_qs = record.has(key::rock::qs);
    return has_qp == has_qs ? Ground::both : has_qs ? Ground::only_qs : Ground::only_qp;
}

bool is_from_mesh(const Scene& scene, const ParamInfo& param) {
    const auto mesh = mesh_of(scene);
    const Property* property = scene.physics().property(param.key);
    return mesh && property != nullptr && property->index < mesh->layout.properties;
}

Band band_of(const Scene& scene, const Grid& grid) {
    const Record& attenuation = scene.table("attenuation");
    const double middle =
        scene.sources().empty() ? suited_frequency(scene, grid) : scene.sources().front()[key::source::frequency];
    const double reach = std::sqrt(1000.0);
    const Point band = attenuation.value_or(key::rock::band, {middle / reach, middle * reach});
    return {static_cast<float>(band.x), static_cast<float>(band.z),
            static_cast<float>(attenuation[key::rock::reference])};
}

void check_band(const Record& attenuation) {
    const Point band = attenuation.value_or(key::rock::band, {1, 1000});
    if (band.z >= 9.999 * band.x && band.z <= 1.0001e5 * band.x) return;
    throw InputError(
        attenuation.origin(key::rock::band),
        "band is [low, high], with high from 10 to 100,000 times low; about three decades keep Q most nearly constant");
}

Point first_flagged(const Grid& grid, const MediumStats& stats) {
    const std::int64_t row = stats.first_flagged / grid.nx();
    Point place = grid.centre_of(static_cast<int>(stats.first_flagged % grid.nx()), static_cast<int>(row % grid.nz()));
    place.y = (static_cast<int>(row / grid.nz()) + 0.5) * grid.spacing;
    return place;
}

// The last to give either of two keys in a place.
const Record& giver_of(const Model& model, Point place, const ParamInfo& one, const ParamInfo& other) {
    const Point cell = place * (1 / model.grid().spacing);
    const Record* giver = &model.scene().medium();
    for (const Record& shape : model.scene().shapes()) {
        const float share = body_of(shape, model.grid())
                                .coverage(static_cast<int>(cell.x), static_cast<int>(cell.y), static_cast<int>(cell.z));
        if (share > 0 && (shape.has(one) || shape.has(other))) giver = &shape;
    }
    return *giver;
}

InputError refusal_of_q(const Model& model, Point place, const Material& rock) {
    const Record& giver = giver_of(model, place, key::rock::qp, key::rock::qs);
    const bool is_mesh = !giver.section().is_list && is_from_mesh(model.scene(), key::rock::qp);
    return InputError(is_mesh ? model.scene().table("mesh").origin(key::mesh::file) : giver.origin(key::rock::qp),
                      fmt::format("qp is too high at {}, where the rock would gain energy when it is squeezed: with "
                                  "these speeds and a qs of {}, "
                                  "it is at most {}. {}",
                                  model.grid().format(place), format_number(rock[Ground::qs], 3),
                                  format_number(rounded_down(Ground::most_q_ratio(rock) * rock[Ground::qs], 3)),
                                  is_mesh ? "Set mesh.clamp = true to lower it there" : "Lower it, or leave it out"));
}

class QuakeSetup final : public Setup {
public:
    void load_medium(Scene& scene) const override { load_mesh(scene); }

    Grid lay_out_grid(const Scene& scene) const override {
        const Record& mesh = scene.table("mesh");
        const Point size =
            scene.grid().value_or(key::grid::size, mesh.empty() ? scene.physics().traits().size
                                                                : mesh[key::mesh::shape] * mesh[key::mesh::spacing]);
        const double usual = mesh.value_or(key::mesh::spacing, std::max({size.x, size.y, size.z}) / 100);
        const double spacing = scene.grid().value_or(key::grid::spacing, usual) / detail_of(scene);
        const auto cells = [&](double length) { return std::round(length / spacing); };
        return {size, spacing,
                lattice_of(scene, Point::xyz(cells(size.x), cells(size.y), cells(size.z)), edges_of(scene))};
    }

    void load_source(Scene& scene, Record& source, const Grid& grid) const override {
        source[key::quake::kind] == QuakeKind::awp ? load_moments(scene, source, grid)
                                                   : Setup::load_source(scene, source, grid);
    }

    void complete(Scene& scene, const Grid& grid) const override {
        check_band(scene.table("attenuation"));
        // Radial axes would point at it.
        if (hides_source(scene)) scene.records_to_edit("view").front().unset(key::view::components);
        for (Record& shape : scene.records_to_edit("shape")) complete_body(shape, grid);
        for (Record& receiver : scene.records_to_edit("receiver"))
            fill(receiver, key::place::at, Point{grid.size.x / 2, 0, grid.size.y / 2});
        for (Record& source : scene.records_to_edit("source")) {
            fill(source, key::place::at, grid.centre());
            if (source[key::quake::kind] == QuakeKind::force && !source.has(key::source::file))
                fill(source, key::source::wavelet, std::string("ricker"));
            check_on_grid(source, grid);
            check_source(source, grid);
        }
    }

    std::optional<Value> derived_default(const Model& model, const Record& record,
                                         const ParamInfo& param) const override {
        namespace q = key::quake;
        if (param.key == key::view::cut.key) return cut_of(model);
        if (record.section().name != "source") {
            const std::optional<double> value =
                model.physics().property(param.key) != nullptr && record.value(param) == nullptr
                    ? property_of(record, param)
                    : std::nullopt;
            return value ? std::optional<Value>(*value) : std::nullopt;
        }
        if (param.key == q::moment.key) return moment_of(record);
        if (param.key == q::magnitude.key) return rounded(magnitude_of(moment_of(record)), 3);
        if (param.key == q::length.key) return Rupture(record, model.grid()).along.length();
        if (param.key == q::width.key) return Rupture(record, model.grid()).down.length();
        if (param.key == q::rupture_speed.key) return rupture_speed_of(model, record);
        return std::nullopt;
    }

    bool is_overruled(const Scene& scene, const ParamInfo& param) const override { return is_from_mesh(scene, param); }

    // Every property differs from cell to cell.
    std::string benchmark_scene(const Physics& /*physics*/, int size) const override {
        const double side = 100.0 * (size - 2 * usual_absorber);
        std::string text = fmt::format(
            "physics = 'quake'\ngrid = {{ size = [{0}, {0}, {1}], spacing = 100 }}\nmedium.qs = 200\nedges.cells = "
            "{3}\n"
            "source = {{ wavelet = 'sine', frequency = 1, magnitude = 2 }}\nreceiver = {{ from = [0, 0, 0], to = [{0}, "
            "{0}, 0], count = {2} }}\n",
            side, 100 * (size - usual_absorber), size / 8, usual_absorber);
        text += fmt::format(
            "[[shape]]\nkind = 'layer'\ntop = {0}\ndip = 20\nstrike = 60\nfeather = {0}\nvp = 7000\nvs = 4000\ndensity "
            "= 3100\nqs = 400\n",
            side / 2);
        return text +
               fmt::format(
                   "[[shape]]\nkind = 'basin'\nsize = [{0}, {0}, {1}]\nvp = 3000\nvs = 1500\ndensity = 2200\nqs = 50\n",
                   side / 2, side / 8);
    }
};

// 1 less the ratio of the slowest and fastest S speeds, down a few columns of each side.
double contrast_at_sides(const Model& model) {
    constexpr int spans = 16;
    const Grid& grid = model.grid();
    float slowest = INFINITY, fastest = 0;
    for (int i = 0; i < 4 * (spans + 1); ++i) {
        const int span = i / 4;
        const double along = double{1} * span / spans, side = i % 2;
        const Point column = i % 4 < 2 ? Point{along * grid.size.x, 0, side * grid.size.y}
                                       : Point{side * grid.size.x, 0, along * grid.size.y};
        for (int z = 0; z < grid.nz(); ++z) {
            const float vs = model.material(column + Point{0, (z + 0.5) * grid.spacing})[Ground::vs];
            slowest = std::min(slowest, vs), fastest = std::max(fastest, vs);
        }
    }
    return fastest > 0 ? 1 - slowest / fastest : 0;
}

class QuakeMedium final : public Medium {
public:
    void paint_shape(const Record& shape, const Scene& scene, const Grid& grid, Painting& painting) const override {
        Body& body = painting.bodies.emplace_back(body_of(shape, grid));
        for (const auto& [param, index] : scene.physics().properties()) {
            const std::optional<double> value = property_of(shape, param);
            body.values[index] = static_cast<float>(value.value_or(0));
            if (value || body.erases) body.sets |= bit(index);
        }
        body.values[Ground::given_q] = given_q(shape);
        if ((body.sets & bit(Ground::qs)) != 0) body.sets |= bit(Ground::given_q);
    }

    void finish_painting(const Scene& scene, const Grid& grid, Painting& painting) const override {
        for (const auto& [param, index] : scene.physics().properties())
            painting.background[index].wash.value = static_cast<float>(property_of(scene.medium(), param).value_or(0));
        painting.background[Ground::given_q].wash.value = given_q(scene.medium());
        const auto is_lossy = [](const Record& record) { return property_of(record, key::rock::qs).has_value(); };
        painting.mesh = mesh_of(scene);
        if (painting.mesh)
            painting.mesh_step = static_cast<float>(grid.spacing / scene.table("mesh")[key::mesh::spacing]);
        if (is_from_mesh(scene, key::rock::qs) || is_lossy(scene.medium()) ||
            std::ranges::any_of(scene.shapes(), is_lossy))
            painting.band = band_of(scene, grid);
    }

    Lattice lattice_for(const Model& model) const override {
        const Scene& scene = model.scene();
        const Lattice& lattice = model.grid().lattice;
        if (scene.table("edges").has(key::edges::cells)) return lattice;
        const double cells = absorber_cells_for(contrast_at_sides(model)) * detail_of(scene);
        return lattice.with_absorbers(std::max(static_cast<int>(std::lround(cells)), usual_absorber), {});
    }

    void check(const Model& model, const MediumStats& stats) const override {
        if (stats.flagged == 0) return;
        const Point place = first_flagged(model.grid(), stats);
        const Material rock = model.material(place);
        const Record& giver = giver_of(model, place, key::rock::vp, key::rock::vs);
        const bool is_for_loss = 4 * std::pow(rock[Ground::vs], 2) < 3 * std::pow(rock[Ground::vp], 2);
        if (is_for_loss && rock[Ground::given_q] == Ground::both &&
            rock[Ground::qp] > 0.99F * Ground::most_q_ratio(rock) * rock[Ground::qs])
            throw refusal_of_q(model, place, rock);
        throw InputError(
            giver.origin(giver.has(key::rock::vs) ? key::rock::vs : key::rock::vp),
            fmt::format("no rock has an S speed of {} with a P speed of {}{}, as at {}; vs must be below 0.866 of vp, "
                        "and is usually about 0.58 of it",
                        format_quantity(rock[Ground::vs], Unit::speed), format_quantity(rock[Ground::vp], Unit::speed),
                        is_for_loss ? " and this loss" : "", model.grid().format(place)));
    }

    Texts review(const Model& model, const MediumStats& stats) const override {
        Texts warnings;
        if (stats.low[Ground::density] < 25)
            warnings.push_back(
                fmt::format("the density is {0} kg/m³ in places, as in a gas; for rock, write \"{0} g/cm3\"",
                            format_number(stats.low[Ground::density], 3)));

        if (const auto mesh = mesh_of(model.scene());
            mesh && mesh->layout.properties == 3 && stats.high[Ground::qs] == 0)
            warnings.emplace_back(
                "this mesh has no Q, so nothing is lost, whereas AWP-ODC would work a Q out from vs; give medium.qs, "
                "or a mesh of 5 values");
        const Band& band = model.painting().band;
        for (const Record& source : model.scene().sources()) {
            const double frequency = source[key::source::frequency];
            if (stats.high[Ground::qs] == 0 || (frequency > 3 * band.low && frequency < band.high / 3)) continue;
            warnings.push_back(
                fmt::format("source \"{}\" is near or past an end of the band in which Q holds, {} to {}, so its waves "
                            "lose too little; set attenuation.band",
                            source[key::name], format_quantity(band.low, Unit::hertz, 2),
                            format_quantity(band.high, Unit::hertz, 2)));
            break;
        }
        return warnings;
    }

    Reference reference(const Scene& scene) const override {
        if (const auto mesh = mesh_of(scene)) return {mesh->slowest[Ground::vs], mesh->slowest[Ground::density]};
        return {*property_of(scene.medium(), key::rock::vs), scene.medium()[key::rock::density]};
    }

    double slowest_given(const Scene& /*scene*/, const Record& record) const override {
        return record.value_or(key::rock::vs, std::numeric_limits<double>::infinity());
    }

    std::string describe_loss(const Scene& scene, double frequency) const override {
        const std::optional<double> q = property_of(scene.medium(), key::rock::qs);
        if (is_from_mesh(scene, key::rock::qs)) return "The mesh gives Q.";
        if (!q) return "Without a Q there is no loss; a right click takes one away.";
        const double half_life = std::numbers::ln2 * *q / (pi * frequency);
        return fmt::format("S waves of {} halve every {}, or {}.", format_quantity(frequency, Unit::hertz, 3),
                           format_quantity(half_life, Unit::second, 3),
                           format_quantity(half_life * background_speed(scene), Unit::metre, 3));
    }

    MapRule map_rule(const Scene& /*scene*/) const override { return MapRule::peak(); }

    std::vector<Swatch> swatches(const Scene& /*scene*/, const Grid& /*grid*/) const override {
        return {{"Sediment",
                 "Soft ground, which traps waves and shakes harder.",
                 {{&key::rock::vp, 2600.0}, {&key::rock::vs, 1400.0}, {&key::rock::density, 2100.0}}},
                {"Soft rock",
                 "Bends waves toward itself.",
                 {{&key::rock::vp, 4000.0}, {&key::rock::vs, 2200.0}, {&key::rock::density, 2500.0}}},
                {"Mantle",
                 "Fast rock, which sends waves back up.",
                 {{&key::rock::vp, 8000.0}, {&key::rock::vs, 4500.0}, {&key::rock::density, 3300.0}}},
                {"Lossy", "Hot rock, which soaks waves up.", {{&key::rock::qs, 8.0}}}};
    }
};

class QuakeAcquisition final : public Acquisition {
public:
    std::vector<Element> source_elements(const Model& model, const Record& source) const override {
        return quake_elements(model, source);
    }

    // The far field of the S wave, or of an explosion's P wave, at a third of the way across.
    double expected_amplitude(const Model& model, const Record& source) const override {
        const Material rock = model.material(source[key::place::at]);
        const QuakeKind kind = source[key::quake::kind];
        const double speed = rock[kind == QuakeKind::explosion ? Ground::vp : Ground::vs],
                     frequency = source[key::source::frequency];
        const double far = std::abs(source[key::source::amplitude]) * frequency /
                           (4 * pi * rock[Ground::density] * speed * speed * model.grid().size.length() / 3);
        if (kind == QuakeKind::force) return 6 * far;
        const double lasts = kind == QuakeKind::fault ? Rupture(source, model.grid()).along.length() / speed : 0;
        return 4.8 * far * moment_of(source) * frequency / speed / (1 + lasts * frequency / 2);
    }

    // Only a force has one.
    double usual_amplitude(const Scene& /*scene*/, const Record& /*source*/) const override { return 1e12; }

    bool is_timed_from_rest(const Record& source) const override { return !is_endless(source); }

    std::vector<Element> listening_elements(const Model& model, const Channel& channel) const override {
        return {{station_taps(model.grid(), channel.at, Axis{channel.field})}};
    }

    std::string_view why_dead(const Model& /*model*/, const Record& /*item*/, Point /*place*/) const override {
        return "";
    }
};

class QuakeReports final : public Reports {
public:
    Texts end_files(const Grid& grid, const Destination& to) const override {
        Texts files = picture_files(grid, to, "peak");
        add_files(files, picture_files(grid, to, "peak-horizontal"));
        return files;
    }

    void write_end(const Simulation& simulation, const Destination& to) const override {
        write_peaks(simulation, observable_of(SurfaceMap::peak), to, "peak");
        write_peaks(simulation, observable_of(SurfaceMap::horizontal_peak), to, "peak-horizontal");
    }

    StationGeometry geometry_of(const Model& model, Point station) const override {
        return flat_geometry(hypocentre_of(model.scene().sources().front(), model.grid()), station);
    }

    Texts file_patterns() const override { return {R"(peak-horizontal\.(npy|bin|rsf|tif))"}; }
};

}  // namespace

const Physics& quake() {
    static const Physics physics({.name = "quake",
                                  .title = "Earthquakes",
                                  .solver = solver_for<Quake>,
                                  .properties = key::rock::properties(),
                                  .fields = {{"east", "East", "m/s", Quake::vx},
                                             {"north", "North", "m/s", Quake::vy},
                                             {"up", "Up", "m/s", Quake::vz}},
                                  .displays = {{"up", "Up", observable_of(Motion::up)},
                                               {"east", "East", observable_of(Motion::east)},
                                               {"north", "North", observable_of(Motion::north)},
                                               {"speed", "Speed", observable_of(Motion::speed), false},
                                               {"p-and-s", "P wave", observable_of(Motion::p_wave), false, true,
                                                "S wave", observable_of(Motion::s_wave), "speed"},
                                               {"p", "P wave", observable_of(Motion::p_wave), true, true},
                                               {"s", "S wave", observable_of(Motion::s_wave), false, true}},
                                  .size = Point::xyz(40e3, 40e3, 20e3),
                                  .order = 4,
                                  .usual_cells = 18.75,

                                  .fewest_cells = 4,
                                  .may_refuse_medium = true,
                                  .theories = {&theory::phases, &theory::resonance, &theory::loss},
                                  .benchmark_size = 256},
                                 {.adapt_keys = adapt_keys_to_space,
                                  .setup = part<QuakeSetup>(),
                                  .medium = part<QuakeMedium>(),
                                  .acquisition = part<QuakeAcquisition>(),
                                  .reports = part<QuakeReports>(),
                                  .importers = {&quake_importer()}});
    return physics;
}

}  // namespace wt
