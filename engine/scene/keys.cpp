#include "engine/scene/keys.hpp"

#include "engine/scene/processing_keys.hpp"

namespace wt::key {
namespace {

using Basis = Slider::Basis;
using std::string;

constexpr Range positive{.low = 1e-21};
constexpr Range not_negative{.low = 0};
constexpr Range anywhere{-1e9, 1e9};

template <ShapeKind... kinds>
bool shape_is(const Record& record) {
    return ((record[shape::kind] == kinds) || ...);
}

// Those that stand at a place, and turn about it.
bool has_angle(const Record& record) {
    return !shape_is<ShapeKind::layer, ShapeKind::polygon, ShapeKind::stroke, ShapeKind::fault, ShapeKind::planet>(
        record);
}

template <WaveletKind... kinds>
bool wavelet_is(const Record& record) {
    return source::has_wavelet(record) && !record.has(source::file) && ((record[source::wavelet] == kinds) || ...);
}

Param<Edge> edge(std::string_view key, std::string_view label) {
    return Param<Edge>(
        {.key = key,
         .label = label,
         .fallback = string("absorbing"),
         .choices = {"absorbing", "free", "rigid", "open"},
         .effect = Effect::restart,
         .panel = Panel::run,
         .help =
             "Waves leave through an absorbing edge, return inverted from a free one and upright from a rigid one."});
}

}  // namespace

ParamInfo adapted(ParamInfo param, bool (*applies)(const Record&), std::string_view help) {
    param.applies = applies;
    param.help = help;
    return param;
}

// clang-format off
const Param<string> name({.key = "name", .label = "Name", .effect = Effect::redraw,
    .help = "Addresses it in events, in --set and in output; one is made up if it is left out."});

const Param<string> top::title({.key = "title", .label = "Title", .fallback = string(), .effect = Effect::redraw,
    .help = "Shown above the wave view."});
const Param<string> top::description({.key = "description", .label = "Description", .fallback = string(),
    .effect = Effect::redraw, .help = "What to look for, in a sentence or two."});
const Param<string> top::topic({.key = "topic", .label = "Topic", .effect = Effect::redraw, .help = "Groups a built-in scene in the gallery."});
const Param<Texts> top::pinned({.key = "pinned", .label = "Pinned", .fallback = Texts{}, .effect = Effect::redraw,
    .help = "Paths of the settings to show at the top of the inspector, and in presenter mode. \"PATH as LABEL\" gives one a label of its own."});
const Param<string> top::question({.key = "question", .label = "Question", .effect = Effect::redraw, .help = "Asked below the description."});
const Param<string> top::answer({.key = "answer", .label = "Answer", .effect = Effect::redraw, .help = "Hidden until it is asked for."});
const Param<bool> top::simple({.key = "simple", .label = "Simple mode", .fallback = false, .effect = Effect::redraw,
    .help = "Opens the scene, or every step of its lesson, with only the pinned sliders and a few tools."});
const Param<double> top::reverse({.key = "reverse", .label = "Reverse at", .unit = Unit::second, .range = positive, .effect = Effect::restart,
    .help = "At this time the wave is wiped out, and the receivers play what they have recorded backward."});
const Param<double> top::duration({.key = "duration", .label = "Duration", .unit = Unit::second, .range = positive,
    .slider = {0.25, 4, Basis::duration, true}, .effect = Effect::restart, .panel = Panel::run,
    .help = "Simulated time of one run; by default, about the time a wave needs to cross the model."});
const Param<double> top::time_step({.key = "time_step", .label = "Time step", .unit = Unit::second, .range = positive,
    .effect = Effect::restart, .help = "Derived from the grid, the medium and the sources unless given; refused if unstable."});
const Param<double> top::playback({.key = "playback", .label = "Playback", .range = positive, .effect = Effect::redraw,
    .help = "Simulated seconds for each real second; by default the duration plays in 8 s."});
const Param<double> top::poster({.key = "poster", .label = "Poster", .unit = Unit::second, .range = not_negative,
    .effect = Effect::redraw, .help = "The time that a still shows; by default 0.4 of the duration."});
const Param<bool> top::loop({.key = "loop", .label = "Loop", .effect = Effect::redraw, .panel = Panel::run,
    .help = "Start again after the duration; by default, unless a source goes on for ever."});

const Param<Point> grid::size({.key = "size", .label = "Size", .unit = Unit::metre, .range = {1e-9, 1e9},
    .effect = Effect::restart, .panel = Panel::run,
    .help = "Width and depth of the model, without the absorbers; a model file gives its own."});
const Param<double> grid::spacing({.key = "spacing", .label = "Spacing", .unit = Unit::metre, .range = {1e-9, 1e9},
    .effect = Effect::restart, .help = "The side of a cell; by default that of a model file, or 1/400 of the longer side."});
const Param<double> grid::detail({.key = "detail", .label = "Detail", .range = {0.1, 64}, .slider = {0.5, 8, Basis::one, true},
    .fallback = 1.0, .effect = Effect::restart, .panel = Panel::run,
    .help = "Divides the spacing: twice the detail carries twice the frequency, for eight times the work. With \"auto\", the window and render choose it for the machine.",
    .may_be_auto = true});
const Param<double> grid::shorter_waves({.key = "shorter_waves", .label = "Shorter waves", .range = {1, 8}, .slider = {1, 4, Basis::one, true},
    .fallback = 1.0, .effect = Effect::restart, .panel = Panel::run,
    .help = "Multiplies the frequency of every source, which needs as much more detail. With \"auto\", it takes what an automatic detail has to spare.",
    .may_be_auto = true});

const Param<int> grid::order({.key = "order", .label = "Order", .range = {2, 4}, .effect = Effect::restart,
    .help = "Of the differences in space: 4, unless a given time_step is stable only at 2. At 2 it is the scheme of the published kernels, with stepped surfaces."});

const Param<Edge> edges::top = edge("top", "Top edge");
const Param<Edge> edges::bottom = edge("bottom", "Bottom edge");
const Param<Edge> edges::left = edge("left", "Left edge");
const Param<Edge> edges::right = edge("right", "Right edge");
const Param<int> edges::cells({.key = "cells", .label = "Absorber", .range = {10, 200}, .fallback = 20.0,
    .effect = Effect::restart, .help = "Thickness of each absorbing layer, in cells."});

const Param<Point> edges::run_out({.key = "run_out", .label = "Run-out", .range = {0, 20000}, .effect = Effect::restart,
    .help = "Cells of gentle damping before the absorbers at the sides, and at the top and bottom. By default, enough for any plate or strongly anisotropic solid that meets them."});

const Param<double> medium::damping({.key = "damping", .label = "Damping", .unit = Unit::per_second, .range = {0, 1e18},
    .slider = {0, 0.4, Basis::frequency}, .fallback = 0.0, .effect = Effect::medium, .panel = Panel::damping,
    .help = "K: amplitudes fall as exp(-K t / 2)."});

const Param<string> medium::material({.key = "material", .label = "Material", .effect = Effect::medium, .panel = Panel::model,
    .help = "A built-in material or a [[material]] of the scene, by name. It gives every property that is not given beside it."});

const Param<string> file::path({.key = "file", .label = "File", .effect = Effect::restart,
    .help = "SEG-Y, Seismic Unix, NumPy, HDF5, a Madagascar or SEP header, a picture or raw float32, relative to the scene file.", .is_path = true});
const Param<string> file::variable({.key = "variable", .label = "Variable", .fallback = string(), .effect = Effect::restart,
    .help = "Which array to take from a NetCDF, HDF5 or .npz file that has several; by default the one that is named as the property."});
const Param<Point> file::shape({.key = "shape", .label = "Shape", .range = {1, 1e6}, .effect = Effect::restart,
    .help = "Number of samples across and down, which a raw file needs."});
const Param<Point> file::levels({.key = "levels", .label = "Levels", .effect = Effect::restart,
    .help = "For a picture: the values of black and of white."});
const Param<string> file::fastest({.key = "fastest", .label = "Fastest axis", .fallback = string("z"), .choices = {"x", "z"},
    .effect = Effect::restart, .help = "The axis along which successive values run, unless the file says."});
const Param<double> file::spacing({.key = "spacing", .label = "Spacing", .unit = Unit::metre, .range = {1e-9, 1e9},
    .effect = Effect::restart, .help = "Distance between samples; by default a header's. Without either, the file is stretched over grid.size."});
const Param<double> file::spacing_z({.key = "spacing_z", .label = "Spacing down", .unit = Unit::metre, .range = {1e-9, 1e9},
    .effect = Effect::restart, .help = "Distance between samples in depth, if it differs from spacing."});
const Param<string> file::unit({.key = "unit", .label = "Unit", .effect = Effect::medium,
    .help = "Of the stored values, such as \"km/s\"; by default a header's, or SI."});
const Param<double> file::scale({.key = "scale", .label = "Scale", .range = {0, 1e6}, .slider = {0.5, 2}, .fallback = 1.0,
    .effect = Effect::medium, .help = "Multiplies every value in the file."});

const Param<string> picture::file({.key = "file", .label = "Picture", .effect = Effect::restart,
    .help = "A PNG or JPEG drawing. Each pixel takes the properties of the nearest [[colour]].", .is_path = true});
const Param<double> picture::spacing({.key = "spacing", .label = "Pixel", .unit = Unit::metre, .range = {1e-9, 1e9},
    .effect = Effect::restart, .help = "The side of a pixel; without it, the picture is stretched over grid.size."});
const Param<string> picture::rgb({.key = "rgb", .label = "Colour", .effect = Effect::medium,
    .help = "Such as \"#ff8000\". The properties that it leaves out are those of [medium]."});

using enum ShapeKind;
const Param<ShapeKind> shape::kind({.key = "kind", .label = "Kind", .fallback = string("box"),
    .choices = {"layer", "box", "ellipse", "polygon", "stroke", "slits", "parabola", "arc", "lens", "prism", "grating", "waveguide",
                "graded", "fault", "planet"}, .effect = Effect::medium,
    .help = "Shapes are painted in order, and change only the properties that they name."});
const Param<Point> shape::at({.key = "at", .label = "Centre", .unit = Unit::metre, .range = anywhere, .effect = Effect::medium,
    .applies = [](const Record& record) { return !shape_is<layer, polygon, stroke>(record); },
    .help = "Its centre, the vertex of a mirror, or a point of a fault; by default the centre of the model."});
const Param<Point> shape::size({.key = "size", .label = "Size", .unit = Unit::metre, .range = {1e-9, 1e9},
    .effect = Effect::medium, .applies = shape_is<box, ellipse, graded>, .help = "Width and height of a box, an ellipse or a graded region, before turning."});
const Param<double> shape::angle({.key = "angle", .label = "Angle", .unit = Unit::degree, .range = {-360, 360},
    .slider = {-180, 180}, .fallback = 0.0, .effect = Effect::medium, .applies = has_angle,
    .help = "Turns it clockwise. Unturned, slits and a lens stand upright, a mirror faces left, and a prism points up."});
const Param<Points> shape::points({.key = "points", .label = "Points", .unit = Unit::metre, .range = anywhere,
    .effect = Effect::medium, .applies = shape_is<polygon, stroke>, .help = "Corners of a polygon, or the path of a stroke."});
const Param<bool> shape::smooth({.key = "smooth", .label = "Smooth", .fallback = false, .effect = Effect::medium,
    .applies = shape_is<polygon>, .help = "Joins the corners of a polygon with a curve."});
const Param<double> shape::top({.key = "top", .label = "Top", .unit = Unit::metre, .range = anywhere,
    .slider = {0, 1, Basis::depth}, .fallback = 0.0, .effect = Effect::medium, .applies = shape_is<layer>,
    .help = "Depth of a layer's top at the left edge, before folding."});
const Param<double> shape::bottom({.key = "bottom", .label = "Bottom", .unit = Unit::metre, .range = anywhere,
    .slider = {0, 1, Basis::depth}, .effect = Effect::medium, .applies = shape_is<layer>,
    .help = "Depth of a layer's base, which follows its top; without one it goes all the way down."});
const Param<double> shape::dip({.key = "dip", .label = "Dip", .unit = Unit::degree, .range = {-90, 90}, .slider = {-45, 45},
    .fallback = 0.0, .effect = Effect::medium, .applies = shape_is<layer, fault>,
    .help = "Tilts a layer, by up to 85°, or a fault down to the right. A fault's is 60° unless it is given."});
const Param<double> shape::fold({.key = "fold", .label = "Fold", .unit = Unit::metre, .range = anywhere,
    .slider = {-0.5, 0.5, Basis::depth}, .fallback = 0.0, .effect = Effect::medium, .applies = shape_is<layer>,
    .help = "How far the crests of a folded layer rise above its troughs."});
const Param<double> shape::fold_length({.key = "fold_length", .label = "Fold length", .unit = Unit::metre, .range = {1e-9, 1e9},
    .slider = {0.05, 2, Basis::width, true}, .effect = Effect::medium, .applies = shape_is<layer>,
    .help = "Distance between crests; by default the width of the model."});
const Param<double> shape::fold_crest({.key = "fold_crest", .label = "Crest", .unit = Unit::metre, .range = anywhere,
    .slider = {0, 1, Basis::width}, .effect = Effect::medium, .applies = shape_is<layer>,
    .help = "The x of one crest; by default the middle of the model."});
const Param<double> shape::width({.key = "width", .label = "Width", .unit = Unit::metre, .range = {1e-9, 1e9},
    .slider = {0.002, 0.25, Basis::width, true}, .effect = Effect::medium, .applies = shape_is<stroke, slits, grating, waveguide>,
    .help = "Width of a stroke, of each slit, or of a waveguide."});
const Param<int> shape::count({.key = "count", .label = "Slits", .range = {0, 200}, .slider = {0, 12}, .fallback = 1.0,
    .effect = Effect::medium, .applies = shape_is<slits>, .help = "Number of slits in the barrier."});
const Param<double> shape::separation({.key = "separation", .label = "Separation", .unit = Unit::metre, .range = {1e-9, 1e9},
    .slider = {0.01, 0.5, Basis::depth}, .effect = Effect::medium, .applies = shape_is<slits, grating>,
    .help = "Distance between the centres of neighbouring slits; by default four widths."});
const Param<double> shape::thickness({.key = "thickness", .label = "Thickness", .unit = Unit::metre, .range = {1e-9, 1e9},
    .slider = {1, 40, Basis::cell, true}, .effect = Effect::medium, .applies = shape_is<slits, parabola, arc, lens, grating, waveguide>,
    .help = "Of a barrier, a mirror, the sides of a waveguide, or a lens where it is thinnest; by default 1/150 of the model's width."});
const Param<double> shape::length({.key = "length", .label = "Length", .unit = Unit::metre, .range = {1e-9, 1e9},
    .slider = {0.05, 2, Basis::depth}, .effect = Effect::medium, .applies = shape_is<slits, parabola, arc, lens, prism, grating, waveguide>,
    .help = "From end to end, or along a prism's two equal sides. By default slits cross the model, and other parts suit its size."});
const Param<double> shape::focus({.key = "focus", .label = "Focal length", .unit = Unit::metre, .range = {1e-9, 1e9},
    .slider = {0.05, 1, Basis::depth, true}, .effect = Effect::medium, .applies = shape_is<parabola>,
    .help = "From the vertex of a parabola to its focus; by default 0.3 of its length."});
const Param<double> shape::radius({.key = "radius", .label = "Radius", .unit = Unit::metre, .range = anywhere,
    .slider = {-2, 2, Basis::depth}, .effect = Effect::medium, .applies = shape_is<arc, lens>,
    .help = "Of the curve of a circular mirror, or of each face of a lens. A negative one spreads waves, and 0 is flat."});
const Param<bool> shape::plano({.key = "plano", .label = "Flat front", .fallback = false, .effect = Effect::medium,
    .applies = shape_is<lens>, .help = "Makes the left face of a lens flat."});
const Param<double> shape::apex({.key = "apex", .label = "Apex", .unit = Unit::degree, .range = {1, 179}, .slider = {10, 150},
    .fallback = 90.0, .effect = Effect::medium, .applies = shape_is<prism>, .help = "The angle between a prism's two equal sides."});
const Param<double> shape::bend({.key = "bend", .label = "Bend", .unit = Unit::degree, .range = {-360, 360}, .slider = {-180, 180},
    .fallback = 0.0, .effect = Effect::medium, .applies = shape_is<waveguide>, .help = "How far a waveguide turns clockwise along its length."});
const Param<bool> shape::hollow({.key = "hollow", .label = "Hollow", .effect = Effect::medium, .applies = shape_is<waveguide>,
    .help = "Paints the two sides of a waveguide, and not its core. By default one of walls is hollow."});
const Param<Grading> shape::profile({.key = "profile", .label = "Profile", .fallback = string("linear"),
    .choices = {"linear", "channel", "round"}, .effect = Effect::medium, .applies = shape_is<graded>,
    .help = "From what lies under it to its own values: evenly from left to right, or as a parabola toward its long axis or its centre."});
const Param<double> shape::fault_throw({.key = "throw", .label = "Throw", .unit = Unit::metre, .range = anywhere,
    .slider = {-0.4, 0.4, Basis::depth}, .effect = Effect::medium, .applies = shape_is<fault>,
    .help = "How far the layers listed before a fault drop on its upper side; negative for a reverse fault. By default a tenth of the depth."});
const Param<double> shape::feather({.key = "feather", .label = "Soft edge", .unit = Unit::metre, .range = {0, 1e9},
    .slider = {0, 0.25, Basis::depth}, .fallback = 0.0, .effect = Effect::medium,
    .applies = [](const Record& record) { return !shape_is<fault, planet>(record); }, .help = "Blends the outline over this distance, so that it reflects less."});
const Param<bool> shape::erase({.key = "erase", .label = "Erase", .fallback = false, .effect = Effect::medium,
    .help = "Brings back the background, in every property."});

const Param<Point> place::at({.key = "at", .label = "Position", .unit = Unit::metre, .range = anywhere,
    .applies = [](const Record& record) { return !is_line(record); }, .help = "Where it is; by default the centre of the model."});
const Param<Point> place::from({.key = "from", .label = "From", .unit = Unit::metre, .range = anywhere, .applies = is_line,
    .help = "One end of a line, in place of at."});
const Param<Point> place::to({.key = "to", .label = "To", .unit = Unit::metre, .range = anywhere, .applies = is_line,
    .help = "The other end of the line."});

const Param<string> source::kind({.key = "kind", .label = "Kind", .fallback = string("pressure"), .choices = {"pressure"},
    .help = "A pressure source is the w of p_tt = c² Δp + w δ(x); along a line, w is per metre."});
const Param<WaveletKind> source::wavelet({.key = "wavelet", .label = "Wavelet", .fallback = string("ricker"),
    .choices = {"ricker", "gaussian", "gaussian-derivative", "burst", "chirp", "sine"}, 
    .help = "The shape of the signal in time; all but the sine are pulses.", .replaces = {"file"}});
const Param<string> source::file({.key = "file", .label = "From a file", .applies = has_wavelet,
    .help = "A table of time and value, in place of wavelet. It gives the default frequency and amplitude; another frequency stretches it.",
    .is_path = true, .replaces = {"wavelet"}});
const Param<double> source::frequency({.key = "frequency", .label = "Frequency", .unit = Unit::hertz, .range = {1e-6, 1e16},
    .slider = {0.15, 3, Basis::frequency, true}, .applies = has_wavelet,
    .help = "Peak frequency, or where a chirp starts; by default one that suits the grid."});
const Param<double> source::wavelength({.key = "wavelength", .label = "Wavelength", .unit = Unit::metre, .range = {1e-9, 1e9},
    .slider = {0.6, 1.6, Basis::wavelength, true},
    .help = "In place of frequency: the length of the wave in the background, of the S wave in a solid, and of light in vacuum."});
const Param<double> source::end_frequency({.key = "end_frequency", .label = "Ends at", .unit = Unit::hertz, .range = {1e-6, 1e16},
    .slider = {0.15, 3, Basis::frequency, true}, .applies = wavelet_is<WaveletKind::chirp>,
    .help = "Where a chirp ends; by default twice its frequency."});
const Param<double> source::cycles({.key = "cycles", .label = "Cycles", .range = {2, 1000}, .slider = {2, 30}, .fallback = 5.0,
    .applies = wavelet_is<WaveletKind::burst, WaveletKind::chirp>, .help = "Number of cycles in a burst or a chirp."});
const Param<double> source::phase({.key = "phase", .label = "Phase", .unit = Unit::degree, .range = {-360, 360},
    .slider = {-180, 180}, .fallback = 0.0, .applies = wavelet_is<WaveletKind::sine>, .help = "How far a sine leads."});
const Param<double> source::amplitude({.key = "amplitude", .label = "Amplitude", .range = {-1e30, 1e30}, .slider = {0, 4, Basis::amplitude},
    .fallback = 1.0, .help = "Multiplies the wavelet, whose peak is 1; the result does not depend on the grid. By default it is a power of ten that suits the kind of source."});
const Param<double> source::delay({.key = "delay", .label = "Delay", .unit = Unit::second, .range = not_negative,
    .slider = {0, 0.5, Basis::duration},
    .help = "Time of a pulse's centre, or the start of a sine, after the source appears; by default as soon as it can be."});
const Param<double> source::repeat({.key = "repeat", .label = "Repeat", .unit = Unit::second, .range = not_negative,
    .slider = {0, 0.5, Basis::duration}, .fallback = 0.0,
    .applies = [](const Record& record) { return !wavelet_is<WaveletKind::sine>(record); },
    .help = "Time between pulses, at least one period; 0 for a single pulse."});
const Param<Point> source::velocity({.key = "velocity", .label = "Velocity", .unit = Unit::speed, .range = {-1e6, 1e6},
    .slider = {-2, 2, Basis::speed}, .fallback = Point{},
    .applies = [](const Record& record) { return has_wavelet(record) && !place::is_line(record); },
    .help = "Moves a point source, which turns back at the edges."});

const Param<int> receiver::count({.key = "count", .label = "Count", .range = {2, 20000}, .slider = {2, 1000, Basis::one, true},
    .fallback = 100.0, .applies = place::is_line, .help = "Receivers along the line, ends included, named NAME_1 onward."});
const Param<string> receiver::file({.key = "file", .label = "File", .help = "A table of receivers, in place of at.",
    .is_path = true, .replaces = {"at", "from", "to", "count"}});
const Param<Point> receiver::ring({.key = "ring", .label = "Ring", .unit = Unit::degree, .range = {-360, 360},
    .help = "In place of at: count stations on a planet, evenly spaced from one number of degrees to another.",
    .replaces = {"at", "from", "to", "file", "depth", "degrees"}});
const Param<string> receiver::observed({.key = "observed", .label = "Observed",
    .applies = [](const Record& record) { return !record.has(file) && !place::is_line(record); },
    .help = "A table of time and what was measured here, to lay over the trace of the first field.", .is_path = true});

const Param<int> survey::shots({.key = "shots", .label = "Shots", .range = {1, 9999}, .slider = {1, 30}, .fallback = 1.0,
    .effect = Effect::restart, .panel = Panel::run, .help = "Number of runs, each from rest, with the first source moved on."});
const Param<Point> survey::step({.key = "step", .label = "Shot step", .unit = Unit::metre, .range = anywhere, .fallback = Point{},
    .effect = Effect::restart, .panel = Panel::run, .help = "How far the first source moves from shot to shot."});
const Param<bool> survey::tow({.key = "tow", .label = "Tow receivers", .fallback = false, .effect = Effect::restart,
    .panel = Panel::run, .help = "Moves the receivers with the shot, like a streamer."});
const Param<bool> survey::mute({.key = "mute", .label = "Mute direct wave", .fallback = false, .effect = Effect::redraw,
    .panel = Panel::drawer, .help = "Zeroes each trace while the direct wave of the first source passes."});
const Param<double> survey::mute_margin({.key = "mute_margin", .label = "Mute margin", .unit = Unit::second, .range = not_negative,
    .slider = {0, 0.1, Basis::duration}, .fallback = 0.02, .effect = Effect::redraw, .panel = Panel::run,
    .help = "Widens the mute by this time before and after the pulse."});

const Param<double> output::interval({.key = "interval", .label = "Interval", .unit = Unit::second, .range = positive,
    .effect = Effect::restart, .help = "Time between the rows of traces.csv; by default one step."});
const Param<double> output::snapshots({.key = "snapshots", .label = "Snapshots", .unit = Unit::second, .range = positive,
    .effect = Effect::redraw, .help = "Time between snapshots of the wavefield; by default none is written."});
const Param<bool> output::model({.key = "model", .label = "Model", .fallback = false, .effect = Effect::redraw,
    .help = "Also writes each property of the medium as it lies on the grid."});
const Param<Texts> output::formats({.key = "formats", .label = "Formats", .fallback = Texts{},
    .choices = {"segy", "npy", "raw", "vtk"}, .effect = Effect::redraw,
    .help = "What to write besides CSV traces and NumPy arrays: traces as segy or npy, and arrays in the others."});

const Param<Show> view::show({.key = "show", .label = "Show", .fallback = string("wavefield"),
    .choices = {"wavefield", "intensity", "peak", "arrival"}, .effect = Effect::maps,
    .help = "The wave itself, the running mean of its square, or the largest amplitude so far."});
const Param<double> view::average({.key = "average", .label = "Average over", .unit = Unit::second, .range = positive,
    .slider = {0.01, 1, Basis::duration, true}, .effect = Effect::maps, .panel = Panel::view,
    .applies = [](const Record& record) { return record[show] == Show::intensity; },
    .help = "Time constant of the intensity; by default four periods of a sine, or else half the duration."});
const Param<bool> view::surface({.key = "surface", .label = "3D surface", .fallback = false, .effect = Effect::redraw,
    .panel = Panel::view, .help = "Shows the field as lit water, under a camera that orbits with the right button."});
const Param<double> view::relief({.key = "relief", .label = "Relief", .range = {0, 10}, .slider = {0, 4}, .fallback = 1.0,
    .effect = Effect::redraw, .panel = Panel::view, .help = "Exaggerates the height of the 3D surface."});
const Param<Colours> view::colours({.key = "colours", .label = "Colours", .fallback = string("ember"),
    .choices = {"ember", "ocean", "aurora", "paper", "grey", "spectral"}, .effect = Effect::redraw, .panel = Panel::view,
    .help = "The colour map; none relies on telling red from green."});
const Param<double> view::gain({.key = "gain", .label = "Gain", .unit = Unit::decibel, .range = {-200, 200}, .slider = {-30, 50},
    .fallback = 0.0, .effect = Effect::redraw, .panel = Panel::view, .help = "Brightens the waves; 6 dB doubles them."});
const Param<double> view::clip({.key = "clip", .label = "Clip", .range = {.low = 1e-30}, .slider = {0.01, 10, Basis::field, true},
    .effect = Effect::redraw, .panel = Panel::view,
    .help = "The amplitude at which the colours end, before gain; by default what the sources should reach."});
const Param<bool> view::compress({.key = "compress", .label = "Compress", .fallback = false, .effect = Effect::redraw,
    .panel = Panel::view, .help = "Lifts weak waves and keeps their sign, so that they stay visible as they spread."});
const Param<bool> view::decibels({.key = "decibels", .label = "Decibels", .fallback = false, .effect = Effect::redraw,
    .panel = Panel::view, .help = "Colours by the logarithm of the amplitude, down from the clip; it overrules compress."});
const Param<double> view::range({.key = "range", .label = "Range", .unit = Unit::decibel, .range = {1, 160}, .slider = {10, 80},
    .fallback = 40.0, .effect = Effect::redraw, .panel = Panel::view, .applies = [](const Record& record) { return record[decibels]; },
    .help = "How far below the clip the decibel scale reaches."});
const Param<string> view::field({.key = "field", .label = "Field", .choices = {""}, .effect = Effect::redraw, .panel = Panel::view,
    .help = "P and S are the divergence and the curl of the velocity, scaled to read as velocities at the first source's frequency."});
const Param<bool> view::dots({.key = "dots", .label = "Dots", .fallback = false, .effect = Effect::maps, .panel = Panel::view,
    .help = "A lattice of dots that follow the material from the moment it is turned on."});
const Param<double> view::dot_gain({.key = "dot_gain", .label = "Dot travel", .range = {0, 1000}, .slider = {0.2, 20, Basis::one, true},
    .fallback = 1.0, .effect = Effect::redraw, .panel = Panel::view, .applies = [](const Record& record) { return record[dots]; },
    .help = "Exaggerates the movement of the dots further."});
const Param<bool> view::follow({.key = "follow", .label = "Follow peak", .fallback = false, .effect = Effect::redraw,
    .panel = Panel::view, .help = "Lets the colour scale track the largest amplitude, which hides damping."});
const Param<string> view::model({.key = "model", .label = "Model picture", .choices = {"none"}, .effect = Effect::redraw,
    .panel = Panel::view, .help = "The property that is shaded in grey behind the waves."});
const Param<double> view::shading({.key = "shading", .label = "Model contrast", .range = {0, 2}, .fallback = 1.0,
    .effect = Effect::redraw, .panel = Panel::view, .help = "Strength of the model picture."});
const Param<bool> view::model_colours({.key = "model_colours", .label = "Model in colour", .fallback = false, .effect = Effect::redraw,
    .panel = Panel::view, .help = "Shows that property in colour, with a scale of its own."});
const Param<bool> view::outlines({.key = "outlines", .label = "Outlines", .fallback = true, .effect = Effect::redraw,
    .panel = Panel::view, .help = "Traces the shapes over the waves, unless there are more than 500."});
const Param<bool> view::markers({.key = "markers", .label = "Markers", .fallback = true, .effect = Effect::redraw,
    .panel = Panel::view, .help = "Marks the sources and receivers."});
const Param<double> view::zoom({.key = "zoom", .label = "Zoom", .range = {0.25, 256}, .fallback = 1.0, .effect = Effect::redraw,
    .help = "1 shows the whole model.",
    .is_camera = true});
const Param<Point> view::centre({.key = "centre", .label = "Centre", .unit = Unit::metre, .range = anywhere,
    .effect = Effect::redraw, .help = "The place in the middle of the view; by default that of the model.",
    .is_camera = true});
const Param<double> view::azimuth({.key = "azimuth", .label = "Azimuth", .unit = Unit::degree, .range = {-3600, 3600},
    .fallback = -15.0, .effect = Effect::redraw, .help = "Direction of the 3D camera; a ramp by 360 goes once around.",
    .is_camera = true});
const Param<double> view::elevation({.key = "elevation", .label = "Elevation", .unit = Unit::degree, .range = {5, 89},
    .fallback = 38.0, .effect = Effect::redraw, .help = "Height of the 3D camera above the surface.",
    .is_camera = true});
const Param<string> view::drawer({.key = "drawer", .label = "Drawer", .fallback = string("traces"),
    .choices = {"traces", "spectrum", "gather", "wiggles", "closed", "profile"}, .effect = Effect::redraw,
    .help = "What the drawer under the wave view shows.",
    .is_camera = true});
const Param<double> view::trace_gain({.key = "trace_gain", .label = "Gain", .unit = Unit::decibel, .range = {-200, 200},
    .slider = {-20, 60}, .fallback = 0.0, .effect = Effect::redraw, .panel = Panel::drawer,
    .help = "Enlarges traces and gathers; strong arrivals are clipped."});
const Param<double> view::time_gain({.key = "time_gain", .label = "Time gain", .range = {0, 3}, .fallback = 0.5,
    .effect = Effect::redraw, .panel = Panel::drawer, .help = "Multiplies a gather by this power of time, to make up for spreading."});
const Param<Texts> view::theory({.key = "theory", .label = "Theory", .fallback = Texts{}, .effect = Effect::redraw,
    .help = "Predictions to lay over the waves and the traces."});
const Param<Points> view::ruler({.key = "ruler", .label = "Ruler", .unit = Unit::metre, .range = anywhere, .effect = Effect::redraw,
    .help = "Its two ends. Like the next two, it lies on the surface in three dimensions, as [east, north].", .count = 2});
const Param<Points> view::protractor({.key = "protractor", .label = "Protractor", .unit = Unit::metre, .range = anywhere,
    .effect = Effect::redraw, .help = "The end of one arm, the vertex, and the end of the other.", .count = 3});
const Param<Points> view::profile({.key = "profile", .label = "Profile", .unit = Unit::metre, .range = anywhere, .effect = Effect::redraw,
    .help = "The ends of a line along which the drawer plots the field.", .count = 2});
const Param<double> view::stopwatch({.key = "stopwatch", .label = "Stopwatch", .unit = Unit::second, .range = not_negative,
    .effect = Effect::redraw, .help = "The time at which it starts."});
const Param<double> view::stopwatch_stop({.key = "stopwatch_stop", .label = "Stops", .unit = Unit::second, .range = not_negative,
    .effect = Effect::redraw, .help = "The time at which it stops."});
const Param<Point> view::cursors({.key = "cursors", .label = "Cursors", .unit = Unit::second, .range = not_negative,
    .effect = Effect::redraw, .help = "Two times that are marked on the traces, with the interval between them."});

const Param<string> step::title({.key = "title", .label = "Title", .fallback = string(), .help = "Its heading."});
const Param<string> step::text({.key = "text", .label = "Text", .fallback = string(), .help = "What to do and to look for."});
const Param<string> step::question({.key = "question", .label = "Question", .help = "Asked below the text."});
const Param<string> step::answer({.key = "answer", .label = "Answer", .help = "Hidden until it is asked for."});
const Param<string> step::highlight({.key = "highlight", .label = "Highlight", .help = "The path of a setting whose control is shown with the step."});
const Param<string> step::open({.key = "open", .label = "Open",
    .help = "A built-in scene or a file, of any physics, to go on from. The step's edits then change that."});
const Param<double> step::until({.key = "until", .label = "Until", .unit = Unit::second, .range = not_negative, .help = "The run pauses at this time."});
const Param<bool> step::restart({.key = "restart", .label = "Restart", .fallback = false, .help = "Starts the run again after the edits."});

const Param<double> event::time({.key = "time", .label = "Time", .unit = Unit::second, .range = not_negative, .slider = {0, 1, Basis::duration},
    .fallback = 0.0, .help = "When it happens."});
const Param<double> event::over({.key = "over", .label = "Over", .unit = Unit::second, .range = not_negative, .slider = {0, 1, Basis::duration},
    .fallback = 0.0, .help = "Ramps the numbers and points in set over this time."});
const Param<Ease> event::ease({.key = "ease", .label = "Ease", .fallback = string("linear"), .choices = {"linear", "smooth", "in", "out"},
    .help = "Whether a ramp goes evenly, or starts and ends gently, or only starts or only ends so."});
const Param<string> event::caption({.key = "caption", .label = "Caption",
    .help = "Shown over the wave view until the next caption; \"\" clears it."});
// clang-format on

bool source::has_wavelet(const Record& source) {
    const ParamInfo* own = source.section().find(wavelet.key);
    return own != nullptr && source.uses(*own);
}

Section top::section() {
    return {"",
            false,
            {title, description, question, answer, topic, pinned, simple, duration, time_step, playback, poster, loop,
             reverse}};
}
Section grid::section() { return {"grid", false, {size, spacing, detail, shorter_waves}}; }
Section edges::section() {
    Section section{"edges", false, {top, bottom, left, right}};
    for (ParamInfo& side : section.params)
        side.choices.resize(static_cast<std::size_t>(Edge::open));  // which is for long waves
    section.params.push_back(cells);
    return section;
}
Section receiver::section() {
    ParamInfo at = place::at, from = place::from, to = place::to;
    at.applies = observed.applies;
    from.applies = to.applies = [](const Record& record) { return !record.has(file) && place::is_line(record); };
    return {"receiver", true, {name, at, from, to, count, file, observed}};
}
Section survey::section() { return {"survey", false, {shots, step, tow, mute, mute_margin}}; }
Section output::section() { return {"output", false, {interval, snapshots, model, formats}}; }

Section file::section(const ParamInfo& property) {
    ParamInfo own_scale = scale;
    own_scale.panel = property.panel;
    if (property.range.low <= 0) own_scale.slider = {0, 4};
    return {"medium." + string(property.key),
            false,
            {path, variable, shape, fastest, spacing, spacing_z, levels, unit, own_scale}};
}

Section picture::section() { return {"picture", false, {file, spacing}}; }

Section picture::colour_section(const std::vector<ParamInfo>& properties) {
    Section section{"colour", true, {name, rgb}};
    for (ParamInfo property : properties) {
        property.fallback.reset();
        section.params.push_back(property);
    }
    return section;
}

bool shape::paints(const Record& record) { return !record[erase] && !shape_is<fault, planet>(record); }

Section shape::section(const std::vector<ParamInfo>& properties) {
    Section section{"shape",
                    true,
                    {name, kind,        at,         size,        angle,  points,  smooth,     top,    bottom, dip,
                     fold, fold_length, fold_crest, fault_throw, count,  width,   separation, length, focus,  radius,
                     apex, bend,        thickness,  plano,       hollow, profile, feather,    erase},
                    true};
    std::erase(section.params[1].choices, "planet");
    for (ParamInfo property : properties) {
        property.fallback.reset();
        // A patch must take out in a wavelength what the whole medium takes out in a crossing.
        if (property.panel == Panel::damping) property.slider.high *= 25;
        property.applies = paints;
        section.params.push_back(property);
    }
    return section;
}

Section source::section() {
    return {"source",
            true,
            {name, kind, wavelet, file, frequency, end_frequency, cycles, phase, amplitude, delay, repeat, place::at,
             place::from, place::to}};
}

Section view::section(const std::vector<ParamInfo>& properties) {
    ParamInfo own_model = model;
    own_model.fallback = string(properties.front().key);
    for (const ParamInfo& property : properties) {
        if (property.type == Type::number) own_model.choices.push_back(property.key);
    }
    ParamInfo own_show = show;
    own_show.choices.resize(static_cast<std::size_t>(Show::arrival));
    ParamInfo own_colours = colours;
    own_colours.choices.resize(static_cast<std::size_t>(Colours::spectral));  // which is for light

    return {
        "view", false, {own_show, average,    own_colours, gain,      clip,           compress,   decibels,  range,
                        follow,   surface,    relief,      own_model, model_colours,  shading,    outlines,  markers,
                        zoom,     centre,     azimuth,     elevation, drawer,         trace_gain, time_gain, theory,
                        ruler,    protractor, profile,     stopwatch, stopwatch_stop, cursors,    times}};
}

const Section& step::section() {
    static const Section section{"step", true, {title, text, question, answer, highlight, open, until, restart}};
    return section;
}

const Section& event::section() {
    static const Section section{"event", true, {time, over, ease, caption}};
    return section;
}

}  // namespace wt::key
