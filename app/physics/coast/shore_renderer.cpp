#include "app/physics/coast/shore_renderer.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "app/physics/coast/flood_readings.hpp"
#include "app/view/cropping.hpp"
#include "app/view/view_facet.hpp"
#include "engine/physics/coast/view_keys.hpp"
#include "kernels/equations/coast.hpp"

namespace wt {
namespace {

// From a place, as shore.glsl has it, to the picture.
glm::mat4 projection_of(const Camera& camera, const Grid& grid, const Crop& crop, glm::vec3 size) {
    if (camera.is_orbiting())
        return glm::scale(glm::translate(camera.matrix(), glm::vec3(-camera.extent().x, 0, -camera.extent().y) / 2.0F),
                          size);
    const glm::vec4 window = window_of(camera, grid, crop);
    const glm::mat4 from_above{{1, 0, 0, 0}, {0, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}},
        quarter_turn{{0, 1, 0, 0}, {-1, 0, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}};
    return (camera.is_turned() ? quarter_turn : glm::mat4(1)) * glm::ortho(window.x, window.z, window.y, window.w) *
           from_above;
}

// Opposite the camera and to one side, so that there is a glint from every direction.
glm::vec3 glint_for(const Camera& camera) {
    if (!camera.is_orbiting()) return glm::normalize(glm::vec3(-0.7F, 0.7F, -0.5F));
    const glm::vec2 ahead = -glm::normalize(glm::vec2(camera.eye().x, camera.eye().z + 1e-4F));
    return glm::normalize(glm::vec3(ahead.x + 0.8F * ahead.y, 1.3F, ahead.y - 0.8F * ahead.x));
}

// A quad more than the texels, where so many can be afforded.
glm::ivec2 quads_for(glm::ivec2 texels, double most) {
    const glm::dvec2 size = texels;
    const double share = std::min(1.0, std::sqrt(most / (size.x * size.y)));
    return glm::ivec2(glm::ceil(size * share)) + 1;
}

}  // namespace

ShoreRenderer::ShoreRenderer(gl::Presenter& presenter, bool is_live)
    : presenter_(presenter), is_live_(is_live), is_sparing_(is_live && gl::is_software_renderer()) {
    glBindVertexArray(standing_.id());
    glBindBuffer(GL_ARRAY_BUFFER, corners_.id());
    for (const auto& [location, offset] :
         {std::pair(0U, offsetof(LitCorner, place)), {1U, offsetof(LitCorner, colour)}}) {
        glEnableVertexAttribArray(location);
        glVertexAttribPointer(location, 3, GL_FLOAT, GL_FALSE, sizeof(LitCorner),
                              reinterpret_cast<const void*>(offset));
    }
    glBindVertexArray(0);
}

void ShoreRenderer::draw(const Simulation& simulation, const Scales& scales, const Camera& camera,
                         const ColourScale& scale) {
    const Scene& scene = simulation.now();
    const Setting setting = setting_for(simulation, camera);
    const std::shared_ptr<const Terrain> terrain = terrain_of(simulation.model());
    const bool is_lifelike = view_facet(scene).is_lifelike(scene) && !presenter_.is_subtracting();
    const Frame frame{simulation,
                      scales,
                      camera,
                      scale,
                      *terrain,
                      projection_of(camera, simulation.grid(), setting.crop, setting.staging.size),
                      is_lifelike ? scale.amplitude : scales.field,
                      is_lifelike,
                      scene.view()[key::view::floats]};

    glBindVertexArray(no_vertices_.id());
    glDisable(GL_BLEND);
    if (std::exchange(setting_, setting) != setting) {
        survey(frame);
        paint_land(frame);
    }
    fetch(frame);
    find_water(frame);
    find_stains(frame);

    set_viewport(camera.picture());
    if (camera.is_orbiting()) glEnable(GL_DEPTH_TEST);
    draw_block(frame);
    gl::blend_over();
    draw_standing(frame);
    if (frame.has_floats) draw_floats(frame);
    glDisable(GL_DEPTH_TEST);
}

void ShoreRenderer::annotate(const Simulation& simulation, const Camera& camera, ImDrawList& list) {
    if (simulation.now().view()[key::view::run_up]) mark_run_up(simulation, is_live_, camera, list);
    if (!camera.is_orbiting()) return;
    const std::string words = "Heights ×" + format_number(exaggeration_of(simulation.model()), 2);
    ui::draw_label(list, camera.picture().Max - ImVec2(px(4), px(4)), {1, 1}, colour::dim, words, Font::small);
}

ShoreRenderer::Setting ShoreRenderer::setting_for(const Simulation& simulation, const Camera& camera) const {
    const Model& model = simulation.model();
    const std::shared_ptr<const Terrain> terrain = terrain_of(model);
    const Crop crop = crop_for(camera, model.grid());
    const glm::dvec3 metres(crop.width() * crop.block * terrain->cell.x, exaggeration_of(model),
                            crop.height() * crop.block * terrain->cell.z);
    // A map is lit from its top left. A block is lit from the side that the camera first sees.
    const glm::vec3 sun = camera.is_orbiting() ? glm::vec3(-0.75F, 0.8F, 0.2F) : glm::vec3(-0.6F, 0.85F, -0.5F);
    const double wanted = std::ceil(pixels_per_texel(camera, model.grid(), crop)),
                 room = std::sqrt((is_sparing_ ? 2.5e5 : 4e6) / static_cast<double>(crop.pixels()));
    const int widest = gl::Texture::largest_side() / std::max(crop.width(), crop.height());
    return {model.revision(),
            crop,
            {metres / terrain->length, glm::normalize(sun), static_cast<float>(terrain->datum)},
            std::clamp(static_cast<int>(std::min(wanted, room)), 1, std::clamp(widest, 1, 8))};
}

glm::vec4 ShoreRenderer::cells() const {
    const Crop& crop = setting_.crop;
    return {crop.cells.x0, crop.cells.z0, crop.width() * crop.block, crop.height() * crop.block};
}

glm::vec2 ShoreRenderer::texel_metres(const Frame& frame) const {
    return glm::dvec2(frame.terrain.cell.x, frame.terrain.cell.z) * static_cast<double>(setting_.crop.block);
}

gl::Program& ShoreRenderer::use(gl::Program& program, const Frame& frame) {
    const Terrain& terrain = frame.terrain;
    const Staging& staging = setting_.staging;
    colouring_.use(program, frame.simulation, frame.scales, frame.scale).set("window", glm::vec4(0, 0, 1, 1));
    program.set("camera", frame.projection).set("size", staging.size).set("sun", staging.sun);
    program.set("datum", staging.datum).set("tide", static_cast<float>(terrain.tide - terrain.datum));
    program.set("swell", static_cast<float>(frame.swell)).set("is_lifelike", frame.is_lifelike ? 1 : 0);
    program.set("sea_depth", static_cast<float>(std::max(terrain.head - terrain.heights.low, 2 * frame.swell)));
    return program.set("ground", ground_).set("structure", structure_);
}

void ShoreRenderer::survey(const Frame& frame) {
    const Landscape landscape(frame.simulation, setting_.crop);
    ground_.upload(landscape.size(), landscape.ground.data());
    structure_.upload(landscape.size(), landscape.works.data());
    brim_.upload(landscape.size(), landscape.brim().data());
    manning_.upload(landscape.size(), landscape.manning.data());
    footing_.upload(landscape.size(), landscape.footing().data());
    const std::vector<LitCorner> corners = standing_on(landscape, setting_.staging);
    corner_count_ = static_cast<int>(corners.size());
    glBindBuffer(GL_ARRAY_BUFFER, corners_.id());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(corners.size() * sizeof(LitCorner)), corners.data(),
                 GL_STATIC_DRAW);
}

