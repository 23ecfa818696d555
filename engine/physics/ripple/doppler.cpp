// A moving source: the pitch that each receiver hears, and the Mach cone.
#include <fmt/format.h>

#include "engine/model/wavelet.hpp"
#include "engine/physics/ripple/theories.hpp"
#include "engine/studies/theory/observe.hpp"

namespace wt {
namespace {

struct Mover {
    Point start, velocity;
    double born, speed, frequency;  // the speed is that of its waves

    Point at(double time) const { return start + velocity * (time - born); }
    // When it sent what a place hears at a time. It must be slower than its waves.
    double sent(Point place, double heard) const {
        const Point offset = place - at(heard);
        const double a = speed * speed - velocity.dot(velocity), b = offset.dot(velocity);
        return heard - (b + std::sqrt(b * b + a * offset.dot(offset))) / a;
    }
};

std::optional<double> frequency_of(const std::vector<float>& samples, double interval) {
    std::vector<double> rises;
    for (std::size_t i = 1; i < samples.size(); ++i) {
        if (samples[i - 1] < 0 && samples[i] >= 0)
            rises.push_back(static_cast<double>(i) - samples[i] / (samples[i] - samples[i - 1]));
    }
    if (rises.size() < 2) return std::nullopt;
    return static_cast<double>(rises.size() - 1) / ((rises.back() - rises.front()) * interval);
}

Finding pitch_at(const Mover& mover, const Channel& receiver, double now) {
    const double from = now - 5 / mover.frequency, sent = mover.sent(receiver.at, from);
    return {fmt::format("Pitch ({})", name_of(receiver)), Unit::hertz,
            mover.frequency * (mover.sent(receiver.at, now) - sent) / (now - from),
            [=](const Traces& traces) -> std::optional<double> {
                const auto fields = samples_between(traces, receiver, from, now);
                if (fields.empty() || sent < mover.born + 2 / mover.frequency) return std::nullopt;
                return frequency_of(fields[0], traces.interval());
            }};
}

// By least squares: a point on it, and its slope.
std::pair<Point, double> line_through(const Points& points) {
    Point middle;
    for (const Point point : points) middle = middle + point * (1.0 / static_cast<double>(points.size()));
    double moment = 0, spread = 0;
    for (const Point point : points) {
        moment += (point.x - middle.x) * (point.z - middle.z);
        spread += std::pow(point.x - middle.x, 2);
    }
    return {middle, moment / spread};
}

// The slope of a line through the outermost places that the wave has stirred.
std::optional<double> cone_in_field(const Simulation& simulation, const Mover& mover, double angle) {
    const Point tip = mover.at(simulation.time()), back = mover.velocity.unit() * -1, side = back.turned(radians(90));
    const double age = simulation.time() - mover.born - 2 / mover.frequency;
    const double length = std::min(mover.velocity.length() * age * std::pow(std::cos(angle), 2),
                                   room_toward(simulation.grid(), tip, back.turned(angle)) * std::cos(angle) * 0.85);
    if (length < 4 * mover.speed / mover.frequency) return std::nullopt;
    const double width = 1.15 * length * std::tan(angle);
    const FieldPatch field(simulation, {},
                           {tip, tip + back * length, tip + side * width, tip + back * length + side * width});
    constexpr int cuts = 120, samples = 400;
    Points edge;
    for (int cut = 0; cut <= cuts; ++cut) {
        const double behind = length * (0.1 + 0.9 * cut / cuts);
        std::vector<float> heights = field.along(
            traced(samples + 1, [&](double share) { return tip + back * behind + side * (width * share); }));
        for (float& height : heights) height = std::abs(height);
        const auto last = std::find_if(heights.rbegin(), heights.rend(),
                                       [least = 0.1F * std::ranges::max(heights)](float own) { return own > least; });
        edge.push_back({behind, width * static_cast<double>(heights.rend() - last) / samples});
    }
    // Where the sine passed through zero the edge is notched, so only the outer half is kept.
    const auto [middle, slope] = line_through(edge);
    std::erase_if(edge, [m = middle, s = slope](Point own) { return own.z - m.z < s * (own.x - m.x); });
    return edge.size() < 2 ? std::nullopt : std::optional(degrees(std::atan(line_through(edge).second)));
}

Prediction predict_pitch(const Simulation& simulation) {
    const Record* source = first_emitter(simulation);
    if (source == nullptr || (*source)[key::source::velocity] == Point{})
        return not_applicable("It needs a point source that moves: give the first one a velocity.");
    const Point start = (*source)[key::place::at];
    const Mover mover{start, (*source)[key::source::velocity], simulation.birth(*source),
                      speed_at(simulation.model(), start), (*source)[key::source::frequency]};
    const double now = simulation.time(), mach = mover.velocity.length() / mover.speed;
    if ((mover.at(now) - start - simulation.travel(*source)).length() > simulation.grid().spacing)
        return not_applicable("The source has changed its course. Restart to run it straight.");

    Prediction prediction{fmt::format(
        "At {} times the speed of its waves. Each circle is centred where it was sent from.", format_number(mach, 3))};
    const double gap = std::ceil(simulation.now().duration() * mover.frequency / 10) / mover.frequency;
    for (int i = 0; i < 30 && mover.born + i * gap < now; ++i) {
        const double sent = mover.born + i * gap;
        prediction.curves.push_back({traced(97, [&](double share) {
            return mover.at(sent) + Point{mover.speed * (now - sent), 0}.turned(radians(360 * share));
        })});
    }
    if (mach > 1) {
        const double angle = std::asin(1 / mach);
        const Point edge = mover.velocity * (-(now - mover.born) * std::cos(angle)), tip = mover.at(now);
        prediction.curves.push_back({{tip + edge.turned(angle), tip, tip + edge.turned(-angle)}, "Mach cone"});
        prediction.findings.push_back(
            {"Half-angle", Unit::degree, degrees(angle),
             [=, &simulation](const Traces& /*traces*/) { return cone_in_field(simulation, mover, angle); }});
    } else if (mach < 1 && Wavelet(*source).is_continuous()) {
        for (const Channel& receiver : tabled_receivers(simulation))
            prediction.findings.push_back(pitch_at(mover, receiver, now));
    }
    return prediction;
}

}  // namespace

const Theory theory::doppler{"doppler", "Doppler and Mach",
                             "The crests of a moving source, the pitch that is heard, and the cone.", predict_pitch};

}  // namespace wt
