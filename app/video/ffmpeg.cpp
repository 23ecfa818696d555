#include "app/video/ffmpeg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <map>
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
    add(arguments, "-nostdin -hide_banner -loglevel level+error -y");
    for (const fs::path& input : inputs) arguments.insert(arguments.end(), {"-i", file(input)});
    add(arguments, options + " -fflags +bitexact");
    arguments.push_back(output);
    return arguments;
}

// ffmpeg marks its own lines with their level. The loader, drivers and wrappers print unmarked ones.
std::string without_level(std::string line) {
    for (const std::string_view level : {"[error] ", "[fatal] "}) {
        if (const std::size_t at = line.find(level); at != std::string::npos) line.erase(0, at + level.size());
    }
    return line;
}

// The first, which the others follow from; empty if there is none.
std::string own_error(const Process& process) {
    for (const std::string& line : process.error_lines()) {
        if (std::string words = without_level(line); words != line) return words;
    }
    return {};
}

bool reports_failed_write(const std::string& line) {
    return std::ranges::any_of(std::array{ENOSPC, EDQUOT, EFBIG, EIO},
                               [&](int error) { return line.find(std::strerror(error)) != std::string::npos; });
}

void run(const Arguments& arguments) {
    Process process(arguments);
    check(process);
}

// Players guess the colours of an untagged file, and guess differently.
std::string as_yuv() {
    const ImU32 canvas = colour::canvas;
    return fmt::format(
        "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2:color=0x{:02x}{:02x}{:02x},scale=out_color_matrix=bt709:out_range=tv,"
        "format=yuv420p,setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709 "
        "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv",
        canvas & 255U, canvas >> 8U & 255U, canvas >> 16U & 255U);
}

std::string encoding(Format format, const Codec& codec, bool is_live) {
    const std::string video = fmt::format("-c:v {} {}", codec.encoder, is_live ? codec.live_options : codec.options);
    switch (format) {
        case Format::mp4:
            return fmt::format("{} {} -movflags empty_moov+delay_moov+default_base_moof -frag_duration 500000 -f mp4",
                               as_yuv(), video);
        case Format::webm: return fmt::format("{} {} -cluster_time_limit 500 -f webm", as_yuv(), video);
        default: return video + " -cluster_time_limit 500 -f matroska";
    }
}

std::string raw_frames(const Footage& footage) {
    return fmt::format("-f rawvideo -pix_fmt rgb0 -video_size {}x{} -framerate {}", footage.size.width,
                       footage.size.height, footage.rate);
}

// By encoding a black frame, since an ffmpeg may list an encoder whose library is missing.
const Codec& first_that_works(Format format) {
    std::string failure;
    for (const Codec& codec : codecs_for(format)) {
        Process trial(command(
            {},
            fmt::format("{} -i file:/dev/zero -frames:v 1 {}", raw_frames({{64, 64}}), encoding(format, codec, false)),
            "pipe:1"));
        if (trial.wait() == 0) return codec;
        if (failure.empty()) failure = fmt::format("with {}, {}", codec.encoder, trial.failure(own_error(trial)));
    }
    throw std::runtime_error(
        fmt::format("no encoder for this format works: {}. Install a full ffmpeg, or choose another format", failure));
}

}  // namespace

const Codec& codec_for(Format format) {
    if (!find_program("ffmpeg")) {
        throw std::runtime_error(
            "videos need the ffmpeg program, which is not installed. Install the ffmpeg package; stills and PNG "
            "sequences need none");
    }
    static std::map<Format, const Codec*> found;
    const Codec*& codec = found[format];
    if (codec == nullptr) codec = &first_that_works(format);
    return *codec;
}

const char* draft_extension(Format format) {
    return format == Format::mp4 ? ".mp4" : format == Format::webm ? ".webm" : ".mkv";
}

Arguments encoder(Format format, const Footage& footage, const fs::path& draft) {
    return command({},
                   fmt::format("{} -i pipe:0 {} -flush_packets 1", raw_frames(footage),
                               encoding(format, codec_for(format), footage.is_live)),
                   file(draft));
}

// Some versions fail to write the end of a file, and still exit with 0.
void check(Process& process) {
    const int status = process.wait();
    const std::vector<std::string> lines = process.error_lines();
    if (const auto line = std::ranges::find_if(lines, reports_failed_write); line != lines.end())
        throw std::runtime_error(process.failure(without_level(*line)));
    if (status != 0) throw std::runtime_error(process.failure(own_error(process)));
}

void make_mp4(const fs::path& draft, const fs::path& path) {
    run(command({draft}, "-c copy -movflags +faststart -f mp4", file(path)));
}

// ffmpeg chooses the usual encoder of the format.
void add_sound(Format format, const fs::path& draft, const fs::path& sound, const fs::path& path) {
    run(command({draft, sound},
                fmt::format("-map 0:v -map 1:a -c:v copy -b:a 128k -flags:a +bitexact {}",
                            format == Format::mp4 ? "-movflags +faststart -f mp4" : "-f webm"),
                file(path)));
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
