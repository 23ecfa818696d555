#include "engine/model/acquisition.hpp"

#include <fmt/format.h>

#include <numbers>

#include "engine/model/physics.hpp"
#include "engine/model/receiver_files.hpp"
#include "engine/model/wavelet.hpp"
#include "engine/model/wavelet_emitter.hpp"

namespace wt {

std::unique_ptr<Emitter> Acquisition::make_emitter(const Record& source, double now) const {
    return make_wavelet_emitter(source, now);
}

std::vector<Element> Acquisition::source_elements(const Model& model, const Record& source) const {
    namespace k = key::place;
    const std::vector<Share> shares =
        k::is_line(source) ? model.shares_along(source[k::from], source[k::to]) : model.shares_at(source[k::at]);
    return {{source_taps(model, shares), 0, true}};
}

void Acquisition::shorten(Record& source, double factor) const {
    for (const Param<double>* param : {&key::source::frequency, &key::source::end_frequency}) {
        if (source.has(*param)) source.set(*param, std::min(source[*param] * factor, param->range.high));
    }
}

std::vector<Tap> Acquisition::source_taps(const Model& model, const std::vector<Share>& shares) const {
    const double area = model.grid().spacing * model.grid().spacing;
    std::vector<Tap> taps;
    taps.reserve(shares.size());
    for (const auto& [x, z, weight] : shares)
        taps.push_back({x, z, model.physics().traits().fields.front().index, static_cast<float>(weight / area)});
    return taps;
}

double Acquisition::expected_amplitude(const Model& model, const Record& source) const {
    const bool is_line = key::place::is_line(source);
    const double speed = model.horizontal_speed(source[is_line ? key::place::from : key::place::at]);
    const double amplitude = std::abs(source[key::source::amplitude]),
                 wavelength = speed / source[key::source::frequency];
    const double plane = amplitude * wavelength / (4 * std::numbers::pi * speed * speed);
    return plane * spreading(model, source, speed);
}

Bandwidth Acquisition::bandwidth(const Model& /*model*/, const Record& source, double /*speed*/) const {
    const Wavelet wavelet(source);
    const double highest = wavelet.highest_frequency(), frequency = wavelet.frequency();
    if (source.has(key::source::file)) return {highest, frequency, (highest / frequency - 1) / 4};
    switch (source[key::source::wavelet]) {
        case WaveletKind::sine: return {highest, frequency};
        // The spread is that of a Hann window.
        case WaveletKind::burst: return {highest, frequency, std::numbers::inv_sqrt3 / source[key::source::cycles]};
        case WaveletKind::chirp: return {highest, 0.8 * highest};
        default: return {highest};
    }
}

bool Acquisition::is_endless(const Record& source) const {
    return Wavelet(source).is_continuous() || source[key::source::repeat] > 0;
}

std::span<const RecordedField> Acquisition::recorded_fields(const Scene& scene) const {
    return scene.physics().traits().fields;
}

std::vector<Channel> Acquisition::channels_of(const Scene& scene, const Record& receiver) const {
    const std::string name = receiver[key::name];
    const bool in_line = forms_line(receiver);
    const auto list = listed_receivers(receiver);
    std::vector<Channel> channels;
    std::size_t number = 0;
    for (const Point place : places_of(receiver)) {
        std::string own_name = list ? list->places[number].name : "";
        ++number;
        if (own_name.empty()) own_name = in_line || list ? fmt::format("{}_{}", name, number) : name;
        for (const RecordedField& field : recorded_fields(scene))
            channels.push_back({fmt::format("{}.{}", own_name, field.name), name, in_line, place, field.index});
    }
    return channels;
}

std::vector<Element> Acquisition::listening_elements(const Model& model, const Channel& channel) const {
    Element element;
    for (const auto& [x, z, weight] : model.shares_at(channel.at))
        element.taps.push_back({x, z, channel.field, static_cast<float>(weight)});
    return {element};
}

std::vector<Tap> Acquisition::replaying_taps(const Model& model, const Channel& channel) const {
    const std::vector<Element> elements = listening_elements(model, channel);
    return elements.empty() ? std::vector<Tap>{} : elements.front().taps;
}

std::string_view Acquisition::why_dead(const Model& model, const Record& /*item*/, Point place) const {
    const std::vector<Share> shares = model.shares_at(place);
    if (shares.empty()) return "inside a wall; move it out";
    const bool cancels = std::ranges::all_of(shares, [](const Share& share) { return std::abs(share.weight) < 1e-6; });
    return cancels ? "on a free edge, where the field is always zero; move it a few cells in" : "";
}

double spreading(const Model& model, const Record& source, double speed) {
    const double distance = model.grid().size.length() / 10, wavelength = speed / source[key::source::frequency];
    if (!key::place::is_line(source)) return 1 / std::sqrt(wavelength * distance);
    return std::min(1.0,
                    (source[key::place::to] - source[key::place::from]).length() / std::sqrt(wavelength * distance));
}

}  // namespace wt
