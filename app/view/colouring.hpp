// What the wave view shows, and how shaders are told to colour it.
#pragma once

#include "app/ui/gl.hpp"
#include "app/view/palette.hpp"
#include "engine/sim/scales.hpp"

namespace wt {

constexpr Observable arrival_map{Observable::Kind::map, 1, true};

// What the scene's view shows: one of its physics' displays, or a map.
Display shown_display(const Simulation& simulation);
// Of the wavefield or its peak.
std::string_view shown_unit(const Scene& scene);

// For the picture of the model: the value that is left untinted, and 1 over the difference that is tinted in full.
glm::vec2 tint_scale(const Simulation& simulation, const Property* property);

// The one that the model is coloured by, or null; and the values at the ends of its colours.
const Property* coloured_property(const Simulation& simulation);
Range coloured_range(const Simulation& simulation, const Property& property);

// Framebuffer pixels for each of ImGui's.
inline float pixel_ratio() { return ImGui::GetIO().DisplayFramebufferScale.x; }
// In the framebuffer: left, bottom, width and height.
glm::ivec4 pixels_of(const ImRect& area);
void set_viewport(const ImRect& area);

class Colouring {
public:
    // Puts a program in use, with the colour uniforms of common.glsl.
    gl::Program& use(gl::Program& program, const Simulation& simulation, const Scales& scales,
                     const ColourScale& scale);

private:
    gl::Texture palette_{gl::Texture::Format::colour};
};

}  // namespace wt
