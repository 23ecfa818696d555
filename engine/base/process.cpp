#include "engine/base/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <system_error>
#include <utility>

namespace wt {
namespace {

int checked(int result) {
    if (result < 0) throw std::system_error(errno, std::generic_category(), "cannot start another program");
    return result;
}

std::string contents(const FileDescriptor& file) {
    std::string text;
    std::array<char, 4096> chunk{};
    for (ssize_t count = 0;
         (count = pread(file.get(), chunk.data(), chunk.size(), static_cast<off_t>(text.size()))) > 0;)
        text.append(chunk.data(), count);
    return text;
}

}  // namespace

std::optional<std::filesystem::path> find_program(std::string_view name) {
    const char* path = std::getenv("PATH");
    std::istringstream folders(path != nullptr ? path : "");
    for (std::string folder; std::getline(folders, folder, ':');) {
        const std::filesystem::path program = std::filesystem::path(folder) / name;
        std::error_code ignored;
        if (access(program.c_str(), X_OK) == 0 && std::filesystem::is_regular_file(program, ignored)) return program;
    }
    return std::nullopt;
}

void FileDescriptor::reset(int number) {
    if (const int old = std::exchange(number_, number); old >= 0) close(old);
}

Process::Process(std::vector<std::string> arguments) : name_(std::filesystem::path(arguments.front()).filename()) {
    // A socket, unlike a pipe, can be written to without a signal when its reader has died.
    std::array<int, 2> ends{};
    checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()));
    FileDescriptor far_end;
    far_end.reset(ends[0]);
    input_.reset(ends[1]);
    output_.reset(checked(memfd_create("output", MFD_CLOEXEC)));
    errors_.reset(checked(memfd_create("errors", MFD_CLOEXEC)));
    std::vector<char*> pointers(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) pointers[i] = arguments[i].data();

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, far_end.get(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output_.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors_.get(), STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int error = posix_spawnp(&id_, pointers[0], &actions, &attributes, pointers.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + arguments[0]);
}

Process::~Process() {
    if (!has_ended()) kill(id_, SIGTERM);
    wait();
}

bool Process::write(std::span<const std::uint8_t> bytes) {
    while (!bytes.empty()) {
        const ssize_t sent = send(input_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) return false;
        bytes = bytes.subspan(std::max<ssize_t>(sent, 0));
    }
    return true;
}

void Process::interrupt() {
    if (!has_ended()) kill(id_, SIGINT);
}

void Process::reap(int flags) {
    int status = 0;
    const pid_t found = waitpid(id_, &status, flags);
    if (found == id_) status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    if (found < 0 && errno != EINTR) status_ = EXIT_FAILURE;
}

bool Process::has_ended() {
    if (!status_) reap(WNOHANG);
    return status_.has_value();
}

int Process::wait() {
    input_.reset();
    while (!status_) reap(0);
    return *status_;
}

std::string Process::output() const { return contents(output_); }
std::string Process::errors() const { return contents(errors_); }

std::vector<std::string> Process::error_lines() const {
    std::vector<std::string> lines;
    std::istringstream text(errors());
    for (std::string line; std::getline(text, line);) {
        if (!line.empty()) lines.push_back(line);
    }
    return lines;
}

std::string Process::failure(const std::string& cause) {
    const int status = wait();
    if (status < 0) return name_ + " died (" + strsignal(-status) + ")";
    const std::vector<std::string> lines = error_lines();
    if (lines.empty()) return name_ + " stopped with status " + std::to_string(status);
    return name_ + " says \"" + (cause.empty() ? lines.back() : cause) + '"';
}

bool lock_folder(const std::filesystem::path& folder, FileDescriptor& holder) {
    holder.reset(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    return flock(holder.get(), LOCK_EX | LOCK_NB) == 0;
}

}  // namespace wt
