// Notices that a file has been written, and wakes the window. It polls, which also works on a network drive, through
// links, and with editors that replace the file.
#pragma once

#include <atomic>
#include <filesystem>
#include <thread>

namespace wt {

class FileWatch {
public:
    explicit FileWatch(const std::filesystem::path& path);

    const std::filesystem::path& path() const { return path_; }
    // Whether the file may have changed since this was last asked. It says so only when the writing has stopped.
    bool take_news() { return has_news_.exchange(false); }

private:
    void poll(const std::stop_token& stop);

    std::filesystem::path path_;
    std::atomic<bool> has_news_ = false;
    std::jthread thread_;
};

}  // namespace wt
