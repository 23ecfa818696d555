// Where frames go. A sink takes the name that was asked for only once it is whole and has been checked. Anything less
// is left beside that, as NAME.partial.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "app/ui/picture.hpp"

namespace wt {

enum class Format { png, mp4, webm, gif };

// By its extension.
std::optional<Format> format_of(const std::filesystem::path& path);
// Whether its name has a place for a frame's number, such as %04d.
bool is_numbered(const std::filesystem::path& path);

struct Footage {
    PixelSize size;
    double rate = 60;             // frames a second
    bool is_live = false;         // the encoder must keep up, at the cost of a larger file
    std::filesystem::path sound;  // a WAV file that goes into an MP4 or a WebM, if it has been written by the end
};

// Failures are thrown, with the cause and with what is left.
class FrameSink {
public:
    FrameSink() = default;
    FrameSink(const FrameSink&) = delete;
    FrameSink& operator=(const FrameSink&) = delete;
    virtual ~FrameSink() = default;

    virtual void write(const Picture& picture) = 0;
    // Returns where the frames are; nothing if there were none.
    virtual std::filesystem::path finish(bool is_whole) = 0;
};

// In H.264 and VP9, an odd side is padded by one pixel.
std::unique_ptr<FrameSink> open_video(const std::filesystem::path& path, const Footage& footage);
// PNG files, numbered from 0: in the place that the name has for that, or else at its end.
std::unique_ptr<FrameSink> open_sequence(const std::filesystem::path& path);
std::filesystem::path frame_path(const std::filesystem::path& sequence, int frame);

}  // namespace wt
