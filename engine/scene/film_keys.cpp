#include "engine/scene/film_keys.hpp"

#include <algorithm>

#include "engine/scene/edit.hpp"

namespace wt {
namespace {

template <CueKind... kinds>
bool cue_is(const Record& cue) {
    return ((cue[key::cue::kind] == kinds) || ...);
}

bool sweeps_runs(const Record& film) { return film.has(key::film::sweep); }

Param<bool> overlay_switch(std::string_view key, std::string_view label, std::string_view help) {
    return Param<bool>({.key = key, .label = label, .fallback = true, .help = help});
}

Section direction_section(Section section) {
    section.is_direction = true;
    for (ParamInfo& param : section.params) param.effect = Effect::redraw;
    return section;
}

}  // namespace

namespace key {

// clang-format off
const Param<double> film::from({.key = "from", .label = "From wave time", .unit = Unit::second, .range = {.low = 0}, .slider = {0, 1, Slider::Basis::duration},
    .help = "The simulated time at which the film starts. By default that is 0, or in a loop of waves that never stop, when they have settled."});
const Param<double> film::to({.key = "to", .label = "To wave time", .unit = Unit::second, .range = {.low = 1e-21}, .slider = {0, 2, Slider::Basis::duration},
    .help = "The simulated time at which it ends; by default the duration."});
const Param<double> film::seconds({.key = "seconds", .label = "Length", .unit = Unit::second, .range = {.low = 1e-3}, .slider = {1, 60},
    .help = "The length of the film, with its holds and its runs. By default it follows from playback.", .is_film_time = true});
const Param<bool> film::loop({.key = "loop", .label = "Loop", .fallback = false,
    .help = "Makes the end lead into the start: steady waves over whole periods, and any others by a cross-fade."});
const Param<double> film::dissolve({.key = "dissolve", .label = "Cross-fade", .unit = Unit::second, .range = {0, 5}, .fallback = 0.5,
    .help = "Seconds of film over which a loop closes, and one run or step gives way to the next.", .is_film_time = true});
const Param<bool> film::steps({.key = "steps", .label = "Whole lesson",
    .help = "Films the steps of a lesson one after another; by default, unless the scene has events of its own."});
const Param<int> film::first_step({.key = "first_step", .label = "First step", .range = {1, 1e6}, .fallback = 1.0, .help = "The first step of the lesson that is filmed."});
const Param<int> film::last_step({.key = "last_step", .label = "Last step", .range = {1, 1e6}, .help = "The last one; by default that of the lesson."});
const Param<FrameShape> film::frame({.key = "frame", .label = "Frame", .fallback = std::string("16:9"), .choices = {"16:9", "square", "9:16"},
    .help = "The shape of the picture."});
const Param<bool> film::turn({.key = "turn", .label = "Turn",
    .help = "Turns the model by a quarter; by default a wide tank is turned in an upright frame. Maps are never turned."});
const Param<bool> film::crop({.key = "crop", .label = "Crop",
    .help = "Enlarges the picture until it fills the frame; by default in an upright frame, unless turning fills it."});
const Param<bool> film::title = overlay_switch("title", "Title", "Shows the title of the scene.");
const Param<bool> film::clock({.key = "clock", .label = "Clock", .help = "Shows the simulated time; by default, unless the film loops."});
const Param<bool> film::axes = overlay_switch("axes", "Axes", "Shows the axes.");
const Param<bool> film::colour_bar = overlay_switch("colour_bar", "Colour bar", "Shows the scale of the colours.");
const Param<bool> film::markers = overlay_switch("markers", "Markers", "Shows the sources and receivers, if the view does.");
const Param<bool> film::captions = overlay_switch("captions", "Captions", "Draws the captions into the picture.");
const Param<bool> film::findings({.key = "findings", .label = "Findings", .fallback = false,
    .help = "Shows what the chosen theories predict, beside what is measured. A step of a lesson does unless it is told not to."});
const Param<bool> film::traces({.key = "traces", .label = "Traces", .fallback = false, .help = "Draws what the drawer shows under the waves. A step of a lesson does unless it is told not to."});
const Param<bool> film::sound = overlay_switch("sound", "Sound", "Gives an MP4 or a WebM of a sound scene what its first receiver hears.");
const Param<double> film::caption_size({.key = "caption_size", .label = "Caption size", .range = {2, 15}, .slider = {3, 10}, .fallback = 5.0,
    .help = "The height of a line, in hundredths of the frame's shorter side."});
const Param<CaptionPlace> film::caption_place({.key = "caption_place", .label = "Caption place", .fallback = std::string("bottom"),
    .choices = {"bottom", "middle", "top"}, .help = "Where captions stand, inside the safe margins."});
const Param<ComparisonLayout> film::comparison({.key = "comparison", .label = "Comparison", .fallback = std::string("beside"),
    .choices = {"beside", "wipe", "difference"}, .help = "How the scene that --compare names is shown."});
const Param<double> film::wipe({.key = "wipe", .label = "Wipe", .range = {0, 1}, .fallback = 0.5, .help = "Where a wipe stands, as a share of the width."});
const Param<std::string> film::sweep({.key = "sweep", .label = "Sweep",
    .help = "The path of a number, as for --set. The run is filmed several times, with another value each time."});
const Param<double> film::sweep_from({.key = "sweep_from", .label = "First", .range = {-1e30, 1e30}, .applies = sweeps_runs, .help = "Its value in the first run, in SI units."});
const Param<double> film::sweep_to({.key = "sweep_to", .label = "Last", .range = {-1e30, 1e30}, .applies = sweeps_runs, .help = "Its value in the last run."});
const Param<int> film::runs({.key = "runs", .label = "Runs", .range = {2, 1000}, .slider = {2, 12}, .fallback = 3.0, .applies = sweeps_runs,
    .help = "The number of runs in a sweep."});

const Param<CueKind> cue::kind({.key = "kind", .label = "Kind", .fallback = std::string("caption"), .choices = {"caption", "label", "camera", "hold", "slow"},
    .help = "A caption, a label on the waves, a key of the camera, a hold on one moment, or a stretch of slow motion."});
const Param<double> cue::time({.key = "time", .label = "Wave time", .unit = Unit::second, .range = {.low = 0}, .slider = {0, 1, Slider::Basis::duration},
    .fallback = 0.0, .help = "The simulated time that it belongs to."});
const Param<double> cue::delay({.key = "delay", .label = "Delay", .unit = Unit::second, .range = {0, 1e6}, .slider = {0, 10}, .fallback = 0.0,
    .applies = cue_is<CueKind::caption, CueKind::label, CueKind::camera>, .help = "Seconds of film after that time is reached, which puts it inside a hold.", .is_film_time = true});
const Param<double> cue::seconds({.key = "seconds", .label = "Lasts", .unit = Unit::second, .range = {0.01, 1e6}, .slider = {0.2, 10}, .fallback = 3.0,
    .applies = cue_is<CueKind::caption, CueKind::label, CueKind::hold>, .help = "Seconds of film for which it lasts.", .is_film_time = true});
const Param<double> cue::until({.key = "until", .label = "Until", .unit = Unit::second, .range = {.low = 0}, .slider = {0, 1, Slider::Basis::duration},
    .applies = cue_is<CueKind::slow>, .help = "The simulated time at which slow motion ends."});
const Param<double> cue::pace({.key = "pace", .label = "Pace", .range = {0.01, 100}, .slider = {0.05, 4, Slider::Basis::one, true}, .fallback = 0.25,
    .applies = cue_is<CueKind::slow>, .help = "A share of the film's usual pace. Above 1 it hurries."});
const Param<std::string> cue::text({.key = "text", .label = "Text", .fallback = std::string(), .applies = cue_is<CueKind::caption, CueKind::label>,
    .help = "Its words."});
const Param<Point> cue::at({.key = "at", .label = "Position", .range = {-1e9, 1e9}, .applies = cue_is<CueKind::label>,
    .help = "Where the words of a label stand."});
const Param<Point> cue::to({.key = "to", .label = "Points at", .range = {-1e9, 1e9}, .applies = cue_is<CueKind::label>,
    .help = "The head of its arrow, if it has one."});
const Param<Ease> cue::ease({.key = "ease", .label = "Ease", .fallback = std::string("smooth"), .choices = {"linear", "smooth", "in", "out", "jump"},
    .applies = cue_is<CueKind::camera>, .help = "How the camera comes here from the key before."});
// clang-format on

Section film::section() {
    return direction_section(
        {"film", false, {from,          to,         seconds,  loop,     dissolve,   steps,    first_step,
                         last_step,     frame,      turn,     crop,     title,      clock,    axes,
                         colour_bar,    markers,    captions, findings, traces,     sound,    caption_size,
                         caption_place, comparison, wipe,     sweep,    sweep_from, sweep_to, runs}});
}

Section cue::section(const Section& view, Unit place_unit) {
    Section section{"cue", true, {name, kind, time, delay, seconds, until, pace, text}};
    for (const ParamInfo* place : {&at, &to}) section.params.emplace_back(*place).unit = place_unit;
    for (const ParamInfo* own : camera_keys(view)) {
        ParamInfo& param = section.params.emplace_back(
            adapted(*own, cue_is<CueKind::camera>, "As in [view]; by default, as at the key before."));
        param.fallback.reset();
        if (param.key == view::zoom.key) param.slider = {0.5, 16, Slider::Basis::one, true};
        if (param.key == view::azimuth.key) param.slider = {-360, 360};
    }
    section.params.push_back(ease);
    return direction_section(std::move(section));
}

}  // namespace key

std::vector<const ParamInfo*> camera_keys(const Section& view) {
    std::vector<const ParamInfo*> keys;
    for (const std::string_view name :
         {key::view::zoom.key, key::view::centre.key, key::view::azimuth.key, key::view::elevation.key}) {
        if (const ParamInfo* own = view.find(name)) keys.push_back(own);
    }
    return keys;
}

std::optional<Address> swept_setting(const Scene& scene) {
    if (!scene.film().has(key::film::sweep)) return std::nullopt;
    try {
        const Address written = address_of_value(scene.schema(), scene.film()[key::film::sweep]);
        return address_of(record_at(scene, written), *written.param);
    } catch (const InputError&) {
        return std::nullopt;  // whoever films it is told why
    }
}

bool is_directed(const Scene& scene) { return !scene.film().empty() || !scene.cues().empty(); }

Scene with_direction(Scene scene, const Scene& other) {
    for (const std::string_view section : {"film", "cue"}) scene.share_records(section, other);
    return scene;
}

Edits take_direction(Edits& edits) {
    const auto directs = [](const Edit& edit) {
        const Add* add = std::get_if<Add>(&edit);  // which may have no name yet
        return (add != nullptr ? &add->item.section() : subject_of(edit).section)->is_direction;
    };
    Edits taken;
    std::ranges::copy_if(edits, std::back_inserter(taken), directs);
    std::erase_if(edits, directs);
    return taken;
}

}  // namespace wt
