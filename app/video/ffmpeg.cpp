#include "app/video/ffmpeg.hpp"

#include <fmt/format.h>

#include <cstring>
#include <sstream>

#include "app/ui/theme.hpp"

namespace wt::ffmpeg {
namespace {

namespace fs = std::filesystem;
using Arguments = std::vector<std::string>;

// No name can then be taken for an option or a protocol.
std::string file(const fs::path& path) { return "file:" + fs::absolute(path).string(); }

// Options are written here as one text, and split at its spaces. Names of files are never among them.
void add(Arguments& arguments, const std::string& options) {
    std::istringstream words(options);
    for (std::string word; words >> word;) arguments.push_back(word);
}

Arguments command(std::initializer_list<fs::path> inputs, const std::string& options, const std::string& output) {
    Arguments arguments{"ffmpeg"};
    add(arguments, "-nostdin -hide_banner -loglevel error -y");
    for (const fs::path& input : inputs) arguments.insert(arguments.end(), {"-i", file(input)});
    add(arguments, options + " -fflags +bitexact");
    arguments.push_back(output);
    return arguments;
}

void run(const Arguments& arguments) {
    Process process(arguments);
    check(process);
}

// Players guess the colours of an untagged file, and guess differently.
std::string as_yuv() {
    const ImU32 canvas = ui::colour::canvas;
    return fmt::format(
        "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2:color=0x{:02x}{:02x}{:02x},scale=out_color_matrix=bt709:out_range=tv,"
        "format=yuv420p,setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709 "
        "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv",
        canvas & 255U, canvas >> 8U & 255U, canvas >> 16U & 255U);
}

std::string encoding(Format format, const Footage& footage) {
    switch (format) {
        case Format::mp4:
            return fmt::format(
                "{} -c:v libx264 -preset {} -movflags empty_moov+delay_moov+default_base_moof "
                "-frag_duration 500000 -f mp4",
                as_yuv(), footage.is_live ? "ultrafast -crf 20" : "fast -crf 17");
        case Format::webm:
            return as_yuv() + " -c:v libvpx-vp9 -crf 22 -b:v 0 -cpu-used 5 -row-mt 1 -cluster_time_limit 500 -f webm";
        default: return "-c:v ffv1 -level 3 -cluster_time_limit 500 -f matroska";
    }
}

}  // namespace

void require() {
    if (!find_program("ffmpeg")) {
        throw std::runtime_error(
            "videos need the ffmpeg program, which is not installed. Install the ffmpeg package; stills and PNG "
            "sequences need none");
    }
}

const char* draft_extension(Format format) {
    return format == Format::mp4 ? ".mp4" : format == Format::webm ? ".webm" : ".mkv";
}

Arguments encoder(Format format, const Footage& footage, const fs::path& draft) {
    return command(
        {},
        fmt::format("-f rawvideo -pix_fmt rgb0 -video_size {}x{} -framerate {} -i pipe:0 {} -flush_packets 1",
                    footage.size.width, footage.size.height, footage.rate, encoding(format, footage)),
        file(draft));
}

// Some versions report an error at the end of a file, and still exit with 0.
void check(Process& process) {
    const int status = process.wait();
    const std::string errors = process.errors();
    if (status < 0) throw std::runtime_error(fmt::format("ffmpeg died ({})", strsignal(-status)));
    if (!errors.empty())
        throw std::runtime_error(fmt::format("ffmpeg says \"{}\"", errors.substr(0, errors.find('\n'))));
    if (status != 0) throw std::runtime_error(fmt::format("ffmpeg stopped with status {}", status));
}

void make_mp4(const fs::path& draft, const fs::path& path) {
    run(command({draft}, "-c copy -movflags +faststart -f mp4", file(path)));
}

// In two passes, since one would hold every frame in memory until the palette was known. A colour map
// has few enough colours to need no dithering.
void make_gif(const fs::path& draft, const fs::path& palette, const fs::path& path) {
    run(command({draft}, "-vf palettegen -c:v ffv1 -f matroska", file(palette)));
    run(command({draft, palette}, "-lavfi paletteuse=dither=none:diff_mode=rectangle -f gif", file(path)));
}

// It prints a line for each, which starts with the number of the stream.
std::int64_t count_frames(const fs::path& path) {
    Process process(command({path}, "-c copy -f framecrc", "pipe:1"));
    process.wait();
    std::istringstream lines(process.output());
    std::int64_t count = 0;
    for (std::string line; std::getline(lines, line);) count += line.starts_with("0,") ? 1 : 0;
    return count;
}

}  // namespace wt::ffmpeg
