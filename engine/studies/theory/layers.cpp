// A source over a plane boundary: Snell's rays, and the times of the waves that come back.
#include <fmt/format.h>

#include "engine/model/wavelet.hpp"
#include "engine/studies/theory/observe.hpp"

namespace wt {
namespace {

struct Boundary {
    Point origin, along, normal;  // which points away from the source
    double near_speed = 0, far_speed = 0;

    double height_of(Point place) const { return (origin - place).dot(normal); }
    Point hit(Point from, Point direction) const {
        return from + direction * (height_of(from) / direction.dot(normal));
    }
    Point ray(double angle) const { return normal * std::cos(angle) + along * std::sin(angle); }
    double critical() const { return std::asin(std::min(near_speed, far_speed) / std::max(near_speed, far_speed)); }
};

// The nearest top of a plane layer at which the speed changes.
std::optional<Boundary> boundary_near(const Model& model, Point source) {
    namespace k = key::shape;
    // The speeds beside each take a pass over all the shapes.
    constexpr std::size_t most_tried = 200;
    std::vector<std::pair<Boundary, double>> tops;  // and the width of their soft edges
    for (const Record& shape : model.scene().shapes()) {
        if (shape[k::kind] != ShapeKind::layer || shape[k::fold] != 0) continue;
        Boundary own{
            {0, shape[k::top]}, Point{1, 0}.turned(radians(shape[k::dip])), Point{0, 1}.turned(radians(shape[k::dip]))};
        if (own.height_of(source) < 0) own.normal = own.normal * -1;
        tops.emplace_back(own, shape[k::feather]);
    }
    std::ranges::stable_sort(tops, {}, [&](const auto& top) { return top.first.height_of(source); });
    for (auto& [own, feather] : std::span(tops).first(std::min(tops.size(), most_tried))) {
        const Point foot = own.hit(source, own.normal), step = own.normal * (2 * model.grid().spacing + feather);
        own.near_speed = speed_at(model, foot - step);
        own.far_speed = speed_at(model, foot + step);
        if (own.near_speed != own.far_speed) return own;
    }
    return std::nullopt;
}

// Why straight rays at one speed will not do; empty if they will.
std::string obstacle(const Model& model, Point source, const std::optional<Boundary>& boundary) {
    if (!boundary) return "It needs a layer without folds, whose speed differs from that at the source.";
    if (property_at(model, source, "epsilon") != 0) return "It holds for isotropic rock; set Epsilon to 0.";
    const bool is_even = std::abs(speed_at(model, source) / boundary->near_speed - 1) < 0.01;
    return is_even ? "" : "The speed changes between the source and the layer, so rays are not straight.";
}

// The wave vector of a steady wave around a place, up to its sign. Its length is from how alike the field is a little
// way ahead and behind, which a wave running back does not spoil.
std::optional<Point> wave_vector(const Simulation& simulation, Point centre, double wavelength) {
    const FieldPatch field(simulation, {}, {centre}, 2 * wavelength);
    const double cell = simulation.grid().spacing, step = wavelength / 4;
    Points places;
    for (int row = -8; row <= 8; ++row) {
        for (int column = -8; column <= 8; ++column)
            places.push_back(centre + Point{1.0 * column, 1.0 * row} * (wavelength / 8));
    }
    double cosine = 0, sine = 0, square = 0, likeness = 0;
    for (const Point at : places) {
        const double dx = field(at + Point{cell, 0}) - field(at - Point{cell, 0}),
                     dz = field(at + Point{0, cell}) - field(at - Point{0, cell});
        cosine += dx * dx - dz * dz;
        sine += 2 * dx * dz;
    }
    const Point direction = Point{1, 0}.turned(std::atan2(sine, cosine) / 2);
    for (const Point at : places) {
        square += 2 * std::pow(field(at), 2);
        likeness += field(at) * (field(at + direction * step) + field(at - direction * step));
    }
    if (!(std::abs(likeness) < square)) return std::nullopt;
    return direction * (std::acos(likeness / square) / step);
}

void add_ray(const Grid& grid, const Boundary& boundary, Point from, double angle, bool labelled,
             Prediction& prediction) {
    const Point hit = boundary.hit(from, boundary.ray(angle));
    const auto label = [&](double own) {
        return labelled ? format_quantity(degrees(std::abs(own)), Unit::degree, 3) : "";
    };
    const double sine = std::sin(angle) * boundary.far_speed / boundary.near_speed, reach = grid.size.length();
    prediction.curves.push_back({{hit, from}, label(angle)});
    if (std::abs(sine) <= 1)
        prediction.curves.push_back({{hit, hit + boundary.ray(std::asin(sine)) * reach}, label(std::asin(sine))});
    if (labelled || std::abs(sine) > 1)
        prediction.curves.push_back(
            {{hit, hit + boundary.ray(radians(180) - angle) * reach}, labelled ? "reflected" : ""});
}

void measure_beam(const Simulation& simulation, const Boundary& boundary, Point from, double angle, double frequency,
                  Prediction& prediction) {
    const double sine = std::sin(angle) * boundary.far_speed / boundary.near_speed;
    const Point hit = boundary.hit(from, boundary.ray(angle)),
                out = boundary.ray(std::asin(std::clamp(sine, -1.0, 1.0)));
    const double near = boundary.near_speed / frequency, far = boundary.far_speed / frequency;
    const double onward = std::min(5 * far, room_toward(simulation.grid(), hit, out) / 2);
    const bool is_there =
        std::abs(sine) < 1 && simulation.time() * frequency > (hit - from).length() / near + onward / far + 5;
    const auto seen = [&](Point place, double wavelength, const std::function<double(Point)>& figure) -> Measure {
        return [=, &simulation](const Traces& /*traces*/) {
            const std::optional<Point> vector = is_there ? wave_vector(simulation, place, wavelength) : std::nullopt;
            return vector ? std::optional(figure(*vector)) : std::nullopt;
        };
    };
    if (std::abs(sine) < 1) {
        prediction.findings.push_back(
            {"Refracted", Unit::degree, degrees(std::asin(std::abs(sine))), seen(hit + out * onward, far, [=](Point k) {
                 return degrees(std::acos(std::abs(k.unit().dot(boundary.normal))));
             })});
    }
    prediction.findings.push_back(
        {"Critical angle", Unit::degree, degrees(boundary.critical()),
         combined(seen(between(from, hit, 0.4), near, &Point::length), seen(hit + out * onward, far, &Point::length),
                  [](double a, double b) { return degrees(std::asin(std::min(a, b) / std::max(a, b))); })});
}

Prediction predict_rays(const Simulation& simulation) {
    const Record* source = first_emitter(simulation);
    if (source == nullptr) return not_applicable("It needs a source with a wavelet.");
    const Points ends = places_of(*source);
    const Point from = between(ends.front(), ends.back(), 0.5);
    const std::optional<Boundary> boundary = boundary_near(simulation.model(), from);
    if (const std::string why = obstacle(simulation.model(), from, boundary); !why.empty()) return not_applicable(why);

    Prediction prediction;
    if (ends.size() == 1) {
        for (int angle = -75; angle <= 75; angle += 15)
            add_ray(simulation.grid(), *boundary, from, radians(angle), false, prediction);
        const Point hit = boundary->hit(from, boundary->ray(boundary->critical()));
        if (boundary->far_speed > boundary->near_speed)
            prediction.curves.push_back(
                {{hit, from}, "critical, " + format_quantity(degrees(boundary->critical()), Unit::degree, 3)});
        prediction.note = "A ray every 15°. Angles are measured for a line source of sines.";
        return prediction;
    }
    const Point across = (ends[1] - ends[0]).turned(radians(90));
    const double angle = std::atan(across.dot(boundary->along) / across.dot(boundary->normal));
    if (!(std::abs(angle) < radians(88))) return not_applicable("The beam runs along the layer, and never meets it.");
    add_ray(simulation.grid(), *boundary, from, angle, true, prediction);
    prediction.note = std::abs(std::sin(angle)) * boundary->far_speed < boundary->near_speed
                          ? "Measured from the direction of the crests, and the ratio of their spacings."
                          : "The beam is past the critical angle, so all of it is reflected.";
    if (Wavelet(*source).is_continuous())
        measure_beam(simulation, *boundary, from, angle, (*source)[key::source::frequency], prediction);
    return prediction;
}

// Travel times from a source to places on its own side of a boundary.
struct Moveout {
    Boundary boundary;
    Point source;
    double ghost_depth;  // within which a wave and its ghost from a free top are one, timed from that top

