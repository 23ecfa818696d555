#include "engine/physics/quake/schema.hpp"

#include <fmt/format.h>

#include "engine/physics/quake/keys.hpp"
#include "engine/scene/locating_keys.hpp"

namespace wt {
namespace {

void adapt_grid(Schema& schema) {
    ParamInfo& size = schema.param_to_edit("grid", key::grid::size);
    size = key::in_space(size);
    size.help = "East, north and down, without the absorbers; by default 40 by 40 by 20 km.";
    schema.param_to_edit("grid", key::grid::spacing).help = "The side of a cell; by default 1/100 of the longest side.";
    ParamInfo& detail = schema.param_to_edit("grid", key::grid::detail);
    detail.slider = {0.5, 4, Slider::Basis::one, true};
    detail.help =
        "Divides the spacing: twice the detail carries twice the frequency, for sixteen times the work. With \"auto\", "
        "the window and render choose it for the machine.";
    schema.remove_params("edges", {key::edges::bottom, key::edges::left, key::edges::right});
    schema.param_to_edit("edges", key::edges::top).fallback = std::string("free");
    ParamInfo& cells = schema.param_to_edit("edges", key::edges::cells);
    cells.fallback = double{usual_absorber};
    cells.help = "Thickness of each absorbing layer, in cells. Unless it is given, slow rock at a side raises it.";
}

void adapt_receivers(Schema& schema) {
    for (const ParamInfo* shared : {&key::place::at, &key::place::from, &key::place::to})
        schema.param_to_edit("receiver", *shared).type = Type::triple;
    schema.param_to_edit("receiver", key::place::at).help =
        "East, north and down; by default the middle of the surface.";
    schema.param_to_edit("receiver", key::receiver::count).fallback = 20.0;
}

void adapt_view(Schema& schema) {
    namespace view = key::view;
    schema.remove_params("view", {view::average, view::surface, view::outlines, view::model_colours});
    schema.add_params("view", {view::look, view::cut}, view::show);
    schema.add_params("view", {view::components, view::quantity}, view::drawer);
    ParamInfo& show = schema.param_to_edit("view", view::show);
    show.choices = {"wavefield", "peak"};
    show.effect = Effect::redraw;

    show.help = "The motion itself, or on the surface the highest ground speed so far.";
    schema.param_to_edit("view", view::centre) = key::in_space(view::centre);
    schema.param_to_edit("view", view::relief).help = "Exaggerates the movement of the ground further.";
    schema.param_to_edit("view", view::model).fallback = std::string(key::rock::vs.key);
    schema.param_to_edit("view", view::compress).fallback = true;
    schema.param_to_edit("view", view::azimuth).fallback = 30.0;
    schema.param_to_edit("view", view::elevation).fallback = 32.0;
    schema.param_to_edit("view", view::drawer).choices = {"traces", "spectrum", "section", "closed", "profile"};
    schema.remove_params("view", {view::time_gain});
}

}  // namespace

void adapt_keys_to_space(Schema& schema) {
    for (const Section& section : {key::body::section(schema.physics().traits().properties), key::quake::section()})
        schema.replace_section(section);
    for (const Property& property : schema.physics().properties())
        schema.remove_section(fmt::format("medium.{}", property.param.key));
    for (const std::string_view flat : {"picture", "colour"}) schema.remove_section(flat);
    schema.add_section(key::mesh::section());
    schema.add_section(key::rock::attenuation_section());
    adapt_grid(schema);
    adapt_receivers(schema);
    adapt_view(schema);
    add_locating_keys(schema);
    schema.param_to_edit("source", key::source::frequency).effect =
        Effect::medium;  // it sets the band in which Q holds
}

}  // namespace wt
