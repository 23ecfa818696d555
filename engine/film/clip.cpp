#include "engine/film/clip.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/scene/edit.hpp"
#include "engine/scene/film_keys.hpp"
#include "engine/scene/item_keys.hpp"
#include "engine/scene/pins.hpp"

namespace wt {

double Sweep::value_in(int run) const {
    const double value = std::lerp(values.low, values.high, static_cast<double>(run) / (runs - 1));
    return address.param->type == Type::integer ? std::round(value) : rounded(value, 12);
}

bool can_be_swept(const Address& address) {
    const ParamInfo& param = *address.param;
    return (param.type == Type::number || param.type == Type::integer) && param.effect < Effect::restart &&
           !address.section->is_direction && !address.section->name.empty();
}

std::optional<Sweep> sweep_of(const Scene& scene) {
    const Record& film = scene.film();
    if (!film.has(key::film::sweep)) return std::nullopt;
    const Origin& origin = film.origin(key::film::sweep);
    const Address written = address_of_value(scene.schema(), film[key::film::sweep], origin);
    const Record& record = record_at(scene, written, origin);
    if (!can_be_swept(written) || !record.uses(*written.param))
        throw InputError(
            origin, fmt::format("{} cannot be swept; choose a number that can change during a run", written.path()));
    for (const Param<double>* end : {&key::film::sweep_from, &key::film::sweep_to})
        written.param->check(film[*end], film.origin(*end));
    return Sweep{address_of(record, *written.param),
                 {film[key::film::sweep_from], film[key::film::sweep_to]},
                 film[key::film::runs]};
}

namespace {

Record label_of_cue(const Scene& scene, const Record& cue) {
    Record label(scene.schema().section("label"));
    label.set(key::name, cue[key::name]).set(key::label::text, cue[key::cue::text]);
    if (!cue.has(key::cue::to)) return label.set(key::place::at, cue[key::cue::at]);
    label.set(key::label::kind, std::string("arrow"));
    return label.set(key::place::from, cue[key::cue::at]).set(key::place::to, cue[key::cue::to]);
}

}  // namespace

Clip::Clip(const Scene& scene, const std::optional<Sweep>& sweep)
    : scene_(scene), sweep_(sweep), cut_(scene), camera_(scene, cut_), captions_(captions_of(scene, cut_)) {
    for (const Record& cue : scene.cues()) {
        if (cue[key::cue::kind] == CueKind::label) labels_.push_back({cut_.seconds_of(cue), label_of_cue(scene, cue)});
    }
}

const Caption* Clip::caption_at(double second) const {
    if (second > cut_.seconds() + fade_seconds) return nullptr;
    second = std::clamp(second, 0.0, std::nextafter(cut_.seconds(), 0.0));
    const auto found =
        std::ranges::upper_bound(captions_, second, {}, [](const Caption& own) { return own.seconds.high; });
    return found != captions_.end() && found->seconds.low <= second ? &*found : nullptr;
}

Edits Clip::variation(int run) const { return sweep_ ? Edits{Set{sweep_->address, sweep_->value_in(run)}} : Edits{}; }

std::string Clip::reading(int run) const {
    if (!sweep_) return {};
    const ParamInfo& param = *sweep_->address.param;
    const Scale scale = scale_for(std::max(std::abs(sweep_->values.low), std::abs(sweep_->values.high)), param.unit);
    return fmt::format("{}  {}", label_of_setting(scene_, sweep_->address),
                       format_quantity(sweep_->value_in(run), scale, 3));
}

}  // namespace wt
