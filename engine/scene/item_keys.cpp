#include "engine/scene/item_keys.hpp"

namespace wt {
namespace key {

// clang-format off
const Param<bool> item::off({.key = "off", .label = "Hidden", .fallback = false,
    .help = "Leaves it out of the run and the picture, but keeps it in the scene."});
const Param<bool> item::locked({.key = "locked", .label = "Locked", .fallback = false, .effect = Effect::redraw,
    .help = "The pointer passes through it, and it cannot be moved or deleted by mistake."});

const Param<LabelKind> label::kind({.key = "kind", .label = "Kind", .fallback = std::string("text"),
    .choices = {"text", "arrow", "ruler", "protractor"}, .effect = Effect::redraw,
    .help = "Labels are drawn over the waves, in videos too. In three dimensions they lie on the surface, at [east, north]."});
const Param<std::string> label::text({.key = "text", .label = "Text", .fallback = std::string(), .effect = Effect::redraw,
    .help = "Its words. Those of a ruler or a protractor go before its reading."});
// clang-format on

Section label::section() {
    const auto has_at = [](const Record& own) {
        return own[kind] == LabelKind::text || own[kind] == LabelKind::protractor;
    };
    const auto has_ends = [](const Record& own) { return own[kind] != LabelKind::text; };
    return {"label",
            true,
            {name, kind, text,
             adapted(place::at, has_at,
                     "The middle of a text, or the vertex of a protractor; by default the centre of the model."),
             adapted(place::from, has_ends, "The tail of an arrow, or one end of a ruler or a protractor."),
             adapted(place::to, has_ends, "The head of an arrow, or the other end.")}};
}

}  // namespace key

std::vector<const Param<Point>*> place_keys_of(const Record& item) {
    std::vector<const Param<Point>*> keys{&key::place::from, &key::place::at, &key::place::to};
    std::erase_if(keys, [&](const Param<Point>* own) { return !item.has(*own); });
    return keys;
}

// The kind of a source says less than that it is one.
std::string kind_of_item(const Record& item) {
    const bool has_kinds = item.section().is_painted || is_label(item);
    return has_kinds ? std::get<std::string>(*item.value(key::shape::kind)) : item.section().name;
}

}  // namespace wt
