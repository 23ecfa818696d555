#include "engine/studies/theory/avo.hpp"

#include <fmt/format.h>

#include <numeric>

#include "engine/studies/theory/zoeppritz.hpp"

namespace wt {
namespace {

constexpr double periods_apart = 2;  // of two pulses that do not disturb each other
constexpr std::size_t most_rays = 80;

}  // namespace

Avo::Avo(const Simulation& simulation) { obstacle_ = prepare(simulation); }

std::string Avo::prepare(const Simulation& simulation) {
    const Record* source = point_pulse(simulation);
    if (source == nullptr) return needs_point_pulse;
    if ((*source)[key::source::kind] == "force") return "It needs an explosion, which is as strong in every direction.";
    source_ = (*source)[key::place::at];
    zero_ = peak_time(simulation, *source), period_ = 1 / (*source)[key::source::frequency];
    strata_.emplace(simulation.model(), source_);
    if (std::string why = strata_->obstacle(); !why.empty()) return why;
    if (strata_->layer_of(source_) > 0 || simulation.grid().lattice.edges[Z][low_side] != Edge::absorbing)
        return "It needs a source in the top layer, under an absorbing edge, so that there are no ghosts.";
    boundary_ = strata_->boundaries().front();
    if (!boundary_.far.is_isotropic()) return "It holds for an isotropic layer; set its Epsilon and Delta to 0.";

    const std::vector<Channel> line = first_line(simulation);
    for (std::size_t i = 0; i < line.size(); i += line.size() / most_rays + 1) {
        if (strata_->layer_of(line[i].at) == 0) line_.push_back(line[i]);
    }
    // The furthest, where least is left of the near field.
    for (const Channel& own : line_) {
        const Point path = own.at - source_;
        const double time = path.length() / boundary_.near.vp;
        if (time > direct_.time && is_alone(own, time)) direct_ = {own, 0, time, path.length(), path.unit()};
    }
    if (direct_.time > periods_apart * period_) return "";
    return "It needs a line of receivers above the layer, one of which has the direct wave by itself, two wavelengths "
           "out.";
}

std::vector<Avo::Mode> Avo::modes() const {
    return boundary_.near.vs > 0 ? std::vector{Mode::pp, Mode::ps} : std::vector{Mode::pp};
}

double Avo::predicted(Mode mode, double angle) const {
    const Scattered scattered = scattered_by(boundary_.near, boundary_.far, angle);
    return (mode == Mode::pp ? scattered.reflected_p : scattered.reflected_s).real();
}

Avo::Ray Avo::ray_to(const Channel& receiver, Mode mode) const {
    const double down = boundary_.height_of(source_), up = boundary_.height_of(receiver.at);
    const double offset = (receiver.at - source_).dot(boundary_.along), speed = boundary_.near.vp;
    const double ratio = mode == Mode::pp ? 1 : boundary_.near.vs / speed;
    const auto leaving = [&](double angle) { return std::asin(ratio * std::sin(angle)); };
    double low = 0, angle = radians(90);
    for (int halving = 0; halving < 30; ++halving) {
        const double middle = (low + angle) / 2;
        (down * std::tan(middle) + up * std::tan(leaving(middle)) < std::abs(offset) ? low : angle) = middle;
    }
    const double sine = std::sin(leaving(angle)), cosine = std::cos(leaving(angle));
    const double there = down / std::cos(angle), back = up / cosine;
    const Point onward = boundary_.along * (offset < 0 ? -1 : 1);
    return {receiver, angle, (there + back / ratio) / speed,
            there + back * ratio * std::pow(std::cos(angle) / cosine, 2),
            mode == Mode::pp ? onward * sine - boundary_.normal * cosine : onward * cosine + boundary_.normal * sine};
}

// An echo's own head wave is part of what a point source makes of the coefficient, but it spoils any other wave.
bool Avo::is_alone(const Channel& receiver, double time) const {
    std::vector<std::optional<double>> times{strata_->direct(source_, receiver.at)};
    for (const Mode mode : modes()) times.emplace_back(ray_to(receiver, mode).time);
    if (times[1] != time) times.push_back(strata_->head(0, source_, receiver.at));
    for (std::size_t deeper = 1; deeper < strata_->boundaries().size(); ++deeper)
        times.insert(times.end(),
                     {strata_->reflected(deeper, source_, receiver.at), strata_->head(deeper, source_, receiver.at)});
    return std::ranges::count_if(times, [&](std::optional<double> own) {
               return own && std::abs(*own - time) < periods_apart * period_;
           }) == 1;
}

std::vector<Avo::Ray> Avo::rays(Mode mode) const {
    std::vector<Ray> found;
    for (const Channel& own : line_) {
        if (const Ray ray = ray_to(own, mode); is_alone(own, ray.time)) found.push_back(ray);
    }
    return found;
}

// The pressure, or the velocity along the ray's motion, at even times within a period of its peak. Empty until then.
std::vector<double> Avo::pulse_of(const Ray& ray, const Traces& traces) const {
    constexpr int count = 33;
    const double interval = traces.interval(), from = zero_ + ray.time - period_, before = from - 2 * interval;
    const auto fields = samples_between(traces, ray.receiver, before, from + 2 * period_ + 3 * interval);
    std::vector<double> pulse(fields.empty() ? 0 : count);
    for (std::size_t field = 0; field < fields.size(); ++field) {
        const double weight = fields.size() == 1 ? 1 : field == 0 ? ray.motion.x : ray.motion.z;
        for (int i = 0; i < count; ++i) {
            const double row =
                (from + 2 * period_ * i / (count - 1) - traces.time_of(step_at(std::max(before, 0.0), interval))) /
                interval;
            const auto earlier = static_cast<std::size_t>(row);
            pulse[i] += weight * std::lerp(double{fields[field][earlier]}, double{fields[field][earlier + 1]},
                                           row - std::floor(row));
        }
    }
    return pulse;
}

std::optional<double> Avo::measured(const Ray& ray, const Traces& traces) const {
    const std::vector<double> echo = pulse_of(ray, traces), pulse = pulse_of(direct_, traces);
    const double power = std::inner_product(pulse.begin(), pulse.end(), pulse.begin(), 0.0);
    if (echo.empty() || power == 0) return std::nullopt;
    return std::inner_product(echo.begin(), echo.end(), pulse.begin(), 0.0) / power *
           std::sqrt(ray.spread / direct_.spread);
}

namespace {

Prediction predict_amplitudes(const Simulation& simulation) {
    const auto avo = std::make_shared<const Avo>(simulation);
    if (!avo->obstacle().empty()) return not_applicable(avo->obstacle());
    Prediction prediction{
        "The AVO tab plots every angle. Near a critical angle a point source departs from the plane wave."};
    for (const Avo::Mode mode : avo->modes()) {
        const std::vector<Avo::Ray> rays = avo->rays(mode);
        // Nothing is converted head on.
        for (int wanted = mode == Avo::Mode::pp ? 0 : 20; wanted <= 40 && !rays.empty(); wanted += 20) {
            const auto miss = [&](const Avo::Ray& own) { return std::abs(degrees(own.angle) - wanted); };
            const Avo::Ray ray = std::ranges::min(rays, {}, miss);
            if (miss(ray) >= 10) continue;
            prediction.findings.push_back({fmt::format("{} at {:.0f}°", Avo::name_of(mode), degrees(ray.angle)),
                                           Unit::none, avo->predicted(mode, ray.angle),
                                           [=](const Traces& traces) { return avo->measured(ray, traces); }});
        }
    }
    return prediction;
}

}  // namespace

const Theory theory::zoeppritz{"zoeppritz", "Zoeppritz", "How strongly the first boundary reflects at each angle.",
                               predict_amplitudes};

}  // namespace wt
