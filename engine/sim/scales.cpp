#include "engine/sim/scales.hpp"

#include "engine/model/complete.hpp"
#include "engine/scene/item_keys.hpp"
#include "engine/scene/locating_keys.hpp"

namespace wt {

double expected_field(const Model& model) {
    const Acquisition& acquisition = model.physics().acquisition();
    double field = 0;
    for (const Record& source : model.scene().sources())
        field = std::max(field, acquisition.expected_amplitude(model, source));
    return field > 0 ? field : acquisition.expected_amplitude(model, plain_source(model, model.grid().centre()));
}

Scales::Scales(const Model& model)
    : width(model.grid().size.x),
      depth(model.grid().size.z),
      cell(model.grid().spacing),
      duration(model.scene().duration()),
      frequency(plain_source(model, model.grid().centre())
                    .value_or(key::source::frequency, suited_frequency(model.scene(), model.grid()))),
      speed(background_speed(model.scene())),
      field(expected_field(model)),
      cell_metres(model.grid().cell_metres()) {
    const auto sources = model.scene().sources();
    if (!sources.empty())
        frequency = sources.front().value_or(key::source::frequency, frequency) / shortening_of(model.scene());
    wavelength = model.physics().setup().speed_for_wavelengths(model.scene()) / frequency;
    viscosity = model.physics().medium().reference(model.scene()).density * speed * speed / angular_frequency();
    if (!sources.empty() && sources.front()[key::source::amplitude] != 0)
        amplitude = std::abs(sources.front()[key::source::amplitude]);
}

Range Scales::span(const ParamInfo& param) const {
    const Slider& slider = param.slider;
    if (slider.low == slider.high) return param.range;
    const std::array bases{1.0,   width,     depth, cell,      duration,    frequency,
                           speed, amplitude, field, viscosity, cell_metres, wavelength};
    const double basis = bases[static_cast<std::size_t>(slider.basis)];
    const auto legal = [&](double share) {
        return std::clamp(rounded(share * basis, 3), param.range.low, param.range.high);
    };
    return {legal(slider.low), legal(slider.high)};
}

Record plain_source(const Model& model, Point at) {
    Record source(model.physics().schema().section("source"));
    source.set(key::place::at, at);
    if (!key::source::has_wavelet(source)) return source;
    model.physics().acquisition().suit_click(model, source);
    fill(source, key::source::frequency, suited_frequency(model.scene(), model.grid()));
    fill(source, key::source::amplitude, model.physics().acquisition().usual_amplitude(model.scene(), source));
    return source;
}

double playback_of(const Scene& scene) { return scene.top().value_or(key::top::playback, scene.duration() / 8); }

double poster_time(const Scene& scene) { return scene.top().value_or(key::top::poster, 0.4 * scene.duration()); }

bool never_stops(const Scene& scene) {
    return std::ranges::any_of(scene.sources(), [&](const Record& source) {
        return !is_off(source) && scene.physics().acquisition().is_endless(source);
    });
}

namespace {

// Seismograms must stay on show to be picked.
bool is_run_for_its_end(const Scene& scene) { return scene.physics().traits().holds_at_end || is_locating(scene); }

}  // namespace

bool loops(const Scene& scene) {
    return scene.top().value_or(key::top::loop, !never_stops(scene) && !is_run_for_its_end(scene));
}

bool waits_at_end(const Scene& scene) { return is_run_for_its_end(scene) && !loops(scene); }

}  // namespace wt
