#include "engine/scene/imaging_keys.hpp"

namespace wt {
namespace {

bool inverts(const Record& imaging) { return imaging[key::imaging::kind] == ImagingKind::fwi; }

}  // namespace

namespace key {

// clang-format off
const Param<ImagingKind> imaging::kind({.key = "kind", .label = "Method", .fallback = std::string("none"), .choices = {"none", "stack", "rtm", "fwi"},
    .help = "What is made of the survey: a stack, a reverse-time migration, or a full-waveform inversion."});
const Param<double> imaging::smooth({.key = "smooth", .label = "Blur", .unit = Unit::metre, .range = {.low = 0}, .slider = {0, 0.3, Slider::Basis::depth},
    .help = "The working model is the true one with its slowness blurred by a Gaussian of this deviation. By default that is a third of a wavelength, or a tenth of the depth for an inversion."});
const Param<double> imaging::scale({.key = "scale", .label = "Speed factor", .range = {0.25, 4}, .slider = {0.7, 1.3}, .fallback = 1.0,
    .help = "Multiplies the speeds of the working model. Too fast, a migrated point smiles; too slow, it frowns."});
const Param<int> imaging::iterations({.key = "iterations", .label = "Iterations", .range = {1, 10000}, .slider = {1, 150}, .fallback = 60.0, .applies = inverts,
    .help = "Of an inversion, over all its bands. Each runs every shot forward and backward once."});
const Param<double> imaging::lowest({.key = "lowest", .label = "Start at", .unit = Unit::hertz, .range = {.low = 1e-6}, .slider = {0.1, 1, Slider::Basis::frequency}, .applies = inverts,
    .help = "The frequency of an inversion's first band; the last is the source's. Too high a start skips cycles. By default the duration holds eight periods of it, and it is raised until there are three."});
const Param<double> imaging::gain({.key = "gain", .label = "Gain", .unit = Unit::decibel, .range = {-200, 200}, .slider = {-12, 24}, .fallback = 0.0,
    .help = "Brightens a migrated image in the window; strong reflectors are clipped."});
const Param<bool> imaging::hidden({.key = "hidden", .label = "Hide true model", .fallback = false,
    .help = "For an exercise: the window shows neither the true model nor the waves in it."});
const Param<double> imaging::memory({.key = "memory", .label = "Memory, GB", .range = {1e-6, 1e6}, .slider = {0.5, 16},
    .help = "The most that migration or inversion may take, in gigabytes. By default it takes up to 2, or what one shot needs if that is more."});
// clang-format on

Section imaging::section() {
    Section section{"imaging", false, {kind, smooth, scale, iterations, lowest, gain, hidden, memory}};
    for (ParamInfo& param : section.params) param.effect = Effect::redraw;
    return section;
}

}  // namespace key
}  // namespace wt
