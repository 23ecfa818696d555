#include "engine/scene/sea_keys.hpp"

namespace wt::key {

// clang-format off
const Param<Points> sea::region({.key = "region", .label = "Region", .unit = Unit::degree, .range = {-720, 720},
    .effect = Effect::restart, .panel = Panel::run,
    .help = "West, east, south and north: the outer nodes. It may cross 180°, and 360° wraps around. By default a file's, or the world.",
    .type = Type::region});
const Param<double> sea::spacing_north({.key = "spacing_north", .label = "Spacing north", .unit = Unit::degree, .range = {1e-7, 10},
    .effect = Effect::restart, .help = "Latitude between nodes, if it differs from spacing."});
const Param<double> sea::elevation({.key = "elevation", .label = "Elevation", .unit = Unit::metre, .range = {-12000, 9000},
    .slider = {-8000, 500}, .effect = Effect::medium, .panel = Panel::model,
    .help = "Of the ground, negative under the sea; above 0 is land. The background's is the real one, from ETOPO5, unless it is given."});
const Param<double> sea::threshold({.key = "threshold", .label = "Arrival height", .unit = Unit::metre, .range = {1e-9, 1e3},
    .slider = {1e-4, 0.1, Slider::Basis::one, true}, .fallback = 1e-3, .effect = Effect::restart, .panel = Panel::run,
    .help = "The wave has arrived when the sea first rises or falls by this much."});

const Param<bool> view::scale_bar({.key = "scale_bar", .label = "Scale bar", .fallback = true, .effect = Effect::redraw, .panel = Panel::view,
    .help = "Draws a round length, which is true from west to east through the middle of the picture."});
const Param<bool> view::towns({.key = "towns", .label = "Towns", .fallback = true, .effect = Effect::redraw, .panel = Panel::view,
    .help = "Names the towns that have room at this zoom, from GeoNames. A flat floor has none."});
const Param<std::string> view::town({.key = "town", .label = "Town", .effect = Effect::redraw,
    .help = "A town that is named at any zoom, and picked out. Finding one in the window sets this.", .is_camera = true});

const Param<Points> output::box({.key = "box", .label = "Coast box", .unit = Unit::degree, .range = {-720, 720}, .panel = Panel::run,
    .help = "West, east, south and north of a stretch of coast. The wave there is written to ocean.npz, which can drive a finer grid.",
    .type = Type::region});
// clang-format on

ParamInfo on_the_map(ParamInfo param, bool (*applies)(const Record&), std::string_view help) {
    param.unit = Unit::degree;
    param.range = {-720, 720};
    return adapted(std::move(param), applies, help);
}

Section sea::grid_section() {
    ParamInfo spacing = grid::spacing;
    spacing.unit = Unit::degree;
    spacing.range = spacing_north.range;
    spacing.help = "Longitude between nodes; by default a file's, or 5 arcmin, or coarser for a large region.";
    return {"grid", false, {region, spacing, spacing_north, grid::detail}};
}

Section sea::file_section() {
    ParamInfo path = file::path, scale = file::scale;
    path.help =
        "A NetCDF, GeoTIFF, ESRI ASCII, GeoClaw, XYZ or Surfer grid in degrees, relative to the scene file. Blanks are "
        "land.";
    scale.range.low = -scale.range.high;
    scale.effect = Effect::restart;
    scale.help = "Multiplies every value in the file: -1 turns depths into elevations.";
    return {"medium.elevation", false, {path, file::variable, scale}};
}

void sea::keep_plain_shapes(Schema& schema) {
    schema.remove_params("shape",
                         {shape::top, shape::bottom, shape::dip, shape::fold, shape::fold_length, shape::fold_crest,
                          shape::count, shape::separation, shape::thickness, shape::length, shape::focus, shape::radius,
                          shape::apex, shape::bend, shape::fault_throw, shape::plano, shape::hollow, shape::profile});
    schema.remove_params("view", {key::view::model_colours});
    schema.param_to_edit("shape", shape::at).help = "Centre of a box or an ellipse; by default that of the model.";
    schema.param_to_edit("shape", shape::size).help = "Width and height of a box or an ellipse, before turning.";
    schema.param_to_edit("shape", shape::width).help = "Width of a stroke.";
    schema.param_to_edit("shape", shape::kind).choices = {"box", "ellipse", "polygon", "stroke"};
}

void sea::put_shapes_on_the_map(Schema& schema) {
    schema.param_to_edit("shape", shape::angle).help = "Turns a box or an ellipse anticlockwise on the map.";
    for (const ParamInfo* length : std::initializer_list<const ParamInfo*>{&shape::at, &shape::size, &shape::points,
                                                                           &shape::width, &shape::feather})
        schema.param_to_edit("shape", *length).unit = Unit::degree;
}

}  // namespace wt::key
