// Where the program keeps things between runs, by the XDG Base Directory Specification.
#pragma once

#include "engine/base/file.hpp"

namespace wt {

inline std::filesystem::path xdg_folder(const char* variable, const char* usual) {
    const char* given = std::getenv(variable);
    return (given != nullptr && *given == '/' ? given : with_home(usual)) / "wavetank";
}
inline std::filesystem::path state_folder() { return xdg_folder("XDG_STATE_HOME", "~/.local/state"); }
inline std::filesystem::path config_folder() { return xdg_folder("XDG_CONFIG_HOME", "~/.config"); }

}  // namespace wt
