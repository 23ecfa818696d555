// Writes a sink on a thread of its own, through a short queue.
#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>

#include "app/video/frame_sink.hpp"

namespace wt {

class FrameQueue {
public:
    explicit FrameQueue(std::unique_ptr<FrameSink> sink);
    FrameQueue(const FrameQueue&) = delete;
    FrameQueue& operator=(const FrameQueue&) = delete;
    ~FrameQueue() { close(false); }

    // One that has been written, whose memory can be used again; or an empty one.
    Picture spare();
    // For one more, beside one that is on its way.
    bool has_room() const;
    // Waits for room. The picture is shown for so many frames.
    void push(Picture picture, int frames = 1);
    // After what is queued. Only the first call counts.
    void close(bool is_whole);

    // It has been closed and has finished, or it has failed.
    bool is_done() const { return done_.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }
    // Waits for that. Returns or throws as FrameSink::finish does.
    std::filesystem::path result() { return done_.get(); }

private:
    static constexpr std::size_t depth = 8;

    std::filesystem::path drain(FrameSink& sink);
    std::optional<std::pair<Picture, int>> next();

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<std::pair<Picture, int>> queue_;
    std::vector<Picture> spares_;
    std::optional<bool> closed_;  // and whether it is whole
    std::future<std::filesystem::path> done_;
};

}  // namespace wt
