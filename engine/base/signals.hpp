#pragma once

#include <stdexcept>

namespace wt {

// From here on, Ctrl-C, a request to terminate or a closed terminal only asks the program to stop; a second one stops
// it. Passing the limit on a file's size becomes an error of the write, here and in the programs that this one starts.
void catch_signals();
bool is_asked_to_stop();

// Thrown out of long work, so that its half-written files are cleared away.
struct Interrupted : std::runtime_error {
    Interrupted() : std::runtime_error("stopped before the end") {}
};

}  // namespace wt
