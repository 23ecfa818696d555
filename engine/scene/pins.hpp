// The entries of `pinned`: "source.bar.frequency", or "shape.barrier.separation as Slit spacing".
#pragma once

#include "engine/scene/scene.hpp"

namespace wt {

struct Pin {
    Address address;
    std::string label;  // empty for that of the key

    std::string text() const { return label.empty() ? address.path() : address.path() + " as " + label; }
};

// Throws an InputError if it names no key.
Pin pin_of(const Schema& schema, std::string_view text, const Origin& origin = {});
std::vector<Pin> pins_of(const Scene& scene);
Set set_pins(const Scene& scene, const std::vector<Pin>& pins);

// In the words of the window: its pin's label, or "Speed (lens)".
std::string label_of_setting(const Scene& scene, const Address& address);

}  // namespace wt
