// Other programs, started with an argument list and never through a shell.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace wt {

std::optional<std::filesystem::path> find_program(std::string_view name);

class FileDescriptor {
public:
    FileDescriptor() = default;
    FileDescriptor(const FileDescriptor&) = delete;
    FileDescriptor& operator=(const FileDescriptor&) = delete;
    ~FileDescriptor() { reset(); }

    int get() const { return number_; }
    void reset(int number = -1);

private:
    int number_ = -1;
};

// Returns whether it got the lock, which lasts until the descriptor is reset or this process ends.
bool lock_folder(const std::filesystem::path& folder, FileDescriptor& holder);

// It does not hear the terminal's Ctrl-C, so that its owner can wind it up. It is ended, if it is still running, when
// this is destroyed.
class Process {
public:
    explicit Process(std::vector<std::string> arguments);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    // To its standard input. Returns false if it no longer reads that.
    bool write(std::span<const std::uint8_t> bytes);
    void interrupt();

    bool has_ended();
    // Closes its input first. The exit status, or minus the signal that killed it.
    int wait();

    // What it has printed so far. It never has to wait for that to be read.
    std::string output() const;
    std::string errors() const;
    std::vector<std::string> error_lines() const;  // without the empty ones

    const std::string& name() const { return name_; }
    // Waits for it, and says how it failed: by a signal, in the words of `cause` or of its last line, or by its status.
    std::string failure(const std::string& cause = {});

private:
    void reap(int flags);

    std::string name_;
    pid_t id_ = 0;
    std::optional<int> status_;
    FileDescriptor input_, output_, errors_;
};

}  // namespace wt
