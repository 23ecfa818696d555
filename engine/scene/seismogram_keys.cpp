#include "engine/scene/seismogram_keys.hpp"

#include "engine/scene/keys.hpp"

namespace wt {
namespace key {
namespace {

bool names_a_record(const Record& receiver) {
    return receiver.has(receiver::observed) && receiver.uses(receiver::observed);
}

}  // namespace

// clang-format off
const Param<std::string> seismogram::origin_time({.key = "origin_time", .label = "Origin time", .panel = Panel::run,
    .help = "When the first source peaks, such as \"2011-03-11T05:46:24Z\"; in UTC unless it has an offset. It dates miniSEED and SAC, and aligns an observed record."});
const Param<std::string> seismogram::station({.key = "observed_station", .label = "Its station", .applies = names_a_record,
    .help = "Which of several in the observed record, as ANMO or IU.ANMO.00.BH; by default the one that is named as this receiver is."});
const Param<double> seismogram::shift({.key = "observed_shift", .label = "Its shift", .unit = Unit::second, .range = {-1e9, 1e9},
    .slider = {-0.25, 0.25, Slider::Basis::duration}, .fallback = 0.0, .applies = names_a_record,
    .help = "Moves an observed miniSEED or SAC record later by this time."});
const Param<double> seismogram::scale({.key = "observed_scale", .label = "Its scale", .range = {1e-30, 1e30},
    .slider = {1e-12, 1, Slider::Basis::one, true}, .applies = names_a_record,
    .help = "What one count of that record is in SI units. Without it, a record whose unit is not known is scaled to the trace."});
const Param<Point> seismogram::band({.key = "observed_band", .label = "Its band", .unit = Unit::hertz, .range = {0, 1e15},
    .slider = {0, 3, Slider::Basis::frequency}, .applies = names_a_record,
    .help = "The low and high corners of the filter on that record, of which 0 is none; by default those of the sources."});
// clang-format on

}  // namespace key

void add_seismogram_keys(Schema& schema) {
    namespace k = key::seismogram;
    schema.add_params("", {k::origin_time}, key::top::duration);
    schema.add_params("receiver", {k::station, k::shift, k::scale, k::band}, key::receiver::observed);
    schema.param_to_edit("receiver", key::receiver::observed).help =
        "A miniSEED or SAC record to lay over the traces, or a table of time and what was measured, for the first one.";
    ParamInfo& formats = schema.param_to_edit("output", key::output::formats);
    formats.choices.insert(formats.choices.begin() + 1, {"mseed", "sac"});
    formats.help =
        "What to write besides CSV traces and NumPy arrays: traces as segy, mseed, sac or npy, and arrays in the "
        "others.";
}

bool has_seismogram_keys(const Schema& schema) {
    return schema.section("receiver").find(key::seismogram::shift.key) != nullptr;
}

}  // namespace wt
