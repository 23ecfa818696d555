// Small things that are asked of the operating system.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>

namespace wt {

// Nothing unless it is set.
std::optional<std::string> environment_variable(const char* name);

// A path that starts this same program, even if its file has since been replaced.
std::filesystem::path this_program();
int process_id();
int thread_id();

bool is_error_stream_a_terminal();
// If not, errno says why.
bool is_writable(const std::filesystem::path& path);
// Returns whether a file descriptor has something to read by then.
bool wait_for_input(int descriptor, std::chrono::steady_clock::time_point deadline);

// The heap would otherwise keep what has been freed.
void return_free_memory();

// Loads a shared library, which then stays. Both give null if there is no such thing.
void* load_library(const char* name);
void* find_symbol(void* library, const char* name);

}  // namespace wt
