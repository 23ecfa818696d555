#include "engine/scene/pins.hpp"

namespace wt {

Pin pin_of(const Schema& schema, std::string_view text, const Origin& origin) {
    constexpr std::string_view joint = " as ";
    // An item's name may hold the word too, but then no key comes before it.
    for (std::size_t at = text.find(joint); at != std::string_view::npos; at = text.find(joint, at + 1)) {
        try {
            return {address_of_value(schema, text.substr(0, at), origin), std::string(text.substr(at + joint.size()))};
        } catch (const InputError&) {
            if (text.find('.', at) == std::string_view::npos) throw;
        }
    }
    return {address_of_value(schema, text, origin)};
}

std::vector<Pin> pins_of(const Scene& scene) {
    std::vector<Pin> pins;
    for (const std::string& text : scene.top()[key::top::pinned])
        pins.push_back(pin_of(scene.schema(), text, scene.top().origin(key::top::pinned)));
    return pins;
}

Set set_pins(const Scene& scene, const std::vector<Pin>& pins) {
    Texts texts(pins.size());
    std::ranges::transform(pins, texts.begin(), &Pin::text);
    return set_value(scene.top(), key::top::pinned, texts.empty() ? std::nullopt : std::optional<Value>(texts));
}

std::string label_of_setting(const Scene& scene, const Address& address) {
    for (const Pin& pin : pins_of(scene)) {
        if (pin.address == address && !pin.label.empty()) return pin.label;
    }
    const std::string label(address.param->label);
    const bool is_alone = address.item.empty() || (address.section->name == "source" && scene.sources().size() == 1);
    return is_alone ? label : label + " (" + address.item + ")";
}

}  // namespace wt
