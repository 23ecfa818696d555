#include "tests/support/trace.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace wt::test {

double Trace::operator()(double when) const {
    const double place = std::clamp((when - start) / interval, 0.0, static_cast<double>(values.size() - 1));
    const std::size_t before = std::min(static_cast<std::size_t>(place), values.size() - 2);
    return std::lerp(values[before], values[before + 1], place - static_cast<double>(before));
}

Trace Trace::between(double from, double to) const {
    Trace part{0, interval};
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (time(i) < from || time(i) > to) continue;
        if (part.values.empty()) part.start = time(i);
        part.values.push_back(values[i]);
    }
    return part;
}

double Trace::largest() const {
    return largest_difference([](double) { return 0; });
}

Peak Trace::peak() const {
    const auto weaker = [](double a, double b) { return std::abs(a) < std::abs(b); };
    const auto i = static_cast<std::size_t>(std::max_element(values.begin(), values.end(), weaker) - values.begin());
    if (i == 0 || i + 1 == values.size()) return {time(i), values.at(i)};
    const double slope = (values[i + 1] - values[i - 1]) / 2;
    const double shift = slope / (2 * values[i] - values[i - 1] - values[i + 1]);
    return {time(i) + shift * interval, values[i] + slope * shift / 2};
}

double Trace::arrival() const {
    Trace envelope = *this;
    const auto count = static_cast<int>(values.size());
    for (int i = 0; i < count; ++i) {
        double hilbert = 0;
        for (int j = 1 - i % 2; j < count; j += 2) hilbert += 2 * values[j] / (pi * (i - j));
        envelope.values[i] = std::hypot(values[i], hilbert);
    }
    return envelope.peak().time;
}

double Trace::frequency() const {
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
    std::vector<double> crossings;
    for (std::size_t i = 1; i < values.size(); ++i) {
        if (values[i - 1] < mean && values[i] >= mean)
            crossings.push_back(time(i) - interval * (values[i] - mean) / (values[i] - values[i - 1]));
    }
    return crossings.size() < 2 ? 0 : static_cast<double>(crossings.size() - 1) / (crossings.back() - crossings[0]);
}

double Trace::misfit(const Signal& expected) const {
    double error = 0, size = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double wanted = expected(time(i));
        error += (values[i] - wanted) * (values[i] - wanted);
        size += wanted * wanted;
    }
    return std::sqrt(error / size);
}

double Trace::largest_difference(const Signal& expected) const {
    double worst = values.empty() ? INFINITY : 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double difference = std::abs(values[i] - expected(time(i)));
        worst = std::isnan(difference) ? INFINITY : std::max(worst, difference);
    }
    return worst;
}

Signal ricker(double frequency, double delay) {
    return [=](double time) {
        const double a = pi * frequency * (time - delay);
        return (1 - 2 * a * a) * std::exp(-a * a);
    };
}

Signal cylindrical_wave(const Signal& wavelet, double speed, double distance) {
    return [=](double time) {
        if (speed * time <= distance) return 0.0;
        constexpr int pieces = 300;
        const double piece = std::acosh(speed * time / distance) / pieces;
        double sum = 0;
        for (int i = 0; i < pieces; ++i) sum += wavelet(time - distance / speed * std::cosh((i + 0.5) * piece));
        return sum * piece / (2 * pi * speed * speed);
    };
}

Signal plane_wave(double frequency, double delay, double speed, double distance) {
    return [=](double time) {
        const double since = time - delay - distance / speed, a = pi * frequency * since;
        return since * std::exp(-a * a) / (2 * speed);
    };
}

}  // namespace wt::test
