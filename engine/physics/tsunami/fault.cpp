#include "engine/physics/tsunami/fault.hpp"

#include <fmt/format.h>

#include "engine/base/sphere.hpp"

namespace wt {
namespace {

constexpr double usual_magnitude = 8.8, usual_top = 5000;

// As shares of the length, and of the width up from the lower edge.
Point shares_of(Anchor anchor) {
    constexpr std::array shares{Point{0.5, 0.5}, Point{0.5, 1}, Point{0, 1}, Point{0, 0}, Point{0.5, 0}};
    return shares[static_cast<std::size_t>(anchor)];
}

// Okada's function of one corner, for equations 25 and 26.
double corner_term(const Dislocation& fault, double xi, double eta, double q, double sine, double cosine) {
    const double r = std::sqrt(xi * xi + eta * eta + q * q), d = eta * sine - q * cosine, tiny = 1e-12 * r;
    if (r == 0) return 0;
    const bool on_eta = r + eta <= tiny, on_xi = r + xi <= tiny;
    const double per_eta = on_eta ? 0 : 1 / (r + eta), per_xi = on_xi ? 0 : 1 / (r + xi);
    double i4 = -q / (2 * (r + d)), i5_cosine = 0;
    if (cosine != 0) {
        const double x = std::hypot(xi, q);
        i4 =
            (std::log(std::max(r + d, tiny)) - sine * (on_eta ? -std::log(r - eta) : std::log(r + eta))) / (2 * cosine);
        if (xi != 0) i5_cosine = std::atan((eta * (x + q * cosine) + x * (r + x) * sine) / (xi * (r + x) * cosine));
    }
    const double angle = q == 0 ? 0 : std::atan(xi * eta / (q * r));
    return -(fault.strike_slip * ((d / r + sine) * q * per_eta + i4 * sine) +
             fault.dip_slip * (d * q / r * per_xi + sine * (angle - i5_cosine))) /
           (2 * std::numbers::pi);
}

std::optional<double> given(const Record& source, const Param<double>& param) {
    return source.has(param) ? std::optional(source[param]) : std::nullopt;
}

// From moment = rigidity x length x width x slip, with a width of half the length if that is not enough.
void work_out_size(Fault& fault, const Record& source) {
    auto length = given(source, key::fault::length), width = given(source, key::fault::width);
    const auto slip = given(source, key::fault::slip);
    const bool by_magnitude = source.has(key::fault::magnitude) || !slip || (!length && !width);
    const double magnitude = source.value_or(key::fault::magnitude, usual_magnitude),
                 potency = moment_of_magnitude(magnitude) / fault.rigidity;
    if (by_magnitude && slip.value_or(0) > 0 && !(length && width)) {
        const double area = potency / *slip;
        length = length ? *length : width ? area / *width : std::sqrt(2 * area);
        width = area / *length;
    }
    fault.length = length ? *length : width ? 2 * *width : 1e3 * std::pow(10.0, 0.5 * magnitude - 1.8);
    fault.width = width.value_or(fault.length / 2);
    fault.slip = slip.value_or(potency / (fault.length * fault.width));
    if (!source.has(key::fault::magnitude) || !slip || std::abs(fault.magnitude() / magnitude - 1) <= 0.01) return;
    throw InputError(
        source.origin(key::fault::magnitude),
        fmt::format("this length, width and slip make a magnitude of {}, not {}; leave out the magnitude or the slip",
                    format_number(fault.magnitude(), 3), magnitude));
}

}  // namespace

double Dislocation::uplift(double x, double y) const {
    const double sine = std::sin(radians(dip)),
                 cosine = std::abs(std::cos(radians(dip))) < 1e-7 ? 0 : std::cos(radians(dip));
    const double p = y * cosine + depth * sine, q = y * sine - depth * cosine;
    const auto term = [&](double xi, double eta) { return corner_term(*this, xi, eta, q, sine, cosine); };
    const double sum = term(x, p) - term(x, p - width) - term(x - length, p) + term(x - length, p - width);
    return std::isfinite(sum) ? sum : 0;  // on the very corner of a fault that breaks the surface
}

double Fault::magnitude() const { return magnitude_of(std::max(rigidity * length * width * slip, 1.0)); }

double Fault::top() const { return depth - (1 - shares_of(anchor).z) * width * std::sin(radians(dip)); }

Point Fault::above(double along, double up) const {
    const Point share = Point{along, up} - shares_of(anchor);
    return moved_by(at, Point{share.x * length, share.z * width * std::cos(radians(dip))}.turned(radians(90 - strike)));
}

Points Fault::outline() const { return {above(0, 1), above(1, 1), above(1, 0), above(0, 0)}; }

double Fault::uplift(Point place) const {
    const Point share = shares_of(anchor), own = offset_from(at, place).turned(radians(strike - 90));
    const Dislocation dislocation{
        top() + width * std::sin(radians(dip)), dip, length, width, slip * std::cos(radians(rake)),
        slip * std::sin(radians(rake))};
    return dislocation.uplift(own.x + share.x * length, own.z + share.z * width * std::cos(radians(dip)));
}

Fault fault_of(const Record& source) {
    Fault fault{.at = source[key::place::at],
                .anchor = source[key::fault::anchor],
                .strike = source[key::fault::strike],
                .dip = source[key::fault::dip],
                .rake = source[key::fault::rake],
                .rigidity = source[key::fault::rigidity]};
    if (std::abs(fault.at.z) > 90)
        throw InputError(source.origin(key::place::at),
                         fmt::format("a latitude of {} is beyond the pole; the longitude comes first", fault.at.z));
    work_out_size(fault, source);
    const double least = -fault.top();
    fault.depth = source.value_or(key::fault::depth, least + usual_top);
    // A list that is rounded to the metre may put a fault that just meets the surface a little above it.
    if (fault.top() < -2) {
        const auto length = [](double metres) { return format_quantity(metres, Unit::metre); };
        throw InputError(
            source.origin(key::fault::depth),
            fmt::format("the top of this fault would be {} above the ground; its {} must be at least {} deep{}",
                        length(-fault.top()), std::get<std::string>(*source.value(key::fault::anchor)),
                        length(std::ceil(least / 10) * 10),
                        fault.depth > 0 && fault.depth < 700 ? " (a bare number is in metres)" : ""));
    }
    fault.depth = std::max(fault.depth, least);
    return fault;
}

}  // namespace wt
