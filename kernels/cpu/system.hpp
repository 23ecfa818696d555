// What the back ends ask of the operating system.
#pragma once

#include <unistd.h>

#include <cstdlib>
#include <string_view>

namespace wt::cpu {

// All of the machine's. std::thread::hardware_concurrency() may count only those that this process is bound to.
inline int online_cores() { return static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN)); }

inline bool is_in_environment(const char* name) { return std::getenv(name) != nullptr; }

// Empty if it is not set.
inline std::string_view from_environment(const char* name) { return is_in_environment(name) ? std::getenv(name) : ""; }

}  // namespace wt::cpu
