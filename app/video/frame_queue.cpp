#include "app/video/frame_queue.hpp"

namespace wt {

FrameQueue::FrameQueue(std::unique_ptr<FrameSink> sink)
    : done_(std::async(std::launch::async, [this, owned = std::move(sink)]() mutable {
          const std::unique_ptr<FrameSink> own = std::move(owned);
          return drain(*own);
      })) {}

Picture FrameQueue::spare() {
    const std::scoped_lock lock(mutex_);
    if (spares_.empty()) return {};
    Picture picture = std::move(spares_.back());
    spares_.pop_back();
    return picture;
}

bool FrameQueue::has_room() const {
    const std::scoped_lock lock(mutex_);
    return queue_.size() + 2 <= depth;
}

void FrameQueue::push(Picture picture, int frames) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return closed_ || queue_.size() < depth; });
    if (!closed_) queue_.emplace_back(std::move(picture), frames);
    changed_.notify_all();
}

void FrameQueue::close(bool is_whole) {
    const std::scoped_lock lock(mutex_);
    closed_ = closed_.value_or(is_whole);
    changed_.notify_all();
}

std::optional<std::pair<Picture, int>> FrameQueue::next() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return closed_ || !queue_.empty(); });
    if (queue_.empty()) return std::nullopt;
    std::pair<Picture, int> first = std::move(queue_.front());
    queue_.pop_front();
    changed_.notify_all();
    return first;
}

std::filesystem::path FrameQueue::drain(FrameSink& sink) {
    try {
        while (auto entry = next()) {
            for (int frame = 0; frame < entry->second; ++frame) sink.write(entry->first);
            const std::scoped_lock lock(mutex_);
            spares_.push_back(std::move(entry->first));
        }
    } catch (...) {
        close(false);  // or a push would wait for ever
        throw;
    }
    return sink.finish(*closed_);
}

}  // namespace wt
