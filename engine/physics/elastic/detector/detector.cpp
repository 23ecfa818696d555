#include "engine/physics/elastic/detector/detector.hpp"

#include <fmt/format.h>

#include "engine/model/complete.hpp"
#include "engine/model/wavelet.hpp"
#include "engine/physics/elastic/probe_settings.hpp"
#include "engine/scene/item_keys.hpp"

namespace wt {
namespace {

// Finite even for silence.
double level_of(double ratio) { return in_decibels(std::max(ratio, 1e-15)); }

Gate screen_of(const Scene& scene, const Probe& probe) {
    const Record& settings = detector_of(scene);
    if (!settings.has(key::detector::range)) {
        const double left = settings.has(key::detector::delay) ? time_at(probe, settings[key::detector::delay]) : 0;
        return {left, std::max(scene.duration(), left + probe.period)};
    }
    const double delay = settings.value_or(key::detector::delay, 0.0), left = time_at(probe, delay);
    return {left, std::max(time_at(probe, delay + settings[key::detector::range]), left + probe.period)};
}

// Where the echoes of flaws come: after the pulse, the lateral wave or the echo of the surface, and before whatever
// follows the back wall of a TOFD pair or repeats that surface.
Gate quiet_stretch(const Probe& probe, double duration) {
    const Beam& beam = probe.beam;
    const double pulse = probe.is_pair ? 2 * probe.period : probe.ringing;
    const Gate whole{probe.zero + probe.ringing, duration};
    const auto if_open = [&](Gate gate) { return gate.to > gate.from ? gate : Gate{gate.from, duration}; };
    if (probe.kind == ProbeKind::tofd) {
        const auto wall = std::ranges::find(beam.vertices, Beam::Turn::reflection, &Beam::Vertex::turn);
        if (beam.vertices.empty()) return whole;
        const double apart = (probe.receiver.centre - probe.sender.centre).length(),
                     lateral = probe.zero + apart / probe.speed;
        if (wall == beam.vertices.end()) return {lateral + pulse, duration};
        const double depth = (wall->at - probe.sender.centre).dot(probe.sender.normal);
        const double back = probe.zero + std::hypot(apart, 2 * depth) / probe.speed;
        const double margin = std::min(pulse, (back - lateral) / 4);
        return {lateral + margin, back - margin};
    }
    if (beam.entry == 0 || probe.is_pair) return whole;
    const double surface = time_at(probe, 0);
    const bool is_square = (beam.vertices[1].at - beam.vertices[0].at).unit().dot(beam.entry_normal) > 0.995;
    return if_open({surface + pulse, is_square ? std::min(2 * surface - probe.zero - pulse, duration) : duration});
}

Gate gate_on(const Scene& scene, const Probe& probe, const Probe& calibrated, Gate screen) {
    const Gate quiet = quiet_stretch(probe, scene.duration());
    // One that is opened by hand stays open.
    const double end = has_own_gate(scene) ? scene.duration() : quiet.to;
    return gate_for(scene, calibrated, {std::max(quiet.from, screen.from), std::min(end, screen.to)});
}

}  // namespace

Probe as_calibrated(const Model& model, Probe probe) {
    const Record& settings = detector_of(model.scene());
    if (probe.beam.vertices.empty()) return probe;
    if (const Aperture& face = probe.sender; settings.has(key::detector::angle) && probe.has_wedge()) {
        const double angle = std::copysign(radians(settings[key::detector::angle]), face.angle);
        probe.beam = trace_beam(model, face.centre, face.normal, angle, probe.beam.wave, model.scene().duration());
    }
    if (settings.has(key::detector::zero)) probe.zero += settings[key::detector::zero] - time_at(probe, 0);
    if (!settings.has(key::detector::velocity)) return probe;
    const double ratio = settings[key::detector::velocity] / probe.beam.speed;
    const double entered = probe.beam.vertices[probe.beam.entry].time;
    for (Beam::Vertex& vertex : std::span(probe.beam.vertices).subspan(probe.beam.entry))
        vertex.time = entered + (vertex.time - entered) / ratio;
    probe.beam.speed *= ratio;
    if (probe.beam.entry == 0) probe.speed *= ratio;
    return probe;
}

Detector::Detector(const Model& model, const Probe& probe)
    : settings_(detector_of(model.scene())),
      probe_(as_calibrated(model, probe)),
      dac_(settings_),
      screen_(screen_of(model.scene(), probe_)),
      gate_(gate_on(model.scene(), probe, probe_, screen_)),
      full_(screen_height(probe, model.scene().view())),
      gate_level_(model.scene().table("gate")[key::gate::level]) {}

TimeBase Detector::time_base() const {
    if (probe_.beam.vertices.empty()) return TimeBase::time;
    return settings_.value_or(key::detector::time_base, probe_.is_pair ? TimeBase::time : TimeBase::path);
}

double Detector::gain_at(double time) const {
    if (!settings_[key::detector::tcg] || dac_.empty()) return 1;
    return from_decibels(dac_.highest() - dac_.at(path_at(probe_, time)));
}

Ascan Detector::corrected(Ascan trace) const {
    if (!settings_[key::detector::tcg]) return trace;
    for (double index = 0; float& sample : trace.samples) sample *= static_cast<float>(gain_at(trace.time_of(index++)));
    return trace;
}

double Detector::dac_at(double time) const {
    return probe_.full_height * from_decibels(dac_.at(path_at(probe_, time))) * gain_at(time);
}

std::optional<double> Detector::reference() const {
    if (!settings_.has(key::detector::reference)) return std::nullopt;
    return probe_.full_height * from_decibels(settings_[key::detector::reference]);
}

std::optional<Indication> Detector::read(const Ascan& envelope, Gate within) const {
    const std::optional<Reading> reading = read_gate(probe_, corrected(envelope), within);
    if (!reading || probe_.full_height == 0) return std::nullopt;
    Indication echo{*reading, reading->amplitude / full_,
                    level_of(reading->amplitude / gain_at(reading->time) / probe_.full_height)};
    if (const auto height = reference()) echo.over_reference = level_of(echo.amplitude / *height);
    if (!dac_.empty() && dac_.covers(path_at(probe_, echo.time)))
        echo.over_dac = level_of(echo.amplitude / dac_at(echo.time));
    return echo;
}

void complete_detector(Scene& scene, const Grid& grid) {
    const Record& settings = detector_of(scene);
    const Dac checked(settings);
    const auto probe = std::ranges::find_if(
        scene.sources(), [](const Record& source) { return key::probe::is_probe(source) && !is_off(source); });
    if (!settings.has(key::detector::range) || probe == scene.sources().end()) return;
    // The part is not painted yet, so this errs on the long side: a P wave is at least √2 times as fast as a shear
    // wave, and a wedge is crossed within ten periods.
    const double speed = background_speed(scene) * (wave_of(*probe) == Wave::p ? std::numbers::sqrt2 : 1);
    const double path = std::max(settings.value_or(key::detector::delay, 0.0), 0.0) + settings[key::detector::range];
    const double in_probe = 2 * delay_of(*probe) + 20 / (*probe)[key::source::frequency];
    const double in_water =
        (*probe)[key::probe::kind] == ProbeKind::immersion ? 2 * grid.size.z / background_speed(scene) : 0;
    fill(scene.records_to_edit("").front(), key::top::duration, rounded(2 * path / speed + in_probe + in_water, 2));
}

void review_detector(const Model& model, const Probe& probe, Texts& warnings) {
    const Scene& scene = model.scene();
    if (probe.beam.vertices.empty()) return;
    const Probe calibrated = as_calibrated(model, probe);
    const auto check = [&](const Record& record, const Param<double>& param, std::string_view what) {
        if (!record.has(param) || time_at(calibrated, record[param]) <= scene.duration()) return;
        warnings.push_back(fmt::format("{} starts at {}, but the run ends at a sound path of {}; lengthen the duration",
                                       what, format_quantity(record[param], Unit::metre),
                                       format_quantity(path_at(calibrated, scene.duration()), Unit::metre, 3)));
    };
    check(scene.table("gate"), key::gate::start, "the gate");
    check(detector_of(scene), key::detector::delay, "the A-scan");
}

}  // namespace wt
