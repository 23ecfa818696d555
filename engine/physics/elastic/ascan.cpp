#include "engine/physics/elastic/ascan.hpp"

#include "engine/base/spectrum.hpp"

namespace wt {

float Ascan::at(double time) const {
    const double place = (time - start) / interval, before = std::floor(place);
    if (!(before >= 0 && before + 1 < static_cast<double>(samples.size()))) return 0;
    const auto i = static_cast<std::size_t>(before);
    return std::lerp(samples[i], samples[i + 1], static_cast<float>(place - before));
}

Ascan Ascan::as(Echo form) const {
    Ascan result{start, interval, form == Echo::envelope ? envelope_of(samples) : samples};
    for (float& sample : result.samples) sample = form == Echo::rf ? sample : std::abs(sample);
    return result;
}

double screen_height(const Probe& probe, const Record& view) {
    return std::max(probe.full_height, 1e-36) * std::pow(10.0, -view[key::view::trace_gain] / 20);
}

Gate gate_for(const Scene& scene, const Probe& probe) {
    const Record& gate = scene.table("gate");
    const double from = gate.value_or(key::gate::from, probe.zero + probe.ringing);
    const double to = gate.value_or(key::gate::to, std::max(from, scene.duration()));
    return {std::min(from, to), std::max(from, to)};
}

std::optional<Location> locate(const Probe& probe, double time) {
    const Beam& beam = probe.beam;
    const double flight = time - probe.zero;
    if (flight < 0 || beam.vertices.empty()) return std::nullopt;
    if (probe.kind == ProbeKind::tofd) {
        const Point across = probe.receiver.centre - probe.sender.centre;
        const double path = probe.speed * flight / 2, half = across.length() / 2;
        if (path < 0.995 * half) return std::nullopt;
        const double depth = std::sqrt(std::max(path * path - half * half, 0.0));
        return Location{probe.sender.centre + across * 0.5 + across.unit().turned(radians(90)) * depth, path, depth};
    }
    const Beam::Vertex there = beam.after(probe.is_pair ? flight : flight / 2), &entry = beam.vertices[beam.entry];
    const double path = there.path - entry.path;
    if (path < 0) return std::nullopt;
    // The repeats of a beam that runs to and fro on one line count on, as on a flaw detector. Any other is folded.
    const bool is_straight =
        std::all_of(beam.vertices.begin() + static_cast<std::ptrdiff_t>(beam.entry) + 1, beam.vertices.end(),
                    [&](const Beam::Vertex& vertex) {
                        const Point offset = vertex.at - entry.at;
                        return (&vertex)[-1].time >= there.time ||
                               (offset - beam.entry_normal * offset.dot(beam.entry_normal)).length() <=
                                   0.04 * (vertex.path - entry.path);
                    });
    return Location{there.at, path, is_straight ? path : (there.at - entry.at).dot(beam.entry_normal)};
}

std::optional<Reading> read_gate(const Probe& probe, const Ascan& envelope, Gate gate) {
    const std::vector<float>& samples = envelope.samples;
    // Where a trace is cut off, its envelope falls as if an echo had peaked.
    gate.to = std::min(gate.to, envelope.time_of(static_cast<double>(samples.size())) - 1.2 * probe.period);
    std::size_t best = 0;
    for (std::size_t i = 1; i + 1 < samples.size(); ++i) {
        const double time = envelope.time_of(static_cast<double>(i));
        const bool is_peak =
            time >= gate.from && time <= gate.to && samples[i] > samples[i - 1] && samples[i] >= samples[i + 1];
        if (is_peak && (best == 0 || samples[i] > samples[best])) best = i;
    }
    if (best == 0) return std::nullopt;
    const double time = envelope.time_of(refined_peak(samples, best));
    return Reading{time, samples[best], locate(probe, time)};
}

}  // namespace wt
