// Running programs from a test.
#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

#include "tests/support/files.hpp"

namespace wt::test {

using Arguments = std::vector<std::string>;

struct Outcome {
    int status = 0;  // negative for a signal
    std::string output, errors;
};

// Stopped, if it is still running, when this is destroyed.
class Running {
public:
    // `environment` is given to env(1): "NAME=value", or "-u" and a name.
    explicit Running(const Arguments& command, const Arguments& environment = {});
    Running(const Running&) = delete;
    Running& operator=(const Running&) = delete;
    ~Running();

    std::string output() const { return read_text(folder_ / "output"); }
    void send(int signal) const;
    bool has_ended() const;
    Outcome wait();

private:
    TempFolder folder_;
    pid_t id_ = 0;
};

// The command for the program that was built beside this test.
Arguments wavetank_command(Arguments arguments);
// Runs it to its end, with no display.
Outcome wavetank(const Arguments& arguments);

// A shell script that stands in for a program.
void write_script(const std::filesystem::path& path, const std::string& lines);
// The setting of PATH under which the programs of this folder come first.
std::string first_on_path(const std::filesystem::path& folder);

// Asks again and again, and gives up only after far longer than any machine needs.
bool eventually(const std::function<bool()>& condition);
// The same, for what a test cannot go on without. Throws if it gives up.
void wait_until(const std::string& what, const std::function<bool()>& condition);

}  // namespace wt::test
