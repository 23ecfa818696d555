#include "app/tools/placing.hpp"

#include "app/view/markers.hpp"
#include "engine/scene/edit.hpp"
#include "engine/scene/item_keys.hpp"
#include "engine/scene/locating_keys.hpp"

namespace wt {

double showing_amplitude(const Session& session, Record source) {
    const Model& model = session.simulation().model();
    const Record& view = session.scene().view();
    const double loudness =
        view.value_or(key::view::clip, session.scales().field) * from_decibels(-std::min(view[key::view::gain], 0.0));
    source.unset(key::source::amplitude);
    return std::min(
        rounded(loudness / model.physics().acquisition().expected_amplitude(model, model.as_played(source)), 2),
        source.section().find(key::source::amplitude.key)->range.high);
}

const Record* source_to_copy(const Session& session, bool for_line) {
    const Record* like = session.selected();
    const std::span<const Record> sources = session.scene().sources();
    if ((like == nullptr || like->section().name != "source") && sources.size() == 1) like = sources.data();
    const bool suits = like != nullptr && like->section().name == "source" && !is_hidden_source(*like) &&
                       !present_places(session.simulation(), *like).empty() &&
                       (!for_line || key::source::has_wavelet(*like));
    return suits ? like : nullptr;
}

Record placed_source(const Model& model, const Record* like, Point from, std::optional<Point> to) {
    Record source = like != nullptr ? *like : plain_source(model, from);
    for (const ParamInfo* param : std::initializer_list<const ParamInfo*>{
             &key::source::delay, &key::source::velocity, &key::place::at, &key::place::from, &key::place::to,
             &key::item::off, &key::item::locked})
        source.unset(*param);
    set_in_place_of_rivals(source, to ? key::place::from : key::place::at, from);
    return to ? source.set(key::place::to, *to) : source;
}

Record audible_source(const Session& session, const Record* like, Point from, std::optional<Point> to) {
    Record source = placed_source(session.simulation().model(), like, from, to);
    if (like != nullptr && key::place::is_line(*like) == to.has_value() && source[key::source::amplitude] != 0)
        return source;
    // Its strength is then in terms that suit a point and a line alike.
    if (source.has(key::source::amplitude) && !source.gives(key::source::amplitude)) return source;
    if (like == nullptr)
        source.set(key::source::frequency, std::min(source[key::source::frequency], session.scales().frequency));
    return source.set(key::source::amplitude, showing_amplitude(session, source));
}

}  // namespace wt
