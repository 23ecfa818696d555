// How shared code finds what a physics adds to it. Each layer declares the facets that it calls, as classes whose own
// behaviour suits a plain, flat physics. panels/physics_ui.hpp lists them all.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "engine/model/physics.hpp"

namespace wt {

// By the name of the physics.
template <class Facet>
auto& registered_facets() {
    static std::map<std::string, std::shared_ptr<const Facet>, std::less<>> facets;
    return facets;
}

template <class Facet>
const Facet& facet_of(const Scene& scene) {
    static const Facet plain{};
    const auto found = registered_facets<Facet>().find(scene.physics().traits().name);
    return found != registered_facets<Facet>().end() && found->second ? *found->second : plain;
}

}  // namespace wt
