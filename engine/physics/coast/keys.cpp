#include "engine/physics/coast/keys.hpp"

#include "engine/physics/coast/view_keys.hpp"

namespace wt {
namespace key {
namespace {

using Basis = Slider::Basis;
using std::string;

template <SurgeKind... kinds>
bool surge_is(const Record& source) {
    return ((source[surge::kind] == kinds) || ...);
}

}  // namespace

// clang-format off
const Param<double> ground::elevation({.key = "elevation", .label = "Elevation", .unit = Unit::metre, .range = {-12000, 9000},
    .slider = {-20, 10, Basis::field}, .effect = Effect::medium, .panel = Panel::model,
    .help = "Of the ground, where 0 is the still sea. The background's is -10 m or, on a map, the real one from ETOPO5."});
const Param<double> ground::slope({.key = "slope", .label = "Beach slope", .range = {0, 100}, .slider = {0, 0.2}, .fallback = 0.0,
    .effect = Effect::medium, .panel = Panel::model, .applies = [](const Record& medium) { return !medium.has(profile); },
    .help = "Of a plane beach that rises to the right from the elevation, as its rise over its run; 0 is none."});
const Param<double> ground::shore({.key = "shore", .label = "Shore", .unit = Unit::metre, .range = {-1e9, 1e9},
    .slider = {0, 1, Basis::width}, .effect = Effect::medium, .panel = Panel::model,
    .applies = [](const Record& medium) { return !medium.has(profile) && medium.has(slope); },
    .help = "The x at which that beach passes through 0; by default three quarters of the way across."});
const Param<Points> ground::profile({.key = "profile", .label = "Profile", .unit = Unit::metre, .range = {-1e9, 1e9},
    .effect = Effect::medium, .help = "The ground from left to right, as pairs of x and elevation, in place of elevation and slope.",
    .replaces = {"elevation", "slope", "shore"}});
const Param<double> ground::bumps({.key = "bumps", .label = "Bumps", .unit = Unit::metre, .range = {0, 1000},
    .slider = {0, 2, Basis::field}, .fallback = 0.0, .effect = Effect::medium, .panel = Panel::model,
    .help = "Makes the ground uneven, by up to this much either way. Shapes with upright sides stay level."});
const Param<double> ground::bump_size({.key = "bump_size", .label = "Bump size", .unit = Unit::metre, .range = {1e-6, 1e9},
    .slider = {0.02, 0.5, Basis::width, true}, .effect = Effect::medium, .panel = Panel::model,
    .applies = [](const Record& medium) { return medium.has(bumps); }, .help = "Of the widest bumps; by default an eighth of the width."});
const Param<double> ground::manning({.key = "manning", .label = "Roughness", .range = {0, 1}, .slider = {0, 0.2}, .fallback = 0.025,
    .effect = Effect::medium, .panel = Panel::model,
    .help = "Manning's n: about 0.01 for a smooth tank, 0.025 for the sea floor, 0.06 for a town and 0.1 for a forest."});
const Param<double> ground::tide({.key = "tide", .label = "Tide", .unit = Unit::metre, .range = {-12000, 9000},
    .slider = {-2, 2, Basis::field}, .fallback = 0.0, .effect = Effect::medium, .panel = Panel::model,
    .help = "The level of the still sea, which at the start covers all ground below it. A change moves the whole sea at once."});
const Param<double> ground::height({.key = "height", .label = "Height", .unit = Unit::metre, .range = {0, 9000},
    .slider = {0, 8, Basis::field}, .fallback = 0.0, .effect = Effect::medium, .panel = Panel::model,
    .help = "Of something that is built on the ground and follows it, such as a house."});
const Param<double> ground::houses({.key = "houses", .label = "Houses", .unit = Unit::metre, .range = {1e-9, 1e9},
    .slider = {4, 40, Basis::cell, true}, .effect = Effect::medium, .applies = shape::paints,
    .help = "Paints only a lattice of houses within the outline, with this distance from one to the next."});

using enum SurgeKind;
const Param<SurgeKind> surge::kind({.key = "kind", .label = "Kind", .fallback = string("hump"),
    .choices = {"hump", "solitary", "swell", "incident", "dam", "ocean"}, .effect = Effect::medium,
    .help = "A mound of water; one wave with a straight crest; regular waves, or a record, that come in by an edge; a dam that breaks; or the wave of a coarser map, by every open edge."});
const Param<double> surge::amplitude({.key = "amplitude", .label = "Height", .unit = Unit::metre, .range = {-1000, 1000},
    .slider = {0, 3, Basis::amplitude}, .fallback = 1.0, .applies = surge_is<hump, solitary, swell>,
    .help = "Of the crest above the sea; by default a quarter of the greatest depth for a hump, and a tenth otherwise."});
const Param<double> surge::radius({.key = "radius", .label = "Radius", .unit = Unit::metre, .range = {1e-9, 5e6},
    .slider = {3, 60, Basis::cell_metres, true}, .applies = surge_is<hump>,
    .help = "A hump is amplitude x exp(-(distance / radius)²); by default the radius is ten cells."});
const Param<Point> surge::direction({.key = "direction", .label = "Direction", .slider = {-1, 1}, .applies = surge_is<solitary, dam>,
    .help = "Where it goes, as [x, z] or [east, north]; only the ratio counts. By default a wave goes right, and a dam's water toward the lower side."});
const Param<double> surge::length({.key = "length", .label = "Length", .unit = Unit::metre, .range = {1e-9, 1e8},
    .slider = {10, 400, Basis::cell_metres, true}, .applies = surge_is<solitary>,
    .help = "From where it is a twentieth of its height to where it is so again; by default that of a true solitary wave in the depth at its crest."});
const Param<string> surge::edge({.key = "edge", .label = "Edge", .fallback = string("left"), .choices = {"left", "right", "top", "bottom"},
    .applies = is_at_edge, .help = "The open edge by which it comes in. Top is north."});
const Param<double> surge::period({.key = "period", .label = "Period", .unit = Unit::second, .range = {1e-6, 1e7},
    .slider = {0.02, 0.5, Basis::duration, true}, .applies = surge_is<swell>,
    .help = "Between crests; by default that of waves which are a third as long as the model in its deepest water."});
const Param<string> surge::file({.key = "file", .label = "File", .applies = surge_is<incident, ocean>,
    .help = "A table of time and height, before and after which the edge is open; or for an ocean, the ocean.npz of a box.", .is_path = true});
const Param<RecordKind> surge::record({.key = "record", .label = "Record", .fallback = string("surface"), .choices = {"surface", "incoming"},
    .applies = surge_is<incident>,
    .help = "A gauge at the edge gives the surface, with the coast's echo in it, and the edge follows that. An incoming wave is sent in while echoes leave."});
const Param<double> surge::datum({.key = "datum", .label = "Datum", .unit = Unit::metre, .range = {-12000, 9000}, .slider = {-1, 1, Basis::field},
    .fallback = 0.0, .applies = surge_is<incident>, .help = "What the record reads when the sea is still."});
const Param<double> surge::delay({.key = "delay", .label = "Delay", .unit = Unit::second, .slider = {-0.5, 0.5, Basis::duration},
    .fallback = 0.0, .applies = surge_is<incident, ocean>, .help = "Added to the times of the record. A negative one skips its beginning. An ocean's starts at once unless this is given."});
const Param<double> surge::level({.key = "level", .label = "Level", .unit = Unit::metre, .range = {-12000, 9000},
    .slider = {0, 3, Basis::field}, .effect = Effect::medium, .applies = surge_is<dam>,
    .help = "The elevation of the water behind the dam, which fills all that it can reach on that side of the line."});

const Param<bool> flood::flow({.key = "flow", .label = "Flow", .fallback = false,
    .help = "Also records the depth and the speed of the water. The height is that of the ground while it is dry."});
const Param<double> flood::threshold({.key = "threshold", .label = "Arrival height", .unit = Unit::metre, .range = {1e-9, 1e3},
    .slider = {0.002, 0.5, Basis::field, true}, .effect = Effect::restart, .panel = Panel::run,
    .help = "The wave has arrived when land is wet, or the sea first moves by this much; by default a hundredth of the first source's height."});
// clang-format on

bool surge::is_at_edge(const Record& source) { return surge_is<swell, incident>(source); }

namespace {

Section surge_section() {
    const auto is_dam = surge_is<dam>;
    return {
        "source",
        true,
        {name, surge::kind, surge::amplitude, surge::radius, surge::length, surge::period, surge::level, surge::edge,
         surge::file, surge::record, surge::datum, surge::delay,
         adapted(place::at, surge_is<hump, solitary>, "The middle of a hump, or a point of a solitary wave's crest."),
         adapted(place::from, is_dam, "One end of a dam."), adapted(place::to, is_dam, "Its other end."),
         surge::direction}};
}

void adapt_coast_edges(Schema& schema) {
    schema.remove_params("edges", {edges::cells});
    for (ParamInfo& side : schema.section_to_edit("edges").params) {
        side.fallback = string("open");
        side.choices = {"open", "rigid"};
        side.help = "Beyond an open edge the sea and the land go on as they are there. A rigid edge is a wall.";
    }
}

void adapt_to_metres(Schema& schema) {
    schema.add_params("medium", {ground::slope, ground::shore, ground::profile}, ground::elevation);
    schema.param_to_edit("medium", ground::elevation).fallback = -10.0;
    schema.param_to_edit("medium", ground::elevation).applies = ground::slope.applies;
    for (const std::string_view table : {"medium.elevation", "medium.manning", "medium.height"}) {
        schema.param_to_edit(table, file::fastest).fallback = string("x");
        schema.param_to_edit(table, file::path).help =
            "NumPy, HDF5, a picture, raw float32, or an ESRI ASCII, XYZ or Surfer grid in metres. Its first row is at "
            "the top.";
    }
    schema.param_to_edit("medium.elevation", file::scale).range.low = -file::scale.range.high;
    schema.param_to_edit("grid", grid::size).help = "From left to right and from top to bottom; a file gives its own.";
}

void adapt_to_degrees(Schema& schema) {
    schema.replace_section(sea::grid_section());
    schema.replace_section(sea::file_section());
    schema.add_params("view", {view::scale_bar, view::towns, view::town}, view::show);
    for (const std::string_view flat : {"medium.manning", "medium.height"}) schema.remove_section(flat);
    schema.param_to_edit("output", output::formats).choices.emplace_back("geotiff");
    sea::put_shapes_on_the_map(schema);
    schema.param_to_edit("shape", ground::houses).unit = Unit::degree;
    schema.param_to_edit("view", view::centre).unit = Unit::degree;
    for (const std::string_view section : {"source", "receiver"}) {
        for (const ParamInfo* own : {&place::at, &place::from, &place::to}) {
            ParamInfo& param = schema.param_to_edit(section, *own);
            param = on_the_map(param, param.applies, param.help);
        }
    }
}

}  // namespace
}  // namespace key

void adapt_coast_keys(Schema& schema, Unit place_unit) {
    using namespace key;
    schema.remove_params("", {top::reverse});
    schema.remove_params("grid", {grid::shorter_waves});
    schema.remove_params("medium", {ground::height});
    schema.add_params("medium", {ground::tide, ground::bumps, ground::bump_size}, ground::manning);
    for (const std::string_view drawing : {"picture", "colour"}) schema.remove_section(drawing);
    sea::keep_plain_shapes(schema);
    schema.add_params("shape", {ground::houses}, ground::height);
    schema.replace_section(surge_section());
    schema.add_params("receiver", {key::flood::flow}, receiver::file);
    schema.add_params("output", {key::flood::threshold}, output::model);
    adapt_coast_edges(schema);
    adapt_coast_view(schema);
    place_unit == Unit::degree ? adapt_to_degrees(schema) : adapt_to_metres(schema);
}

}  // namespace wt
