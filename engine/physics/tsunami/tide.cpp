// The tide is fitted as its main constituents, by least absolute residuals, so that a tsunami's crests do not pull it.
// A few days cannot tell those constituents apart, so a penalty on each holds it to about its usual size.
#include "engine/physics/tsunami/tide.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include "engine/base/least_squares.hpp"

namespace wt {
namespace {

struct Constituent {
    double hours, usual_height;
};
// M2, S2, N2, K1, O1, Q1, M3 and M4.
constexpr std::array<Constituent, 8> constituents{{{12.4206, 0.5},
                                                   {12, 0.2},
                                                   {12.6583, 0.1},
                                                   {23.9345, 0.3},
                                                   {25.8193, 0.2},
                                                   {26.8684, 0.05},
                                                   {8.2804, 0.01},
                                                   {6.2103, 0.01}}};

using Terms = std::array<double, 3 + 2 * constituents.size()>;

// Each is scaled by its usual size in metres, so that one penalty serves all.
Terms terms_at(double time) {
    const double days = time / 86400;
    Terms terms{100, 0.05 * days, 0.01 * days * days};
    for (std::size_t i = 0; i < constituents.size(); ++i) {
        const double phase = 2 * std::numbers::pi * time / (3600 * constituents[i].hours);
        terms[3 + 2 * i] = constituents[i].usual_height * std::cos(phase);
        terms[4 + 2 * i] = constituents[i].usual_height * std::sin(phase);
    }
    return terms;
}

using Fit = NormalEquations<Terms().size()>;

}  // namespace

void remove_tide(std::span<Sample> samples) {
    constexpr double usual_residual = 0.005, least_residual = 0.001, usual_interval = 900;
    constexpr int passes = 30;
    const Sample middle = samples[samples.size() / 2];
    std::vector<Terms> terms;
    for (const Sample& sample : samples) terms.push_back(terms_at(sample.time - middle.time));
    Terms fit{};
    const auto residual = [&](std::size_t i) { return samples[i].value - middle.value - Fit::dot(terms[i], fit); };
    for (int pass = 0; pass < passes; ++pass) {
        Terms penalties;
        penalties.fill(1);
        Fit equations(penalties);
        for (std::size_t i = 0; i < samples.size(); ++i) {
            // A buoy reports more often during an event, and those hours must not count for more.
            const double span = samples[std::min(i + 1, samples.size() - 1)].time - samples[i == 0 ? 0 : i - 1].time;
            const double share = std::min(span / (2 * usual_interval), 1.0);
            equations.add(terms[i], samples[i].value - middle.value,
                          share / (usual_residual * std::max(std::abs(residual(i)), least_residual)));
        }
        fit = equations.solve();
    }
    for (std::size_t i = 0; i < samples.size(); ++i) samples[i].value = residual(i);
}

}  // namespace wt
