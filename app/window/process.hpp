// Other programs, started with an argument list and never through a shell.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace wt {

std::optional<std::filesystem::path> find_program(std::string_view name);

// Ended, if it is still running, when this is destroyed.
class Process {
public:
    explicit Process(std::vector<std::string> arguments);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    // Never blocks. All that it has printed, once it has finished.
    std::optional<std::string> output();

private:
    pid_t id_ = 0;
    int pipe_ = -1;
    std::string printed_;
};

}  // namespace wt
