#include "tests/app/program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <stdexcept>
#include <thread>
#include <utility>

namespace wt::test {

Running::Running(const Arguments& command, const Arguments& environment) {
    Arguments words{"env"};
    words.insert(words.end(), environment.begin(), environment.end());
    words.insert(words.end(), command.begin(), command.end());
    std::vector<char*> pointers(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const auto& [stream, name] : {std::pair(STDOUT_FILENO, "output"), std::pair(STDERR_FILENO, "errors")}) {
        write_text(folder_ / name, "");
        posix_spawn_file_actions_addopen(&actions, stream, (folder_ / name).c_str(), O_WRONLY, 0);
    }
    const int error = posix_spawnp(&id_, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category(), command.front());
}

Running::~Running() {
    if (id_ == 0) return;
    kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
}

void Running::send(int signal) const { kill(id_, signal); }

bool Running::has_ended() const {
    siginfo_t info{};
    return id_ == 0 || waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid != 0;
}

Outcome Running::wait() {
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), output(), read_text(folder_ / "errors")};
}

Arguments wavetank_command(Arguments arguments) {
    arguments.insert(arguments.begin(), std::filesystem::read_symlink("/proc/self/exe").replace_filename("wavetank"));
    return arguments;
}

Outcome wavetank(const Arguments& arguments) {
    return Running(wavetank_command(arguments), {"-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "WAVETANK_DETAIL=1"}).wait();
}

void write_script(const std::filesystem::path& path, const std::string& lines) {
    std::filesystem::create_directories(path.parent_path());
    write_text(path, "#!/bin/sh\n" + lines + "\n");
    std::filesystem::permissions(path, std::filesystem::perms::owner_all);
}

std::string first_on_path(const std::filesystem::path& folder) {
    return "PATH=" + folder.string() + ":" + std::getenv("PATH");
}

bool eventually(const std::function<bool()>& condition) {
    using namespace std::chrono_literals;
    using Clock = std::chrono::steady_clock;
    for (const auto deadline = Clock::now() + 45s;;) {
        const auto asked = Clock::now();
        if (condition()) return true;
        if (asked > deadline) return false;
        // A costly question is asked less often, to leave the processors to the program.
        std::this_thread::sleep_for(std::clamp<Clock::duration>(4 * (Clock::now() - asked), 5ms, 60ms));
    }
}

void wait_until(const std::string& what, const std::function<bool()>& condition) {
    if (!eventually(condition)) throw std::runtime_error("gave up waiting for " + what);
}

}  // namespace wt::test
