// A sink that is one video file.
#include <fmt/format.h>

#include <cstring>
#include <fstream>

#include "app/video/ffmpeg.hpp"
#include "engine/base/file.hpp"
#include "engine/base/system.hpp"

namespace wt {
namespace {

namespace fs = std::filesystem;

fs::path partial_path(fs::path path, const std::string& extension) {
    return unused_path(path.replace_extension(".partial" + extension));
}

class VideoFile final : public FrameSink {
public:
    VideoFile(const fs::path& path, const Footage& footage)
        : format_(*format_of(path)),
          path_(fs::is_symlink(path) ? fs::weakly_canonical(path) : path),
          draft_(partial_path(path_, ffmpeg::draft_extension(format_))),
          sound_(footage.sound) {
        std::vector<std::string> command = ffmpeg::encoder(format_, footage, draft_);  // may throw
        if (fs::exists(path_) && !fs::is_regular_file(path_)) refuse("it is not a plain file");
        if ((fs::exists(path_) && !is_writable(path_)) || !std::ofstream(draft_)) refuse(std::strerror(errno));
        encoder_.emplace(std::move(command));
    }
    ~VideoFile() override {
        encoder_.reset();
        std::error_code ignored;
        if (count_ == 0) fs::remove(draft_, ignored);
    }

    void write(const Picture& picture) override {
        ++count_;
        if (encoder_->write(picture.bytes)) return;
        or_salvage([&] {
            ffmpeg::check(*encoder_);
            throw std::runtime_error("ffmpeg stopped early");
        });
    }

    fs::path finish(bool is_whole) override {
        if (count_ == 0) return {};
        const bool stays = !is_whole && format_ != Format::gif;
        fs::path path = is_whole ? path_ : stays ? draft_ : partial_path(path_, ".gif");
        or_salvage([&] {
            ffmpeg::check(*encoder_);
            convert_into(path);
        });
        if (!stays) fs::remove(draft_);
        return path;
    }

private:
    [[noreturn]] void refuse(std::string_view cause) const {
        throw std::runtime_error(fmt::format("cannot write {}: {}", path_.string(), cause));
    }

    void convert_into(const fs::path& path) const {
        const ScratchFile converted(path, "part"), palette(path, "palette");
        const bool has_sound = !sound_.empty() && fs::exists(sound_) && !fs::is_empty(sound_);
        if (has_sound) ffmpeg::add_sound(format_, draft_, sound_, converted.path());
        if (format_ == Format::mp4 && !has_sound) ffmpeg::make_mp4(draft_, converted.path());
        if (format_ == Format::gif) ffmpeg::make_gif(draft_, palette.path(), converted.path());
        const fs::path& result = format_ == Format::webm && !has_sound ? draft_ : converted.path();
        if (const std::int64_t found = ffmpeg::count_frames(result); found != count_)
            throw std::runtime_error(fmt::format("only {} of its {} frames can be read back", found, count_));
        fs::rename(result, path);
    }

    template <class Work>
    void or_salvage(Work work) {
        try {
            work();
        } catch (const std::runtime_error& error) {
            count_ = ffmpeg::count_frames(draft_);
            refuse(error.what() +
                   (count_ > 0 ? fmt::format(". The first {} frames are in {}", count_, draft_.string()) : ""));
        }
    }

    Format format_;
    fs::path path_, draft_, sound_;
    std::optional<Process> encoder_;
    std::int64_t count_ = 0;
};

}  // namespace

std::unique_ptr<FrameSink> open_video(const fs::path& path, const Footage& footage) {
    return std::make_unique<VideoFile>(path, footage);
}

}  // namespace wt
