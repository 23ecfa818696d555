// The encoders that can fill each format. Which of them an ffmpeg has depends on who built it.
#pragma once

#include <span>
#include <string_view>

#include "app/video/frame_sink.hpp"

namespace wt::ffmpeg {

struct Codec {
    std::string_view encoder;
    std::string_view options, live_options;  // the second where it must keep up with the window
    std::string_view drawback;               // empty if its files play wherever the format does
};

// The best first. A GIF's is that of its draft.
std::span<const Codec> codecs_for(Format format);

}  // namespace wt::ffmpeg
