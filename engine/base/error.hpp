#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace wt {

// Where a value came from: a place in a file, a command-line option (no line), or a panel (nothing).
struct Origin {
    std::string file;
    unsigned line = 0, column = 0;

    std::string prefix() const {
        if (file.empty()) return {};
        return file + (line > 0 ? ":" + std::to_string(line) + ":" + std::to_string(column) : "") + ": ";
    }
};

// Something that the user can put right. The program exits with status 2, or the window shows the message.
class InputError : public std::runtime_error {
public:
    explicit InputError(const std::string& cause) : std::runtime_error(cause) {}
    InputError(const Origin& origin, const std::string& cause) : std::runtime_error(origin.prefix() + cause) {}
};

}  // namespace wt
