// A sink of numbered PNG files.
#include <fmt/format.h>

#include "app/video/frame_sink.hpp"
#include "engine/base/file.hpp"

namespace wt {
namespace {

namespace fs = std::filesystem;

struct Numbering {
    std::string before, after;
    int digits = 4;
};

std::optional<Numbering> numbering_in(const std::string& name) {
    const std::size_t start = name.rfind('%');
    if (start == std::string::npos) return std::nullopt;
    const std::size_t end = name.find_first_not_of("0123456789", start + 1);
    if (end == std::string::npos || end > start + 3 || name[end] != 'd') return std::nullopt;
    return Numbering{name.substr(0, start), name.substr(end + 1), std::atoi(&name[start + 1])};
}

// The frames gather in a folder of their own, so that an older sequence is never left half replaced.
class Sequence final : public FrameSink {
public:
    explicit Sequence(const fs::path& path) : path_(path), draft_(unused_path(path.parent_path() / "frames.partial")) {
        std::error_code error;
        fs::create_directories(draft_, error);
        if (error) throw std::runtime_error(fmt::format("cannot write {}: {}", path.string(), error.message()));
    }
    ~Sequence() override {
        std::error_code ignored;
        fs::remove(draft_, ignored);  // if it is empty
    }

    void write(const Picture& picture) override {
        try {
            write_file(draft_of(count_), to_png(picture));
        } catch (const std::runtime_error& error) {
            if (count_ == 0) throw;
            throw std::runtime_error(fmt::format("{}. The {} frames before it are kept", error.what(), count_));
        }
        ++count_;
    }

    fs::path finish(bool is_whole) override {
        if (!is_whole) return count_ > 0 ? draft_ : fs::path();
        for (int frame = 0; frame < count_; ++frame) fs::rename(draft_of(frame), frame_path(path_, frame));
        if (const fs::path next = frame_path(path_, count_); fs::exists(next))
            fmt::print(stderr, "warning: the frames from {} on are left from an earlier run\n", next.string());
        return frame_path(path_, 0);
    }

private:
    fs::path draft_of(int frame) const { return draft_ / frame_path(path_, frame).filename(); }

    fs::path path_;
    fs::path draft_;
    int count_ = 0;
};

}  // namespace

bool is_numbered(const fs::path& path) { return numbering_in(path.filename()).has_value(); }

fs::path frame_path(const fs::path& sequence, int frame) {
    const auto [before, after, digits] =
        numbering_in(sequence.filename()).value_or(Numbering{sequence.stem().string() + "-", sequence.extension()});
    return sequence.parent_path() / fmt::format("{}{:0{}}{}", before, frame, std::max(digits, 1), after);
}

std::unique_ptr<FrameSink> open_sequence(const fs::path& path) { return std::make_unique<Sequence>(path); }

}  // namespace wt
