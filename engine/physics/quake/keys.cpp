#include "engine/physics/quake/keys.hpp"

#include "kernels/volume/ground.hpp"

namespace wt::key {
namespace {

using Basis = Slider::Basis;
using Form = Body::Form;
using std::string;

bool is_fault(const Record& source) { return source[quake::kind] == QuakeKind::fault; }
bool is_force(const Record& source) { return source[quake::kind] == QuakeKind::force; }
bool is_awp(const Record& source) { return source[quake::kind] == QuakeKind::awp; }
bool has_moment(const Record& source) { return !is_force(source) && !is_awp(source); }
bool is_layer(const Record& shape) { return shape[body::kind] == Form::layer; }
bool is_bounded(const Record& shape) { return !is_layer(shape); }

}  // namespace

// clang-format off
const Param<double> rock::vp({.key = "vp", .label = "P speed", .unit = Unit::speed, .range = {20, 20000},
    .slider = {1000, 8500, Basis::one, true}, .fallback = 6000.0, .effect = Effect::medium, .panel = Panel::model,
    .help = "Speed of P waves, at the reference frequency if there is loss."});
const Param<double> rock::vs({.key = "vs", .label = "S speed", .unit = Unit::speed, .range = {10, 17000},
    .slider = {300, 4800, Basis::one, true}, .effect = Effect::medium, .panel = Panel::model,
    .help = "Speed of S waves, below 0.866 of the P speed; the background's is 1 / √3 of that unless it is given."});
const Param<double> rock::density({.key = "density", .label = "Density", .unit = Unit::density, .range = {1, 30000},
    .slider = {1500, 3500}, .fallback = 2700.0, .effect = Effect::medium, .panel = Panel::model,
    .help = "Lighter ground shakes harder."});
const Param<double> rock::qp({.key = "qp", .label = "Q of P", .range = {5, 1e6}, .slider = {10, 2000, Basis::one, true},
    .effect = Effect::medium, .panel = Panel::damping,
    .help = "P waves fall as exp(-π f t / Q). It is at most 0.75 (vp / vs)² qs. By default it is twice qs, or that limit if it is lower; without either there is no loss."});
const Param<double> rock::qs({.key = "qs", .label = "Q of S", .range = {5, 1e6}, .slider = {5, 1000, Basis::one, true},
    .effect = Effect::medium, .panel = Panel::damping,
    .help = "The same for S waves. By default it follows from qp in the same way."});
const Param<double> rock::reference({.key = "reference", .label = "Reference", .unit = Unit::hertz, .range = {1e-6, 1e9},
    .slider = {0.1, 10, Basis::frequency, true}, .fallback = 1.0, .effect = Effect::medium, .panel = Panel::damping,
    .help = "The frequency at which the speeds hold; with loss, higher frequencies are a little faster."});
const Param<Point> rock::band({.key = "band", .label = "Band", .unit = Unit::hertz, .range = {1e-9, 1e15}, .effect = Effect::medium,
    .help = "The frequencies over which Q is constant, one to five decades; by default three around the first source's."});

const Param<string> mesh::file({.key = "file", .label = "Mesh", .effect = Effect::restart,
    .help = "An AWP-ODC mesh of 3, 5 or 8 values a node, in place of the properties of [medium] that it holds.", .is_path = true});
const Param<Point> mesh::shape({.key = "shape", .label = "Shape", .range = {1, 1e6}, .effect = Effect::restart,
    .help = "Its nodes east, north and down: NX, NY and NZ.", .type = Type::triple});
const Param<double> mesh::spacing({.key = "spacing", .label = "Spacing", .unit = Unit::metre, .range = {1e-9, 1e9},
    .effect = Effect::restart, .help = "The distance between them: DH."});
const Param<bool> mesh::clamp({.key = "clamp", .label = "Clamp", .fallback = false, .effect = Effect::restart,
    .help = "Applies AWP-ODC's limits: vp / vs from 1.45, vs from 200 m/s, vp to 6500 m/s, density from 1700 kg/m³. It also lowers a qp that is impossibly high."});

const Param<Form> body::kind({.key = "kind", .label = "Kind", .fallback = string("box"), .choices = {"layer", "box", "ellipsoid", "basin"},
    .effect = Effect::medium, .help = "Shapes are painted in order, and change only the properties that they name. A basin is a bowl with a flat floor, open to the surface."});
const Param<double> body::strike({.key = "strike", .label = "Strike", .unit = Unit::degree, .range = {-360, 360}, .slider = {0, 360},
    .fallback = 0.0, .effect = Effect::medium, .applies = is_layer, .help = "A layer dips to the right of this direction, which is clockwise from north."});

const Param<QuakeKind> quake::kind({.key = "kind", .label = "Kind", .fallback = string("moment"), .choices = {"moment", "explosion", "force", "fault", "awp"},
    .help = "A double couple at a point, an explosion, a force in N, a fault that a rupture runs along, or an AWP-ODC file. But for a force, the wavelet is the moment rate."});
const Param<double> quake::strike({.key = "strike", .label = "Strike", .unit = Unit::degree, .range = {-360, 360}, .slider = {0, 360},
    .fallback = 0.0, .applies = is_double_couple, .help = "Direction of the fault, clockwise from north; it dips to the right of that."});
const Param<double> quake::dip({.key = "dip", .label = "Dip", .unit = Unit::degree, .range = {0, 90}, .fallback = 90.0,
    .applies = is_double_couple, .help = "Slope of the fault, down from the horizontal."});
const Param<double> quake::rake({.key = "rake", .label = "Rake", .unit = Unit::degree, .range = {-360, 360}, .slider = {-180, 180},
    .fallback = 0.0, .applies = is_double_couple, .help = "Direction of the slip: 0 is left-lateral, 180 right-lateral, 90 a thrust and -90 a normal fault."});
const Param<double> quake::magnitude({.key = "magnitude", .label = "Magnitude", .range = {-10, 10}, .slider = {3, 7.5},
    .applies = has_moment, .help = "Mw, for a moment of 10^(1.5 Mw + 9.1) N m; by default 5, or 6 for a fault.", .replaces = {"moment"}});
const Param<double> quake::moment({.key = "moment", .label = "Moment", .unit = Unit::moment, .range = {1e-6, 1.3e24},
    .slider = {4e13, 2e20, Basis::one, true}, .applies = has_moment, .help = "In place of the magnitude.", .replaces = {"magnitude"}});
const Param<double> quake::length({.key = "length", .label = "Length", .unit = Unit::metre, .range = {1e-9, 1e9},
    .slider = {0.02, 0.9, Basis::width}, .applies = is_fault, .help = "Along the strike, with at in the middle; by default a third of the model's shorter side."});
const Param<double> quake::width({.key = "width", .label = "Width", .unit = Unit::metre, .range = {1e-9, 1e9},
    .slider = {0.02, 0.9, Basis::depth}, .applies = is_fault, .help = "Down the dip; by default half the length, or less if that would not fit."});
const Param<double> quake::rupture_speed({.key = "rupture_speed", .label = "Rupture speed", .unit = Unit::speed, .range = {5, 1e6},
    .slider = {0.3, 1.7, Basis::speed}, .applies = is_fault, .help = "How fast the slip spreads; by default 0.8 of the S speed at the hypocentre."});
const Param<double> quake::start_along({.key = "hypocentre_along", .label = "Starts along", .range = {0, 1}, .fallback = 0.5,
    .applies = is_fault, .help = "Where the rupture starts, as a share of the length; 1 is the end that the strike points to."});
const Param<double> quake::start_down({.key = "hypocentre_down", .label = "Starts down", .range = {0, 1}, .fallback = 0.5,
    .applies = is_fault, .help = "The same as a share of the width, from the upper edge."});
const Param<double> quake::interval({.key = "interval", .label = "Interval", .unit = Unit::second, .range = {1e-9, 1e3},
    .slider = {0.0005, 0.1, Basis::one, true}, .applies = is_awp, .help = "The time between the samples of its file: DT.", .replaces = {"frequency"}});
const Param<double> quake::spacing({.key = "spacing", .label = "Spacing", .unit = Unit::metre, .range = {1e-9, 1e9},
    .slider = {0.25, 4, Basis::cell, true}, .applies = is_awp, .help = "The distance between the nodes of its file: DH. By default the mesh's, or else the grid's.",
    .replaces = {"at"}});
const Param<Point> quake::direction({.key = "direction", .label = "Direction", .slider = {-1, 1}, .fallback = Point::xyz(0, 0, 1),
    .applies = is_force, .help = "Of a force: east, north and down. Only the ratios count.", .type = Type::triple});

const Param<Look> view::look({.key = "look", .label = "Look", .fallback = string("surface"), .choices = {"surface", "block", "fronts"},
    .effect = Effect::redraw, .help = "The moving ground, a block with a corner cut away, or the P and S fronts inside it.",
    .is_camera = true});
const Param<Point> view::cut({.key = "cut", .label = "Cut", .unit = Unit::metre, .range = {-1e9, 1e9}, .effect = Effect::redraw,
    .panel = Panel::view, .applies = [](const Record& record) { return record[look] == Look::block || record.has(cut); },
    .help = "Where the three slices meet; by default under the first source.", .is_camera = true, .type = Type::triple});
const Param<Components> view::components({.key = "components", .label = "Components", .fallback = string("ZNE"), .choices = {"ZNE", "ZRT"},
    .effect = Effect::redraw, .panel = Panel::drawer,
    .help = "Up, north and east; or up, radial (away from the first source) and transverse (90° clockwise from that)."});
const Param<Quantity> view::quantity({.key = "quantity", .label = "Quantity", .fallback = string("velocity"), .choices = {"velocity", "displacement"},
    .effect = Effect::redraw, .panel = Panel::drawer, .help = "What the seismograms show."});
// clang-format on

ParamInfo in_space(ParamInfo param) {
    param.type = Type::triple;
    return param;
}

std::vector<Property> rock::properties() {
    return {{vp, Ground::vp}, {vs, Ground::vs}, {density, Ground::density}, {qp, Ground::qp}, {qs, Ground::qs}};
}

Section rock::attenuation_section() { return {"attenuation", false, {reference, band}}; }

Section mesh::section() { return {"mesh", false, {file, shape, spacing, clamp}}; }

Section body::section(const std::vector<Property>& properties) {
    Section section{
        "shape",
        true,
        {name, kind,
         adapted(in_space(shape::at), is_bounded,
                 "Centre of a box or an ellipsoid, or of a basin's top; by default the middle of the model."),
         adapted(in_space(shape::size), is_bounded, "Eastward, northward and down, before turning."),
         adapted(shape::angle, is_bounded, "Turns it clockwise on the map."),
         adapted(shape::top, is_layer, "Depth of a layer's top, under the middle of the model."),
         adapted(shape::bottom, is_layer, shape::bottom.help),
         adapted(shape::dip, is_layer, "Tilts a layer down to the right of its strike."), strike, shape::feather,
         shape::erase},
        true};
    for (auto [param, index] : properties) {
        param.fallback.reset();
        param.applies = [](const Record& record) { return !record[shape::erase]; };
        section.params.push_back(param);
    }
    return section;
}

bool quake::is_double_couple(const Record& source) { return source[kind] == QuakeKind::moment || is_fault(source); }

Section quake::section() {
    ParamInfo wavelet = source::wavelet;
    ParamInfo amplitude = source::amplitude;
    amplitude.range = {-1e24, 1e24};
    wavelet.fallback = string("gaussian");
    wavelet.help =
        "By default a Gaussian, whose area is the moment, or a Ricker pulse for a force. The others peak at the same "
        "rate as a Gaussian.";
    const auto has_amplitude = [](const Record& source) { return is_force(source) || source.has(source::amplitude); };
    return {
        "source",
        true,
        {name,
         kind,
         strike,
         dip,
         rake,
         magnitude,
         moment,
         length,
         width,
         rupture_speed,
         start_along,
         start_down,
         direction,
         adapted(amplitude, has_amplitude, "A force's peak, in N. It multiplies any other kind of source."),
         adapted(in_space(place::at), nullptr,
                 "East, north and down from the south-west corner of the surface; by default the centre of the model."),
         wavelet,
         adapted(source::file, nullptr,
                 "A table of time and value, in place of wavelet; for the kind awp, an AWP-ODC source file."),
         interval,
         spacing,
         source::frequency,
         source::end_frequency,
         source::cycles,
         source::phase,
         source::delay,
         source::repeat}};
}

}  // namespace wt::key
