#include <fmt/format.h>

#include "app/commands/commands.hpp"
#include "engine/model/library.hpp"

namespace wt {

void list_scenes() {
    std::vector<std::string> names = built_in_scenes();
    std::ranges::move(blank_scenes(), std::back_inserter(names));
    for (const std::string& name : names) {
        const Scene scene = built_in_scene(name);
        fmt::print("{:<18} {:<9} {}\n", name, scene.physics().traits().name, scene.top()[key::top::title]);
    }
}

}  // namespace wt
