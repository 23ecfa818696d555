// A picture over the part's own coordinates, such as a sector scan: to scale, with axes, a colour bar and the outline.
#pragma once

#include <functional>

#include "app/tools/section_plot.hpp"
#include "app/ui/gl.hpp"
#include "app/view/colour_bars.hpp"

namespace wt {

// Colours for amplitudes, from 0 dB down through a dynamic range.
struct DecibelScale {
    double full = 1, range = 40;

    double decibels(double amplitude) const { return in_decibels(std::max(amplitude / full, 1e-10)); }
    float level(double amplitude) const { return static_cast<float>(1 + decibels(amplitude) / range); }
    ColourBar bar(const Model& model) const;
};

struct PartPicture {
    std::string_view name;  // that tests find it by
    Range across, down;     // all of it, in metres
    ColourBar bar;
    // Along the bar's palette, or nothing where there is no picture. Many threads call it at once.
    std::function<std::optional<float>(Point)> level;
    // Any numbers, as long as they change when the levels do. Pixels are only worked out again then.
    std::vector<double> version;
};

class PartImage {
public:
    // As large as `space` allows, with the axes and the bar outside that. The wheel zooms it, and the right or middle
    // button pans it. A read-out is `draw_readout` at the frame's `pointed_at`.
    PlotFrame draw(const PartPicture& picture, const ImRect& space);

private:
    PlotFrame frame_for(const PartPicture& picture, const ImRect& space);
    void follow_pointer(const PlotFrame& frame);
    void paint(const PartPicture& picture, const PlotFrame& frame);

    gl::Texture texture_{gl::Texture::Format::colour};
    std::vector<double> painted_, whole_;
    double zoom_ = 1;
    Point middle_;
};

// Lines over such a picture, such as those of `outline_of_part`.
void draw_part_lines(const PlotFrame& frame, std::span<const Points> lines, ImU32 tint);

}  // namespace wt
