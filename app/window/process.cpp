#include "app/window/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <sstream>
#include <system_error>

namespace wt {

std::optional<std::filesystem::path> find_program(std::string_view name) {
    const char* path = std::getenv("PATH");
    std::istringstream folders(path != nullptr ? path : "");
    for (std::string folder; std::getline(folders, folder, ':');) {
        const std::filesystem::path program = std::filesystem::path(folder) / name;
        if (access(program.c_str(), X_OK) == 0) return program;
    }
    return std::nullopt;
}

Process::Process(std::vector<std::string> arguments) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) != 0)
        throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
    std::vector<char*> pointers(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) pointers[i] = arguments[i].data();

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    const int error = posix_spawnp(&id_, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    pipe_ = ends[0];
    if (error == 0) return;
    close(pipe_);
    throw std::system_error(error, std::generic_category(), "cannot start " + arguments[0]);
}

Process::~Process() {
    close(pipe_);
    kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
}

std::optional<std::string> Process::output() {
    std::array<char, 4096> chunk{};
    ssize_t count = 0;
    while ((count = read(pipe_, chunk.data(), chunk.size())) > 0) printed_.append(chunk.data(), count);
    return count == 0 ? std::optional(printed_) : std::nullopt;
}

}  // namespace wt
