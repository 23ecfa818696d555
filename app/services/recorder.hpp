// Records the window as it is used, and takes stills of it. The window never waits for a file.
#pragma once

#include <chrono>
#include <list>

#include "app/state/workspace.hpp"
#include "app/ui/capture.hpp"
#include "app/ui/imgui.hpp"
#include "app/video/frame_queue.hpp"

namespace wt {

class Recorder {
public:
    explicit Recorder(Workspace& workspace);

    void toggle();
    void take_still() { wants_still_ = true; }
    bool is_recording() const { return take_.has_value(); }
    bool is_busy() const { return take_ || wants_still_ || !closing_.empty() || !stills_.empty(); }
    double seconds() const;

    // Once a frame: when the wave view, and nothing else, is in `list`; when all has been laid out; and when it is
    // drawn.
    void after_view(ImDrawList& list, const ImRect& view);
    void draw_pointer();
    void after_frame();
    // Ends a recording and waits for the files. Says on the console what became of them, and throws if any failed.
    void wind_up();

    bool whole_interface = false;
    int rate;
    std::string folder;  // if empty, that of the scene
    std::filesystem::path folder_in_use() const;

private:
    using Clock = std::chrono::steady_clock;

    struct Output {
        std::unique_ptr<FrameQueue> queue;
        std::filesystem::path path;
        std::int64_t skipped = 0;  // frames
    };
    struct Take {
        Take(PixelSize size, Output where) : captures{gl::Capture(size), gl::Capture(size)}, output(std::move(where)) {}

        std::array<gl::Capture, 2> captures;  // one is copied out while the other is filled
        int filled = 0;
        Output output;
        Clock::time_point start = Clock::now();
        std::int64_t frames = 0;  // that the clock has passed
        int grabbed_for = 0;      // how many of them the filled one stands for
        std::future<void> copying;
    };
    struct Ring {
        ImVec2 centre;
        double since;
    };

    glm::ivec4 part() const;
    std::filesystem::path new_file(std::string_view extension) const;
    void start();
    void stop();
    void hand_over();
    void grab();
    static std::string outcome_of(const Output& output);

    Workspace& workspace_;
    ImRect view_;
    bool wants_still_ = false;
    std::optional<Take> take_;
    std::list<Output> closing_;
    std::list<std::future<std::string>> stills_;
    std::vector<Ring> rings_;
};

}  // namespace wt
