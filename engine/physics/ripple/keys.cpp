#include "engine/physics/ripple/keys.hpp"

namespace wt::key {

using Basis = Slider::Basis;

// clang-format off
const Param<double> tank::speed({.key = "speed", .label = "Speed", .unit = Unit::speed, .range = {1e-4, 1e9},
    .slider = {0.3, 2, Basis::speed, true}, .fallback = 0.2, .effect = Effect::medium, .panel = Panel::model,
    .help = "Speed of the waves; in a real tank, shallow water is slow. In sound it is 343 m/s by default."});
const Param<bool> tank::wall({.key = "wall", .label = "Wall", .fallback = false, .effect = Effect::medium,
    .help = "A wall reflects waves upright; false opens one painted before."});
const Param<double> tank::radius({.key = "radius", .label = "Radius", .unit = Unit::metre, .range = {1e-9, 1e9},
    .slider = {3, 30, Basis::cell, true}, .applies = is_drops,
    .help = "Radius of a drop, whose height is the amplitude; by default eight cells."});
const Param<double> tank::rate({.key = "rate", .label = "Rate", .unit = Unit::per_second, .range = {1e-6, 1e9},
    .slider = {0.05, 10, Basis::frequency, true}, .fallback = 5.0, .applies = is_rain,
    .help = "Drops of rain each second, over the whole tank."});
const Param<int> tank::seed({.key = "seed", .label = "Seed", .range = {0, 1e9}, .slider = {0, 100}, .fallback = 1.0,
    .applies = is_rain, .help = "Chooses where and when the rain falls."});
const Param<TankKind> tank::kind({.key = "kind", .label = "Kind", .fallback = std::string("water"),
    .choices = {"water", "sound", "light"}, .effect = Effect::restart, .help = "What the waves are, which sets their units, words and defaults."});
const Param<double> tank::index({.key = "index", .label = "Index", .range = {0.3, 100}, .slider = {1, 2.5},
    .help = "In light, in place of speed: the refractive index, which is 1 in vacuum and about 1.5 in glass."});
const Param<double> tank::level({.key = "level", .label = "Level", .unit = Unit::decibel, .range = {-100, 250}, .slider = {40, 100},
    .help = "In sound, in place of amplitude: the sound pressure level 1 m from a point, or of a line's plane wave. By default 70 dB."});
const Param<double> tank::brightness({.key = "brightness", .label = "Brightness", .range = {0, 1e6}, .slider = {0, 4},
    .help = "In light, in place of amplitude: the square of the field's height in a line's plane wave, or three wavelengths from a point. By default 1."});
// clang-format on

void tank::adapt(Schema& schema) {
    const auto param = [&](const ParamInfo& shared) -> ParamInfo& { return schema.param_to_edit("source", shared); };
    param(source::wavelet).applies = [](const Record& r) { return !is_drops(r); };
    param(source::kind).choices = {"pressure", "drop", "rain"};
    param(source::kind).help =
        "A dipper is the w of u_tt + K u_t = ∇·(c² ∇u) + w δ(x); a drop falls from rest; rain falls anywhere.";
    param(source::repeat).applies = [](const Record& r) { return !is_rain(r) && r.uses(source::repeat); };
    param(place::at).applies = [](const Record& r) { return !is_rain(r) && r.uses(place::at); };
    param(place::from).applies =
        param(place::to).applies = [](const Record& r) { return !is_drops(r) && place::is_line(r); };
    schema.add_params("source", {source::velocity, radius, rate, seed}, place::to);
    for (const ParamInfo* stand_in : {&level, &brightness}) {
        schema.add_stand_in("source", *stand_in, source::amplitude);
        param(*stand_in).applies = source::has_wavelet;
    }
    param(level).replaces.push_back(brightness.key);
    param(brightness).replaces.push_back(level.key);
    for (const std::string_view section : {"medium", "colour", "shape"}) schema.add_stand_in(section, index, speed);
    std::vector<ParamInfo>& medium = schema.section_to_edit("medium").params;
    medium.insert(medium.begin(), kind);
    schema.param_to_edit("view", view::colours).choices = view::colours.choices;
    schema.param_to_edit("view", view::colours).help =
        "The colour map. In light it is by default spectral, the true colour of the first source.";
    schema.param_to_edit("view", view::drawer).choices.emplace_back("screen");
    ParamInfo& formats = schema.param_to_edit("output", output::formats);
    formats.choices.emplace_back("wav");
    formats.help =
        "What to write besides CSV traces and NumPy arrays: traces as segy, npy or wav, and arrays in the others.";
}

}  // namespace wt::key
