#include "app/view/colouring.hpp"

#include "app/ui/theme.hpp"
#include "app/view/view_facet.hpp"
#include "engine/sim/map_rule.hpp"

namespace wt {

Display shown_display(const Simulation& simulation) {
    const Record& view = simulation.now().view();
    const Show show = view[key::view::show];
    if (show == Show::arrival) return {"", "Arrival", arrival_map, false};
    const ViewFacet& facet = view_facet(simulation.now());
    if (const std::optional<ShownField> own = facet.shown_field(simulation.now())) return own->display;
    if (show != Show::wavefield) return {"", show == Show::peak ? facet.peak_label : "Intensity", root_of_map(), false};
    const Physics& physics = simulation.physics();
    if (facet.look(simulation.now()) == BlockLook::fronts) return physics.display(facet.fronts_display);
    // A surface has only one height.
    const bool is_crowded = view[key::view::surface] && physics.display(view).second;
    Display display = is_crowded ? physics.display(physics.traits().fields.back().name) : physics.display(view);
    if (physics.traits().displays.size() == 1) display.label = wording_of(simulation.now()).field;
    return display;
}

std::string_view shown_unit(const Scene& scene) {
    const std::optional<ShownField> own = view_facet(scene).shown_field(scene);
    return own ? own->unit : wording_of(scene).unit;
}

glm::vec2 tint_scale(const Simulation& simulation, const Property* property) {
    if (property == nullptr) return {};
    const float low = simulation.stats().low[property->index], high = simulation.stats().high[property->index];
    const Background& background = simulation.model().painting().background[property->index];
    // Where there is empty space, it is what is left dark.
    if (simulation.physics().traits().mask == Mask::empty && !background.raster)
        return {0, high > 0 ? 0.42F / high : 0};
    const float plain = background.raster ? low : background.wash.value;
    // A slight contrast should look slight.
    const float span = std::max({high - plain, plain - low, 0.4F * std::abs(plain)});
    return {plain, span > 0 ? 1 / span : 0};
}

const Property* coloured_property(const Simulation& simulation) {
    const Record& view = simulation.now().view();
    const bool is_coloured =
        view[key::view::model_colours] && !view_facet(simulation.now()).hides_medium(simulation.now());
    return is_coloured ? simulation.physics().property(view[key::view::model]) : nullptr;
}

Range coloured_range(const Simulation& simulation, const Property& property) {
    const double low = simulation.stats().low[property.index], high = simulation.stats().high[property.index];
    return high > low ? Range{low, high} : Range{low, low + (low == 0 ? 1 : std::abs(low) / 2)};
}

glm::ivec4 pixels_of(const ImRect& area) {
    return glm::round(pixel_ratio() * glm::vec4(area.Min.x, ImGui::GetIO().DisplaySize.y - area.Max.y, area.GetWidth(),
                                                area.GetHeight()));
}

void set_viewport(const ImRect& area) {
    const glm::ivec4 pixels = pixels_of(area);
    glViewport(pixels.x, pixels.y, pixels.z, pixels.w);
}

gl::Program& Colouring::use(gl::Program& program, const Simulation& simulation, const Scales& scales,
                            const ColourScale& scale) {
    const Display display = shown_display(simulation);
    const Record& view = simulation.now().view();
    const bool diverges = display.is_signed || display.second;
    // The picture of an intensity holds its root.
    const bool is_squared = view[key::view::show] == Show::intensity;
    const double limit =
        (is_squared ? std::sqrt(scale.limit) : scale.limit) * (display.is_rate ? scales.angular_frequency() : 1);
    const bool has_walls = simulation.physics().traits().mask == Mask::wall;
    const ImVec4 mask = ImGui::ColorConvertU32ToFloat4(
        has_walls ? (ui::Theme::is_light() ? colour::dim : IM_COL32(168, 176, 189, 255)) : colour::canvas);
    palette_.upload({Palette::size, 1}, palette_of(simulation.model(), diverges).colours.data());
    program.use().set("palette", palette_).set("model_in_colour", coloured_property(simulation) != nullptr ? 1 : 0);
    program.set("gain", static_cast<float>(std::min(1 / limit, 1e37)))
        .set("mask_colour", glm::vec3(mask.x, mask.y, mask.z));
    program.set("compression", scale.compression).set("decibels", scale.decibels);
    return program.set("is_map", diverges ? 0 : 1).set("is_squared", is_squared ? 1 : 0);
}

}  // namespace wt
