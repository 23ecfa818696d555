#include "engine/base/system.hpp"

#include <dlfcn.h>
#include <malloc.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

namespace wt {

std::optional<std::string> environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

std::filesystem::path this_program() { return "/proc/self/exe"; }
int process_id() { return getpid(); }
int thread_id() { return gettid(); }

bool is_error_stream_a_terminal() { return isatty(STDERR_FILENO) != 0; }
bool is_writable(const std::filesystem::path& path) { return access(path.c_str(), W_OK) == 0; }

bool wait_for_input(int descriptor, std::chrono::steady_clock::time_point deadline) {
    pollfd input{.fd = descriptor, .events = POLLIN};
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    return poll(&input, 1, std::max(static_cast<int>(left.count()), 0)) > 0;
}

void return_free_memory() { malloc_trim(0); }

void* load_library(const char* name) { return dlopen(name, RTLD_LAZY); }
void* find_symbol(void* library, const char* name) { return library != nullptr ? dlsym(library, name) : nullptr; }

}  // namespace wt
