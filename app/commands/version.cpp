#include "app/commands/commands.hpp"

namespace wt {

// The build defines these for this file alone, so that a new commit recompiles nothing else.
std::string version_text() {
    return "wavetank " WT_VERSION "\ncommit " WT_COMMIT "\nbuilt by " WT_COMPILER " " WT_PARTS;
}

}  // namespace wt
