#include "engine/physics/elastic/planet/rays.hpp"

#include <numbers>

namespace wt {
namespace {

constexpr double widest_gap = 2;  // degrees between the ends of neighbouring rays
constexpr int most_halvings = 16;

// Within one, r / v is a power of r, and a ray's distance and time have closed forms (Bullen's law).
struct ThinShell {
    double top, bottom;
    // r / v, in seconds for each radian, by wave; 0 for an S wave in a liquid.
    std::array<double, 2> upper, lower, power;
};

ThinShell thin_shell(const PlanetLevel& above, const PlanetLevel& below) {
    ThinShell shell{above.radius, below.radius};
    for (const auto& [wave, speed] : {std::pair(0, &PlanetLevel::vp), {1, &PlanetLevel::vs}}) {
        if (above.*speed == 0) continue;
        shell.upper[wave] = above.radius / above.*speed;
        shell.lower[wave] = below.radius / below.*speed;
        if (shell.lower[wave] == shell.upper[wave]) shell.lower[wave] *= 1 - 1e-9;
        shell.power[wave] =
            below.radius == 0 ? 1
                              : std::log(shell.upper[wave] / shell.lower[wave]) / std::log(above.radius / below.radius);
    }
    return shell;
}

// None of them straddles the source.
std::vector<ThinShell> thin_shells_of(const Planet& planet, double source) {
    std::vector<ThinShell> shells;
    for (std::size_t i = 1; i < planet.levels.size(); ++i) {
        const PlanetLevel &upper = planet.levels[i - 1], &lower = planet.levels[i];
        if (upper.radius == lower.radius) continue;
        const int count = static_cast<int>(100 * (upper.radius - lower.radius) / planet.radius()) + 1;
        PlanetLevel above = upper;
        for (int k = 1; k <= count; ++k) {
            const PlanetLevel below =
                k == count ? lower : planet.at(std::lerp(upper.radius, lower.radius, 1.0 * k / count));
            if (above.radius > source && source > below.radius)
                shells.push_back(thin_shell(std::exchange(above, planet.at(source)), planet.at(source)));
            shells.push_back(thin_shell(std::exchange(above, below), below));
        }
    }
    return shells;
}

// One crossing of a shell on the way down, or of its upper part by a ray that turns in it.
struct Crossing {
    double top, bottom, angle, time;
    Wave wave;
};
using Descent = std::vector<Crossing>;

class Tracer {
public:
    Tracer(const Planet& planet, double source, const NamedPhase& phase)
        : planet_(planet),
          phase_(phase),
          shells_(thin_shells_of(planet, source)),
          source_(source),
          under_source_(std::ranges::count_if(shells_, [&](const ThinShell& own) { return own.top > source; })) {}

    // Its path is empty if the phase has no ray that leaves in this direction.
    Ray ray(double take_off) const {
        const bool rises = take_off > 90;
        const bool may_rise = (phase_.is_direct() || phase_.first_rise) && under_source_ > 0;
        if (rises ? !may_rise : phase_.first_rise.has_value()) return {take_off};
        const Wave first = phase_.first_rise.value_or(phase_.wave);
        const double level =
            rises ? shells_[under_source_ - 1].lower[index_of(first)] : shells_[under_source_].upper[index_of(first)];
        const double slowness = std::max(level * std::sin(radians(take_off)), 1e-9 * level);
        const std::optional<Descent> lid = through_lid(first, slowness);
        if (level == 0 || !lid) return {take_off};

        Ray ray{take_off, radians(slowness), {{static_cast<float>(source_), 0, 0, first}}};
        if (rises) climb(*lid, ray);
        if (rises && !phase_.first_rise) return ray;
        const std::optional<Descent> own_lid = through_lid(phase_.wave, slowness), depths = dive(slowness);
        if (!own_lid || !depths) return {take_off};
        for (int i = 0; i < phase_.dives; ++i) {
            ray.named_from = ray.path.size() - 1;
            if (rises || i > 0) sink(*own_lid, ray);
            sink(*depths, ray);
            if (phase_.bottom != NamedPhase::Bottom::mantle) ray.named_from = first_at_bottom(ray);
            climb(*depths, ray);
            climb(*own_lid, ray);
        }
        return ray;
    }

private:
    static std::size_t index_of(Wave wave) { return static_cast<std::size_t>(wave); }

