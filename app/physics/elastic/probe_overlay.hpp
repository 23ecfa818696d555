// Probes as they stand on the part, with their wedges, delay laws and beams.
#pragma once

#include "app/view/camera.hpp"
#include "engine/physics/elastic/probe.hpp"

namespace wt {

// The pixels that a probe rises above its surface, at so many pixels to the metre.
float height_of(const Probe& probe, double scale);

void draw_probe(const Probe& probe, const Camera& camera, ImDrawList& list, ImU32 outline);
bool is_on_probe(const Probe& probe, const Camera& camera, ImVec2 point);

// Dashed, and solid over a span of the A-scan's time.
void draw_beam(const Probe& probe, const Camera& camera, ImDrawList& list, double from, double to);

}  // namespace wt
