#include "app/services/file_watch.hpp"

#include <condition_variable>
#include <mutex>

#include "app/ui/platform.hpp"
#include "engine/base/file.hpp"

namespace wt {

FileWatch::FileWatch(const std::filesystem::path& path)
    : path_(path), thread_([this](const std::stop_token& stop) { poll(stop); }) {}

// The first look is news too, since the file may have changed while its scene was being opened.
void FileWatch::poll(const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any closing;
    std::optional<FileStamp> seen, told;
    do {
        const std::optional<FileStamp> now = stamp_of(path_);
        if (std::exchange(seen, now) != now || std::exchange(told, now) == now) continue;
        has_news_ = true;
        Platform::wake();
    } while (!closing.wait_for(lock, stop, std::chrono::milliseconds(200), [&] { return stop.stop_requested(); }));
}

}  // namespace wt