    static Crossing cross(const ThinShell& shell, Wave wave, double slowness) {
        const double upper = shell.upper[index_of(wave)], power = shell.power[index_of(wave)];
        const double lower = std::max(shell.lower[index_of(wave)], slowness);
        const auto vertical = [&](double own) { return std::sqrt(own * own - slowness * slowness); };
        return {shell.top, lower > slowness ? shell.bottom : shell.top * std::pow(slowness / upper, 1 / power),
                (std::acos(slowness / upper) - std::acos(slowness / lower)) / power,
                (vertical(upper) - vertical(lower)) / power, wave};
    }

    // From the surface down to the source; nothing if a ray of this slowness cannot cross that.
    std::optional<Descent> through_lid(Wave wave, double slowness) const {
        Descent descent;
        for (const ThinShell& shell : std::span(shells_).first(under_source_)) {
            if (std::min(shell.upper[index_of(wave)], shell.lower[index_of(wave)]) < slowness) return std::nullopt;
            descent.push_back(cross(shell, wave, slowness));
        }
        return descent;
    }

    // From the source to where the ray turns; nothing unless that is where the phase does.
    std::optional<Descent> dive(double slowness) const {
        using enum NamedPhase::Bottom;
        Descent descent;
        NamedPhase::Bottom reached = mantle;
        for (const ThinShell& shell : std::span(shells_).subspan(under_source_)) {
            const bool is_core = shell.top <= planet_.core;
            if (is_core && phase_.bottom == core_boundary) return descent;
            const Wave wave = is_core ? phase_.in_core : phase_.wave;
            const double upper = shell.upper[index_of(wave)];
            const NamedPhase::Bottom region = shell.top <= planet_.inner_core ? inner_core : is_core ? core : mantle;
            // What is reflected whole from a lesser jump belongs to the phase that turns above it.
            if (upper == 0 || region > phase_.bottom || (upper <= slowness && region != reached)) return std::nullopt;
            if (upper <= slowness) break;
            reached = region;
            descent.push_back(cross(shell, wave, slowness));
            if (shell.lower[index_of(wave)] <= slowness) break;
        }
        return reached == phase_.bottom ? std::optional(descent) : std::nullopt;
    }

    // The point at which a ray meets the deepest boundary of its phase.
    std::size_t first_at_bottom(const Ray& ray) const {
        const auto boundary =
            static_cast<float>(phase_.bottom == NamedPhase::Bottom::inner_core ? planet_.inner_core : planet_.core);
        return std::ranges::count_if(ray.path, [&](const RayPoint& point) { return point.radius > boundary; });
    }

    static void extend(Ray& ray, const Crossing& crossing, double radius) {
        const RayPoint last = ray.path.back();
        ray.path.push_back({static_cast<float>(radius), last.degrees + static_cast<float>(degrees(crossing.angle)),
                            last.time + static_cast<float>(crossing.time), crossing.wave});
    }
    static void sink(const Descent& descent, Ray& ray) {
        for (const Crossing& crossing : descent) extend(ray, crossing, crossing.bottom);
    }
    static void climb(const Descent& descent, Ray& ray) {
        for (auto crossing = descent.rbegin(); crossing != descent.rend(); ++crossing)
            extend(ray, *crossing, crossing->top);
    }

