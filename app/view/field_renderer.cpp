#include "app/view/field_renderer.hpp"

namespace wt {
namespace {

using Format = gl::Texture::Format;

float pixel_ratio() { return ImGui::GetIO().DisplayFramebufferScale.x; }

// The cells in view, in blocks no smaller than a pixel. Blocks keep their place as the view pans, so nothing shimmers.
Crop crop_for(const Camera& camera, const Grid& grid) {
    const double cell_pixels = camera.pixels_per_metre() * grid.spacing * pixel_ratio();
    const int block = static_cast<int>(std::clamp(std::ceil(0.98 / cell_pixels), 1.0, 1e6));
    if (camera.is_orbiting()) return {grid.cells(), std::max(block, std::max(grid.nx(), grid.nz()) / 4096 + 1)};
    const ui::AxisMap across = camera.axis(X), down = camera.axis(Z);
    const auto edge = [&](double metres, int margin) {
        return (static_cast<int>(metres / grid.spacing / block) + margin) * block;
    };
    return {Rect{edge(across.from, -2), edge(down.from, -2), edge(across.to, 3), edge(down.to, 3)}.cut_to(grid.cells()),
            block};
}

void set_viewport(const ImRect& area) {
    const auto pixels = [](float length) { return static_cast<int>(std::lround(length * pixel_ratio())); };
    glViewport(pixels(area.Min.x), pixels(ImGui::GetIO().DisplaySize.y - area.Max.y), pixels(area.GetWidth()),
               pixels(area.GetHeight()));
}

const Property* property_named(const Physics& physics, std::string_view key) {
    for (const Property& property : physics.properties()) {
        if (property.param.key == key) return &property;
    }
    return nullptr;
}

// The value that is left untinted, and 1 over the difference that is tinted in full.
glm::vec2 tint_scale(const Simulation& simulation, const Property* property) {
    if (property == nullptr) return {};
    const float low = simulation.census().low[property->index], high = simulation.census().high[property->index];
    const Background& background = simulation.stage().painting().background[property->index];
    const float plain = background.raster ? low : background.wash.value;
    // A slight contrast should look slight.
    const float span = std::max({high - plain, plain - low, 0.4F * std::abs(plain)});
    return {plain, span > 0 ? 1 / span : 0};
}

}  // namespace

Layer shown_layer(const Simulation& simulation) {
    if (simulation.now().view()[key::view::show] != Show::wavefield) return {Layer::Kind::map};
    return {Layer::Kind::field, simulation.physics().traits().fields.front().index};
}

FieldRenderer::FieldRenderer(gl::Presenter& presenter)
    : presenter_(presenter),
      backdrop_program_("fill.vert", "backdrop.frag"),
      flat_program_("fill.vert", "flat.frag"),
      surface_program_("surface.vert", "surface.frag"),
      field_(Format::number),
      property_(Format::number),
      walls_(Format::number),
      damping_(Format::number),
      backdrop_(Format::colour),
      palette_(Format::colour),
      most_quads_(gl::is_software_renderer() ? 150 : 1024) {}

void FieldRenderer::draw(const Simulation& simulation, const Scales& scales, const Camera& camera,
                         const ColourScale& scale) {
    const Grid& grid = simulation.grid();
    const Record& view = simulation.now().view();
    const Crop crop = crop_for(camera, grid);
    const glm::dvec2 texels{crop.width(), crop.height()};
    const double texel = grid.spacing * crop.block, texel_pixels = texel * camera.pixels_per_metre() * pixel_ratio();
    const glm::ivec2 backdrop_size = glm::clamp(glm::ceil(texels * std::max(texel_pixels, 1.0)), 1.0, 4096.0);

    glBindVertexArray(no_vertices_.id());
    glDisable(GL_BLEND);
    update_backdrop(
        simulation, scales,
        {simulation.stage().revision(), crop, backdrop_size, view[key::view::model], view[key::view::shading]});
    presenter_.present(simulation.solver(), shown_layer(simulation), crop, field_);
    set_viewport(camera.picture());

    if (camera.is_orbiting()) {
        const glm::vec2 quads = glm::ceil(texels * std::min(2.0, most_quads_ / std::max(texels.x, texels.y)));
        use(surface_program_, view, scale)
            .set("camera", camera.matrix())
            .set("eye", camera.eye())
            .set("extent", camera.extent());
        surface_program_.set("quads", quads).set("relief", static_cast<float>(0.004 * view[key::view::relief]));
        glEnable(GL_DEPTH_TEST);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (static_cast<int>(quads.x) + 3), static_cast<int>(quads.y) + 2);
        glDisable(GL_DEPTH_TEST);
        return;
    }
    const glm::dvec2 corner = glm::dvec2(crop.cells.x0, crop.cells.z0) * grid.spacing;
    const auto uv = [&](double x, double z) { return (glm::dvec2(x, z) - corner) / (texels * texel); };
    const ui::AxisMap across = camera.axis(X), down = camera.axis(Z);
    use(flat_program_, view, scale)
        .set("window", glm::vec4(uv(across.from, down.to), uv(across.to, down.from)))
        .set("magnified", texel_pixels > 1.5 ? 1 : 0);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

gl::Program& FieldRenderer::use(gl::Program& program, const Record& view, const ColourScale& scale) {
    const Show show = view[key::view::show];
    palette_.upload({Palette::size, 1}, palette_of(view[key::view::colours], show == Show::wavefield).colours.data());
    program.use().set("field", field_).set("backdrop", backdrop_).set("palette", palette_);
    program.set("gain", static_cast<float>(std::min(1 / scale.limit, 1e37))).set("compression", scale.compression);
    return program.set("is_map", show != Show::wavefield ? 1 : 0).set("take_root", show == Show::peak ? 1 : 0);
}

void FieldRenderer::update_backdrop(const Simulation& simulation, const Scales& scales, const BackdropKey& key) {
    if (key == backdrop_key_) return;
    backdrop_key_ = key;
    const Physics& physics = simulation.physics();
    const Property *shaded = property_named(physics, key.property),
                   *damping = property_named(physics, key::medium::damping.key);
    const auto fetch = [&](const Property* property, gl::Texture& texture) {
        const float zero = 0;
        const bool varies =
            property != nullptr && (simulation.stage().painting().varying() & bit(property->index)) != 0;
        if (property == nullptr) return texture.upload({1, 1}, &zero);
        presenter_.present(simulation.solver(), {Layer::Kind::property, property->index},
                           varies ? key.crop : Crop{{0, 0, 1, 1}}, texture);
    };
    fetch(shaded, property_);
    fetch(physics.wall(), walls_);
    fetch(damping, damping_);
    backdrop_.resize(key.size);

    GLint target = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, backdrop_target_.id());
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, backdrop_.id(), 0);
    glViewport(0, 0, key.size.x, key.size.y);
    backdrop_program_.use()
        .set("property", property_)
        .set("walls", walls_)
        .set("damping", damping_)
        .set("window", glm::vec4(0, 0, 1, 1));
    backdrop_program_.set("property_scale", tint_scale(simulation, shaded))
        .set("strength", static_cast<float>(key.strength));
    backdrop_program_.set("damping_floor", damping != nullptr ? simulation.census().low[damping->index] : 0.0F);
    backdrop_program_.set("damping_scale", static_cast<float>(1 / scales.frequency))
        .set("hatch_pixels", ui::px(10) * pixel_ratio());
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target);
}

}  // namespace wt
