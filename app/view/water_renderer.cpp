#include "app/view/water_renderer.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "app/view/colouring.hpp"

namespace wt {
namespace {

// Twice as many as the field has, or fewer.
glm::ivec2 finer(glm::ivec2 texels, double most) {
    return glm::ceil(glm::dvec2(texels) * std::min(2.0, most / std::max(texels.x, texels.y)));
}

// How far a slope throws the light on the floor. As in a real tank, the lamp is set so that the usual wave is about in
// focus there.
float bend_of(const WaterRenderer::Tank& tank) {
    const double wavenumber = 2 * std::numbers::pi / tank.wavelength;
    return static_cast<float>(0.7 * tank.relief / (wavenumber * wavenumber));
}

// The part of the picture in which walls can be seen.
ImRect around_walls(const WaterRenderer::Tank& tank) {
    constexpr float wall_height = 0.03F;  // as in tank.glsl
    const Camera& camera = tank.camera;
    ImRect around{FLT_MAX, FLT_MAX, -FLT_MAX, -FLT_MAX};
    for (int corner = 0; corner < 8; ++corner) {
        glm::vec3 spot = camera.in_tank({tank.wall_bounds[corner % 2].x, tank.wall_bounds[corner / 2 % 2].z});
        spot.y = corner < 4 ? 0 : wall_height;
        const glm::vec4 clip = camera.matrix() * glm::vec4(spot, 1);
        if (clip.w <= 0) return camera.picture();  // behind the eye
        around.Add(camera.picture().GetCenter() + ImVec2(clip.x, -clip.y) * camera.picture().GetSize() / (2 * clip.w));
    }
    around = {ImFloor(around.Min) - ImVec2(2, 2), ImFloor(around.Max) + ImVec2(3, 3)};
    around.ClipWithFull(camera.picture());
    return around;
}

}  // namespace

// The slopes carry the detail, so a coarse mesh costs little to the eye. Small triangles are what a CPU is slowest at.
WaterRenderer::Finish WaterRenderer::finish_for(bool is_live) {
    if (gl::is_software_renderer()) return is_live ? Finish{100, 0, 0, 1, 24} : Finish{200, 400, 1200, 4, 160};
    return is_live ? Finish{320, 560, 1400, 2, 48} : Finish{1024, 1400, 2400, 4, 160};
}

WaterRenderer::WaterRenderer(bool is_live)
    : finish_(finish_for(is_live)),
      surface_program_("surface.vert", is_plain() ? "plain_surface.frag" : "surface.frag", "tank.glsl") {}

void WaterRenderer::find_slopes(const Tank& tank) {
    slopes_.resize(tank.texels);
    const gl::DrawInto into(target_, slopes_);
    use_lit(slopes_program_, tank).set("window", glm::vec4(0, 0, 1, 1)).set("bend", bend_of(tank));
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void WaterRenderer::cast_caustics(const Tank& tank) {
    caustics_.resize(finer(2 * tank.texels, finish_.caustic_texels));
    const glm::ivec2 quads = finer(tank.texels, finish_.caustic_quads);
    const gl::DrawInto into(target_, caustics_);
    glClearBufferfv(GL_COLOR, 0, std::array<float, 4>{}.data());
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    caustics_program_.use().set("slopes", slopes_).set("quads", glm::vec2(quads));
    caustics_program_.set("extent", tank.camera.extent()).set("bend", bend_of(tank));
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (quads.x + 1), quads.y);
    glDisable(GL_BLEND);
}

gl::Program& WaterRenderer::use_lit(gl::Program& program, const Tank& tank) const {
    const Camera& camera = tank.camera;
    tank.use(program).set("has_walls", tank.walls != nullptr ? 1 : 0);
    if (tank.walls != nullptr) program.set("walls", *tank.walls);
    program.set("eye", camera.eye()).set("extent", camera.extent());
    // Short waves are drawn lower, or they would be too steep to look like water.
    return program.set("relief", static_cast<float>(std::min(0.004, 0.07 * tank.wavelength) * tank.relief));
}

void WaterRenderer::raise_walls(const Tank& tank) {
    const ImRect around = around_walls(tank), &whole = tank.camera.picture();
    const ImVec2 low = (around.GetBL() - whole.GetCenter()) * 2 / whole.GetSize(),
                 high = (around.GetTR() - whole.GetCenter()) * 2 / whole.GetSize();
    set_viewport(around);
    use_lit(stones_program_, tank).set("unproject", glm::inverse(tank.camera.matrix()));
    stones_program_.set("window", glm::vec4(low.x, -low.y, high.x, -high.y));
    stones_program_.set("most_rays", static_cast<float>(finish_.wall_rays))
        .set("most_steps", static_cast<float>(finish_.wall_steps));
    gl::blend_over();
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void WaterRenderer::draw(const Tank& tank) {
    find_slopes(tank);
    if (!is_plain()) cast_caustics(tank);
    set_viewport(tank.camera.picture());
    const glm::ivec2 quads = finer(tank.texels, finish_.surface_quads);
    use_lit(surface_program_, tank).set("slopes", slopes_);
    if (!is_plain()) surface_program_.set("caustics", caustics_);
    surface_program_.set("camera", tank.camera.matrix()).set("quads", glm::vec2(quads));

    glEnable(GL_DEPTH_TEST);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (quads.x + 3), quads.y + 2);
    glDisable(GL_DEPTH_TEST);
    if (tank.walls != nullptr) raise_walls(tank);
}

}  // namespace wt
