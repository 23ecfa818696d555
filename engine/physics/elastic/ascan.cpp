#include "engine/physics/elastic/ascan.hpp"

#include "engine/base/spectrum.hpp"

namespace wt {
namespace {

std::optional<Location> locate_between_pair(const Probe& probe, double flight) {
    const Point across = probe.receiver.centre - probe.sender.centre;
    const double path = probe.speed * flight / 2, half = across.length() / 2;
    if (path < 0.995 * half) return std::nullopt;
    const double depth = std::sqrt(std::max(path * path - half * half, 0.0));
    return Location{probe.sender.centre + across * 0.5 + across.unit().turned(radians(90)) * depth, path, depth, half};
}

// Whether a beam has kept to the normal on which it entered, until a time.
bool runs_straight(const Beam& beam, double time) {
    const Beam::Vertex& entry = beam.vertices[beam.entry];
    for (std::size_t i = beam.entry + 1; i < beam.vertices.size() && beam.vertices[i - 1].time < time; ++i) {
        const Point offset = beam.vertices[i].at - entry.at;
        const double aside = (offset - beam.entry_normal * offset.dot(beam.entry_normal)).length();
        if (aside > 0.04 * (beam.vertices[i].path - entry.path)) return false;
    }
    return true;
}

}  // namespace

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
    return std::max(probe.full_height, 1e-36) / key::view::trace_factor(view);
}

bool has_own_gate(const Scene& scene) {
    const Record& gate = scene.table("gate");
    return gate.has(key::gate::from) || gate.has(key::gate::start);
}

Gate gate_for(const Scene& scene, const Probe& probe, Gate usual) {
    const Record& gate = scene.table("gate");
    const double from = gate.has(key::gate::start) ? time_at(probe, gate[key::gate::start])
                                                   : gate.value_or(key::gate::from, usual.from);
    const double to = gate.has(key::gate::width) ? time_at(probe, path_at(probe, from) + gate[key::gate::width])
                                                 : gate.value_or(key::gate::to, std::max(from, usual.to));
    return {std::min(from, to), std::max(from, to)};
}

double trips_of(const Probe& probe) { return probe.is_pair && probe.kind != ProbeKind::tofd ? 1 : 2; }

double time_at(const Probe& probe, double path) {
    const Beam& beam = probe.beam;
    if (beam.vertices.empty()) return probe.zero;
    return probe.zero + trips_of(probe) * (beam.vertices[beam.entry].time + path / beam.speed);
}

double path_at(const Probe& probe, double time) {
    return (time - time_at(probe, 0)) * probe.beam.speed / trips_of(probe);
}

Location between(const Location& a, const Location& b, double share) {
    return {between(a.at, b.at, share), std::lerp(a.path, b.path, share), std::lerp(a.depth, b.depth, share),
            std::lerp(a.surface, b.surface, share), share < 0.5 ? a.leg : b.leg};
}

std::optional<Location> locate(const Probe& probe, double time) {
    const Beam& beam = probe.beam;
    const double flight = time - probe.zero;
    if (flight < 0 || beam.vertices.empty()) return std::nullopt;
    if (probe.kind == ProbeKind::tofd) return locate_between_pair(probe, flight);
    const Beam::Vertex there = beam.after(flight / trips_of(probe)), &entry = beam.vertices[beam.entry];
    Location place{there.at, there.path - entry.path};
    if (place.path < 0) return std::nullopt;
    // An echo from the wall itself belongs to the leg that ends there.
    for (const Beam::Vertex& vertex : std::span(beam.vertices).subspan(beam.entry))
        place.leg += vertex.turn == Beam::Turn::reflection && vertex.time + probe.period / 4 < there.time ? 1 : 0;
    // The repeats of a beam that runs to and fro on one line count on, as on a flaw detector. Any other is folded.
    if (runs_straight(beam, there.time)) {
        place.depth = place.path;
        return place;
    }
    const Point offset = there.at - entry.at;
    const double down = offset.dot(beam.entry_normal), along = (offset - beam.entry_normal * down).length();
    const double bend = beam.curvature;
    place.depth = bend == 0 ? down : (1 - std::hypot(bend * along, 1 - bend * down)) / bend;
    place.surface = bend == 0 ? along : std::atan2(bend * along, 1 - bend * down) / bend;
    return place;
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