void ShoreRenderer::paint_land(const Frame& frame) {
    const Terrain& terrain = frame.terrain;
    const Grid& grid = frame.simulation.grid();
    // Grass thins toward the summit, so ground that is all but level is taken to have a higher one.
    const double summit = std::max(terrain.heights.high - terrain.datum, 0.01 * terrain.length),
                 beach = has_sea(frame.simulation.stats()) ? std::min(0.3 * summit, 1.6) : 1e-3 * summit;
    land_.resize(ground_.size() * setting_.fineness);
    const gl::DrawInto into(target_, land_);
    gl::Program& program = use(land_program_, frame).set("manning", manning_).set("forest", forest_roughness);
    program.set("cells", cells()).set("texel_metres", texel_metres(frame));
    program.set("exaggeration", static_cast<float>(exaggeration_of(frame.simulation.model())));
    program.set("beach", static_cast<float>(beach)).set("summit", static_cast<float>(summit));
    program.set("stride", is_sparing_ ? 1.7F : 1.3F);
    program.set("coarseness", std::max(static_cast<float>(std::max(grid.nx(), grid.nz())) / 400, 0.6F));
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

// All in one go, since mapping the pixel buffer costs more than any of these pictures.
void ShoreRenderer::fetch(const Frame& frame) {
    using enum Observable::Kind;
    std::vector<gl::Presenter::Picture> pictures;
    const auto add = [&](Observable observable, const Crop& crop, gl::Texture& texture) {
        pictures.push_back({observable, crop, &texture, {crop.width(), crop.height(), 1}, {}, &texture != &field_});
    };
    const Crop &crop = setting_.crop, floats{{0, 0, Coast::float_count, 1}};
    add({field, Coast::surface}, crop, surface_);
    add({map, Coast::deepest}, crop, deepest_);
    if (frame.is_lifelike) add({map, Coast::fastest}, crop, fastest_);
    // The wave is 0 on dry land, so only the surface shows what one run floods and the other does not.
    add(frame.is_lifelike             ? Observable{field, Coast::foam}
        : presenter_.is_subtracting() ? Observable{field, Coast::surface}
                                      : shown_display(frame.simulation).observable,
        crop, field_);
    if (frame.has_floats) {
        add({derived, Coast::float_x}, floats, float_x_);
        add({derived, Coast::float_z}, floats, float_z_);
        add({field, Coast::velocity_x}, crop, velocity_x_);
        add({field, Coast::velocity_z}, crop, velocity_z_);
    }
    presenter_.present(frame.simulation.solver(), pictures);
}

void ShoreRenderer::find_water(const Frame& frame) {
    const glm::vec2 texel = texel_metres(frame);
    const auto exaggeration = static_cast<float>(exaggeration_of(frame.simulation.model()));
    water_.resize(ground_.size());
    const gl::DrawInto into(target_, water_);
    use(water_program_, frame).set("surface", surface_).set("brim", brim_);
    water_program_.set("steepening", static_cast<float>(0.035 * frame.terrain.length / frame.swell) / texel);
    water_program_.set("film", Coast::dry_depth(static_cast<float>(frame.simulation.grid().cell_metres())))
        .set("climb", frame.camera.is_orbiting() ? 0.4F * texel.y / exaggeration : 1e30F);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void ShoreRenderer::find_stains(const Frame& frame) {
    const Record& view = frame.simulation.now().view();
    const bool is_arrival = view[key::view::show] == Show::arrival,
               is_depth = !is_arrival && view[key::view::field] == "depth";
    stains_.resize(ground_.size());
    const gl::DrawInto into(target_, stains_);
    gl::Program& program = use(stains_program_, frame).set("field", field_).set("water", water_);
    program.set("deepest", deepest_).set("fastest", fastest_).set("footing", footing_);
    const Terrain& terrain = frame.terrain;
    program.set("waterline", static_cast<float>(has_sea(frame.simulation.stats()) ? terrain.tide : terrain.head));
    program.set("is_arrival", is_arrival ? 1 : 0).set("is_difference", presenter_.is_subtracting() ? 1 : 0);
    program.set("is_over_land", is_depth && has_land(frame.simulation.stats()) ? 1 : 0);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void ShoreRenderer::draw_block(const Frame& frame) {
    const Camera& camera = frame.camera;
    const Record& view = frame.simulation.now().view();
    const Terrain& terrain = frame.terrain;
    // Small triangles are what a CPU is slowest at.
    const glm::ivec2 quads = camera.is_orbiting() ? quads_for(ground_.size(), is_sparing_ ? 2e4
                                                                              : is_live_  ? 4e5
                                                                                          : 2e6)
                                                  : glm::ivec2(2);
    const glm::vec3 corner = glm::vec3(camera.extent().x, 0, camera.extent().y) / 2.0F;
    gl::Program& top = use(top_program_, frame).set("water", water_).set("stains", stains_).set("land", land_);
    top.set("eye", camera.is_orbiting() ? glm::vec4(camera.eye() + corner, 1) : glm::vec4(0, 1, 0, 0));
    top.set("quads", glm::vec2(quads)).set("glint", glint_for(camera));
    top.set("line_pixels", view[key::view::run_up] ? std::max(0.75F * px(2) * pixel_ratio(), 1.5F) : 0);
    top.set("is_now", view[key::view::show] == Show::wavefield && !presenter_.is_subtracting() ? 1 : 0);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (quads.x + 1), quads.y);
    if (!camera.is_orbiting()) return;

    const auto lowest = static_cast<float>(terrain.heights.low - terrain.datum);
    use(sides_program_, frame).set("water", water_).set("stains", stains_).set("quads", glm::vec2(quads));
    sides_program_.set("base", lowest - 0.018F / setting_.staging.size.y);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (std::max(quads.x, quads.y) + 1), 4);
}

void ShoreRenderer::draw_standing(const Frame& frame) {
    use(standing_program_, frame).set("water", water_);
    glBindVertexArray(standing_.id());
    glDrawArrays(GL_TRIANGLES, 0, corner_count_);
    glBindVertexArray(no_vertices_.id());
}

void ShoreRenderer::draw_floats(const Frame& frame) {
    const Terrain& terrain = frame.terrain;
    const glm::vec2 extent = frame.camera.extent(), metres = texel_metres(frame) * glm::vec2(ground_.size());
    // The fastest of them trail a few hundredths of the model behind.
    const double seconds = 0.05 * terrain.length / std::sqrt(Coast::gravity * frame.scales.field);
    const ImVec2 pixels = frame.camera.picture().GetSize() * pixel_ratio();
    gl::Program& program = use(floats_program_, frame).set("water", water_).set("stains", stains_);
    program.set("float_x", float_x_).set("float_z", float_z_);
    program.set("velocity_x", velocity_x_).set("velocity_z", velocity_z_);
    program.set("cells", cells()).set("trail", static_cast<float>(seconds) / metres);
    program.set("pixels", glm::vec2(pixels.x, pixels.y)).set("radius", 0.75F * px(2) * pixel_ratio());
    glDepthMask(GL_FALSE);
    // As close together in a narrow model as in a wide one.
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4,
                          static_cast<int>(Coast::float_count * std::clamp(1.2F * extent.x * extent.y, 0.05F, 1.0F)));
    glDepthMask(GL_TRUE);
}

}  // namespace wt