    const Planet& planet_;
    NamedPhase phase_;
    std::vector<ThinShell> shells_;
    double source_;
    std::size_t under_source_;
};

// Whether the way from one ray to the next has a break, or an end of the phase, in it.
bool are_apart(const Ray& a, const Ray& b) {
    if (a.path.empty() || b.path.empty()) return a.path.empty() != b.path.empty();
    return std::abs(a.degrees() - b.degrees()) > widest_gap;
}

// Adds rays up to and including `next`, with as many before it as close the gap from the last.
void fill_up_to(Ray next, const Tracer& tracer, std::vector<Ray>& rays) {
    std::vector<std::pair<Ray, int>> waiting;  // with how often the gap before each has been halved
    waiting.emplace_back(std::move(next), 0);
    while (!waiting.empty()) {
        auto& [ray, halvings] = waiting.back();
        if (!rays.empty() && are_apart(rays.back(), ray) && halvings < most_halvings) {
            const int deeper = ++halvings;
            waiting.emplace_back(tracer.ray((rays.back().take_off + ray.take_off) / 2), deeper);
            continue;
        }
        rays.push_back(std::move(ray));
        waiting.pop_back();
    }
}

}  // namespace

std::optional<RayPoint> Ray::at(double when) const {
    const auto next = std::ranges::upper_bound(path, when, {}, &RayPoint::time);
    if (next == path.begin() || next == path.end()) return std::nullopt;
    const RayPoint& last = next[-1];
    // Along the chord, since a ray that passes the centre sweeps a wide angle in one straight step.
    const Point place = between({last.radius, 0}, Point{next->radius, 0}.turned(radians(next->degrees - last.degrees)),
                                (when - last.time) / (next->time - last.time));
    return RayPoint{static_cast<float>(place.length()),
                    last.degrees + static_cast<float>(wt::degrees(std::atan2(place.z, place.x))),
                    static_cast<float>(when), next->wave};
}

std::vector<Branch> trace_phase(const Planet& planet, double depth, const NamedPhase& phase) {
    const double source = planet.radius() - std::max(depth, 0.0);
    if (source <= planet.core) return {};
    const Tracer tracer(planet, source, phase);
    std::vector<Ray> rays;
    // They are closest near the vertical, since all that reach the core leave within a few degrees of it.
    constexpr int quarter = 80;
    for (int i = 0; i <= 2 * quarter; ++i) {
        const double steep = 90 * std::pow(1 - std::abs(i - quarter) / double{quarter}, 2);
        fill_up_to(tracer.ray(i <= quarter ? steep : 180 - steep), tracer, rays);
    }
    std::vector<Branch> branches(1);
    for (Ray& ray : rays) {
        if (!branches.back().empty() && are_apart(branches.back().back(), ray)) branches.emplace_back();
        if (!ray.path.empty()) branches.back().push_back(std::move(ray));
    }
    std::erase_if(branches, [](const Branch& branch) { return branch.size() < 2; });
    return branches;
}

std::optional<RayArrival> first_arrival(const std::vector<Branch>& branches, double distance) {
    constexpr double slack = 1e-3;  // degrees, for the rays that leave straight up or down
    std::optional<RayArrival> first;
    for (const Branch& branch : branches) {
        for (std::size_t i = 1; i < branch.size(); ++i) {
            const Ray &a = branch[i - 1], &b = branch[i];
            const double span = b.degrees() - a.degrees();
            if (distance < std::min(a.degrees(), b.degrees()) - slack ||
                distance > std::max(a.degrees(), b.degrees()) + slack)
                continue;
            const double share = span == 0 ? 0 : std::clamp((distance - a.degrees()) / span, 0.0, 1.0);
            // The slowness is the slope of the time, so its change gives the curve.
            const double time =
                std::lerp(a.time(), b.time(), share) - share * (1 - share) * span * (b.slowness - a.slowness) / 2;
            if (!first || time < first->time)
                first = RayArrival{time, std::lerp(a.take_off, b.take_off, share), std::max(a.slowness, b.slowness)};
        }
    }
    return first;
}

}  // namespace wt
