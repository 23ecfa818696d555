// What is asked of the ffmpeg program. A video is first encoded into a draft that stays playable wherever it is cut
// off.
#pragma once

#include "app/video/codecs.hpp"
#include "engine/base/process.hpp"

namespace wt::ffmpeg {

// The best that works here. Throws if none does, or if there is no ffmpeg.
const Codec& codec_for(Format format);

const char* draft_extension(Format format);
// Takes the bytes of pictures on its input.
std::vector<std::string> encoder(Format format, const Footage& footage, const std::filesystem::path& draft);
// Waits for it, and throws what it has to say if it failed. Other lines on its standard error do no harm.
void check(Process& process);

// From a draft: an MP4 that starts before it has all been fetched, such an MP4 or a WebM with sound, or a GIF with a
// palette made for it.
void make_mp4(const std::filesystem::path& draft, const std::filesystem::path& path);
void add_sound(Format format, const std::filesystem::path& draft, const std::filesystem::path& sound,
               const std::filesystem::path& path);
void make_gif(const std::filesystem::path& draft, const std::filesystem::path& palette,
              const std::filesystem::path& path);

// Those that can be read from it.
std::int64_t count_frames(const std::filesystem::path& path);

}  // namespace wt::ffmpeg