    Point level(Point place) const { return {place.x, place.z < ghost_depth ? 0 : place.z}; }
    double offset(Point place) const { return std::abs((level(place) - level(source)).dot(boundary.along)); }
    double heights(Point place) const { return boundary.height_of(level(source)) + boundary.height_of(level(place)); }
    double direct(Point place) const { return (place - source).length() / boundary.near_speed; }
    double reflected(Point place) const { return std::hypot(offset(place), heights(place)) / boundary.near_speed; }
    double multiple(Point place) const {
        return std::hypot(offset(place), heights(place) + 2 * boundary.origin.z) / boundary.near_speed;
    }
    double intercept(Point place) const { return heights(place) * std::cos(boundary.critical()) / boundary.near_speed; }
    double critical_distance(Point place) const { return heights(place) * std::tan(boundary.critical()); }
    double head(Point place) const { return offset(place) / boundary.far_speed + intercept(place); }
};

// From two receivers at which it is well ahead of the direct wave.
void add_head_wave(const Moveout& times, const std::vector<Channel>& line, double zero, double period,
                   Prediction& prediction) {
    std::vector<Channel> ahead;
    std::ranges::copy_if(line, std::back_inserter(ahead),
                         [&](const Channel& own) { return times.head(own.at) + 2.5 * period < times.direct(own.at); });
    if (ahead.size() < 2) return;
    const auto offset = [&](const Channel& own) { return times.offset(own.at); };
    const Channel near = std::ranges::min(ahead, {}, offset), far = std::ranges::max(ahead, {}, offset);
    const double x0 = offset(near), x1 = offset(far), slow = times.boundary.near_speed, fast = times.boundary.far_speed;
    const auto from_line = [&](const std::function<double(double, double)>& figure) {
        return combined(
            picked_time(near, zero, times.head(near.at), period), picked_time(far, zero, times.head(far.at), period),
            [=](double t0, double t1) { return figure((x1 - x0) / (t1 - t0), (t0 * x1 - t1 * x0) / (x1 - x0)); });
    };
    const auto add = [&](const char* quantity, Unit unit, const std::function<double(double, double)>& figure) {
        prediction.findings.push_back({quantity, unit, figure(fast, times.intercept(far.at)), from_line(figure)});
    };
    add("Head wave's speed", Unit::speed, [](double speed, double /*intercept*/) { return speed; });
    add("Intercept", Unit::second, [](double /*speed*/, double intercept) { return intercept; });
    add("Critical distance", Unit::metre, [=](double speed, double intercept) {
        return intercept * slow * slow * speed / (speed * speed - slow * slow);
    });
    add("Crossover", Unit::metre, [=](double speed, double intercept) { return intercept / (1 / slow - 1 / speed); });
}

Prediction predict_moveout(const Simulation& simulation) {
    const Record* source = first_emitter(simulation);
    if (source == nullptr || key::place::is_line(*source) || Wavelet(*source).is_continuous())
        return not_applicable("It needs a pulse from a point.");
    const Point from = (*source)[key::place::at];
    const std::optional<Boundary> boundary = boundary_near(simulation.model(), from);
    if (const std::string why = obstacle(simulation.model(), from, boundary); !why.empty()) return not_applicable(why);

    const double zero = peak_time(simulation, *source), period = 1 / (*source)[key::source::frequency];
    const bool is_free = simulation.grid().lattice.edges[Z][low_side] == Edge::free, is_level = boundary->normal.z == 1;
    const Moveout times{*boundary, from, is_free ? boundary->near_speed * period / 4 : 0};
    Prediction prediction{
        fmt::format("Times count from the peak of the pulse, at {}.", format_quantity(zero, Unit::second, 3))};
    const auto add_arrival = [&](const char* label, double (Moveout::*time)(Point) const) {
        prediction.arrivals.push_back({label, [=](const Channel& own) {
                                           const bool is_short = time == &Moveout::head &&
                                                                 times.offset(own.at) < times.critical_distance(own.at);
                                           return is_short || times.boundary.height_of(own.at) < 0
                                                      ? std::nullopt
                                                      : std::optional(zero + (times.*time)(own.at));
                                       }});
    };
    add_arrival("direct", &Moveout::direct);
    add_arrival("reflected", &Moveout::reflected);
    if (boundary->far_speed > boundary->near_speed) add_arrival("head", &Moveout::head);
    if (is_free && is_level) add_arrival("multiple", &Moveout::multiple);

    const std::vector<Channel> line = first_line(simulation);
    if (line.empty() || boundary->height_of(line[0].at) < 0) return prediction;
    const auto add_time = [&](const char* wave, double offset, double (Moveout::*time)(Point) const) {
        const Channel own =
            std::ranges::min(line, {}, [&](const Channel& c) { return std::abs(times.offset(c.at) - offset); });
        prediction.findings.push_back(
            {fmt::format("{} at {}", wave, format_quantity(times.offset(own.at), Unit::metre, 3)), Unit::second,
             (times.*time)(own.at), picked_time(own, zero, (times.*time)(own.at), period)});
    };
    for (const double offset : {0.0, times.heights(from)}) add_time("Echo", offset, &Moveout::reflected);
    if (is_free && is_level) add_time("Multiple", 0, &Moveout::multiple);
    if (boundary->far_speed > boundary->near_speed && is_level && !is_free)
        add_head_wave(times, line, zero, period, prediction);
    return prediction;
}

}  // namespace

const Theory theory::snell{"snell", "Snell's rays", "Refraction, reflection and the critical angle at a plane layer.",
                           predict_rays};
const Theory theory::moveout{"moveout", "Travel times",
                             "The direct, reflected and head waves of a plane layer, on the traces.", predict_moveout};

}  // namespace wt
