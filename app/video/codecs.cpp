#include "app/video/codecs.hpp"

#include <array>

namespace wt::ffmpeg {

std::span<const Codec> codecs_for(Format format) {
    constexpr std::string_view openh264 = "-b:v 20M", mpeg4 = "-q:v 2", vp9 = "-crf 22 -b:v 0 -cpu-used 5 -row-mt 1",
                               vp8 = "-crf 8 -b:v 20M -cpu-used 5", ffv1 = "-level 3";
    static constexpr std::array mp4{
        Codec{"libx264", "-preset fast -crf 17", "-preset ultrafast -crf 20"}, Codec{"libopenh264", openh264, openh264},
        Codec{"mpeg4", mpeg4, mpeg4,
              "this ffmpeg has no H.264 encoder, so an MP4 holds MPEG-4 Part 2, which web browsers do not play"}};
    static constexpr std::array webm{Codec{"libvpx-vp9", vp9, vp9}, Codec{"libvpx", vp8, vp8}};
    static constexpr std::array gif{Codec{"ffv1", ffv1, ffv1}};
    if (format == Format::mp4) return mp4;
    if (format == Format::webm) return webm;
    return gif;
}

}  // namespace wt::ffmpeg
