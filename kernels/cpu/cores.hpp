#pragma once

#include <unistd.h>

namespace wt::cpu {

// All of the machine's. std::thread::hardware_concurrency() may count only those that this process is bound to.
inline int online_cores() { return static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN)); }

}  // namespace wt::cpu
