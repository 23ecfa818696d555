// The traces of a line of receivers side by side, with time running down.
#pragma once

#include "app/tools/trace_plots.hpp"
#include "app/ui/gl.hpp"
#include "app/view/camera.hpp"

namespace wt {

// One field of the selected line, or of the first; without a line, of all the receivers.
std::vector<std::size_t> channels_of_line(const Session& session, const std::vector<Channel>& channels);

class GatherPlot {
public:
    // A line that runs across the model lies under its receivers in the wave view, however that is zoomed.
    void draw(Session& session, const MutedTraces& traces, const Camera& camera, ImRect area, bool wiggles);

private:
    gl::Texture image_{gl::Texture::Format::colour};
};

}  // namespace wt
