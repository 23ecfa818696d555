#include "engine/scene/processing_keys.hpp"

#include <fmt/format.h>

namespace wt {
namespace key {

// clang-format off
const Param<double> processing::agc({.key = "agc", .label = "AGC", .unit = Unit::second, .range = {.low = 1e-12},
    .slider = {0.02, 1, Slider::Basis::duration, true}, .effect = Effect::redraw,
    .help = "Automatic gain control: divides each sample by the RMS amplitude in a window of this length, in place of any other gain."});
const Param<double> processing::low_cut({.key = "low_cut", .label = "Low cut", .unit = Unit::hertz, .range = {.low = 1e-6},
    .slider = {0.1, 3, Slider::Basis::frequency, true}, .effect = Effect::redraw,
    .help = "The lower corner of a zero-phase band-pass, which falls by 24 dB an octave."});
const Param<double> processing::high_cut({.key = "high_cut", .label = "High cut", .unit = Unit::hertz, .range = {.low = 1e-6},
    .slider = {0.1, 3, Slider::Basis::frequency, true}, .effect = Effect::redraw, .help = "Its upper corner."});
const Param<double> processing::top_mute({.key = "top_mute", .label = "Top mute", .unit = Unit::speed, .range = {1, 1e6},
    .slider = {0.1, 3, Slider::Basis::speed, true}, .effect = Effect::redraw,
    .help = "Mutes all that arrives before a line of this speed, such as the direct and head waves."});
const Param<double> processing::top_time({.key = "top_time", .label = "Mute time", .unit = Unit::second,
    .slider = {0, 0.5, Slider::Basis::duration}, .effect = Effect::redraw,
    .help = "The time of that line at the source; by default, the end of the pulse."});
const Param<double> processing::taper({.key = "taper", .label = "Mute taper", .unit = Unit::second, .range = {.low = 0},
    .slider = {0, 0.2, Slider::Basis::duration}, .effect = Effect::redraw,
    .help = "The time over which a trace fades in beside a mute; by default half a period."});
const Param<double> processing::nmo({.key = "nmo", .label = "NMO", .unit = Unit::speed, .range = {1, 1e6},
    .slider = {0.6, 2.5, Slider::Basis::speed, true}, .effect = Effect::redraw,
    .help = "Corrects normal moveout with this one speed. Without it, a survey takes the picked speeds, or else the working model's."});
const Param<Points> processing::speeds({.key = "speeds", .label = "Picked speeds", .range = {1e-12, 1e6}, .effect = Effect::redraw,
    .help = "RMS speeds for the whole line, each as [two-way time in s, speed in m/s]."});
const Param<double> processing::stretch({.key = "stretch", .label = "Stretch mute", .range = {0.01, 100},
    .slider = {0.1, 3, Slider::Basis::one, true}, .fallback = 0.5, .effect = Effect::redraw,
    .help = "Mutes where NMO would lengthen the pulse by more than this share."});
const Param<double> processing::bin({.key = "bin", .label = "Bin", .unit = Unit::metre, .range = {1e-9, 1e9},
    .slider = {0.5, 20, Slider::Basis::cell, true}, .effect = Effect::redraw,
    .help = "The distance between common midpoints; by default half of that between receivers."});
const Param<int> processing::supergather({.key = "supergather", .label = "Supergather", .range = {1, 999}, .slider = {1, 25},
    .fallback = 1.0, .effect = Effect::redraw, .help = "How many neighbouring bins make the midpoint gather that is shown and analysed."});
const Param<Sort> processing::sort({.key = "sort", .label = "Sort", .fallback = std::string("midpoint"),
    .choices = {"shot", "midpoint", "offset"}, .effect = Effect::redraw, .help = "What the traces of the survey's gather have in common."});
const Param<double> processing::midpoint({.key = "midpoint", .label = "Midpoint", .unit = Unit::metre, .range = {-1e9, 1e9},
    .slider = {0, 1, Slider::Basis::width}, .effect = Effect::redraw,
    .help = "That gather holds the trace nearest to this midpoint and the offset below; by default the middle of the line."});
const Param<double> processing::offset({.key = "offset", .label = "Offset", .unit = Unit::metre, .range = {-1e9, 1e9},
    .slider = {-0.5, 0.5, Slider::Basis::width}, .fallback = 0.0, .effect = Effect::redraw,
    .help = "From the source to the receiver, positive to the right."});
const Param<bool> processing::depth({.key = "depth", .label = "In depth", .fallback = false, .effect = Effect::redraw,
    .help = "Shows the stack converted to depth, by the speeds that it was made with."});
const Param<Points> processing::picks({.key = "picks", .label = "Picks", .range = {-1e9, 1e9}, .effect = Effect::redraw,
    .help = "Arrivals that are marked on the gather, each as [offset or depth in m, time in s]."});
const Param<Points> processing::slope({.key = "slope", .label = "Slope", .range = {-1e9, 1e9}, .effect = Effect::redraw,
    .help = "The two ends of the ruler on the gather, in the same form.", .count = 2});

const Param<Point> view::times({.key = "times", .label = "Times", .unit = Unit::second, .effect = Effect::redraw,
    .help = "The first and last time that a gather shows, from the wavelet's peak; by default the whole run.", .is_camera = true});
// clang-format on

}  // namespace key

namespace {

const Section& processing_section() {
    using namespace key::processing;
    static const Section section{"processing",
                                 false,
                                 {agc, low_cut, high_cut, top_mute, top_time, taper, nmo, speeds, stretch, bin,
                                  supergather, sort, midpoint, offset, depth, picks, slope}};
    return section;
}

}  // namespace

void add_processing(Schema& schema) {
    schema.add_section(processing_section());
    std::vector<std::string_view>& tabs = schema.param_to_edit("view", key::view::drawer).choices;
    tabs.insert(tabs.end(), {"f-k", "survey", "stack"});
}

const Record& processing_of(const Scene& scene) {
    static const Record defaults(processing_section());
    return has_processing(scene) ? scene.table("processing") : defaults;
}

void check_processing(const Scene& scene) {
    namespace k = key::processing;
    const Record& settings = processing_of(scene);
    if (!settings.has(k::high_cut) || settings.value_or(k::low_cut, 0.0) < settings[k::high_cut]) return;
    throw InputError(settings.origin(k::low_cut),
                     fmt::format("a low cut of {} and a high cut of {} leave no band to pass",
                                 format_quantity(settings[k::low_cut], Unit::hertz),
                                 format_quantity(settings[k::high_cut], Unit::hertz)));
}

}  // namespace wt
