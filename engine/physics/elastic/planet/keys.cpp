#include "engine/physics/elastic/planet/keys.hpp"

#include <fmt/format.h>

#include "engine/physics/elastic/medium.hpp"

namespace wt {
namespace {

using Basis = Slider::Basis;

// A planet gives these two to everything on it, so they show only there.
bool is_on_planet(const Record& item) {
    return !key::place::is_line(item) && !item.has(key::receiver::ring) &&
           !(item.section().name == "receiver" && item.has(key::receiver::file)) &&
           (item.has(key::planet::depth) || item.has(key::planet::degrees));
}

bool stands_alone(const Record& receiver) {
    return !receiver.has(key::receiver::file) && !receiver.has(key::receiver::ring) && !key::place::is_line(receiver);
}

void add_shape_keys(Schema& schema) {
    schema.param_to_edit("shape", key::shape::kind).choices.emplace_back("planet");
    schema.add_params(
        "shape",
        {key::planet::model, key::planet::core_radius, key::planet::liquid, key::planet::q, key::planet::q_frequency},
        key::shape::at);
    ParamInfo& radius = schema.param_to_edit("shape", key::shape::radius);
    radius.applies = [](const Record& shape) { return is_planet(shape) || shape.uses(key::shape::radius); };
    radius.help =
        "Of a planet, by default that of its model, which another stretches. Of the curve of a circular "
        "mirror, or of each face of a lens: a negative one spreads waves, and 0 is flat.";
    schema.param_to_edit("shape", key::shape::erase).applies = [](const Record& shape) { return !is_planet(shape); };
    schema.add_stand_in("shape", key::planet::anomaly, key::elastic::vp);
    schema.param_to_edit("shape", key::planet::anomaly).applies = [](const Record& shape) {
        return key::shape::paints(shape) && shape[key::shape::kind] != ShapeKind::graded;
    };
    schema.param_to_edit("shape", key::medium::material).replaces.push_back(key::planet::anomaly.key);
    schema.hints["planet"] = R"(a planet is a [[shape]] with kind = "planet")";
}

void add_place_keys(Schema& schema) {
    for (const std::string_view section : {"source", "receiver"}) {
        schema.add_params(section, {key::planet::depth, key::planet::degrees}, key::place::at);
        for (const ParamInfo* place : {&key::place::at, &key::place::from, &key::place::to}) {
            std::vector<std::string_view>& replaced = schema.param_to_edit(section, *place).replaces;
            replaced.insert(replaced.end(), {key::planet::depth.key, key::planet::degrees.key});
        }
    }
    schema.add_params("receiver", {key::receiver::ring}, key::place::to);
    schema.param_to_edit("receiver", key::receiver::ring).applies = [](const Record& receiver) {
        return receiver.has(key::receiver::ring);
    };
    schema.param_to_edit("receiver", key::place::at).applies =
        schema.param_to_edit("receiver", key::receiver::observed).applies = stands_alone;
    schema.param_to_edit("receiver", key::receiver::file)
        .replaces.insert(schema.param_to_edit("receiver", key::receiver::file).replaces.end(),
                         {"depth", "degrees", "ring"});
    ParamInfo& count = schema.param_to_edit("receiver", key::receiver::count);
    count.applies = [](const Record& receiver) {
        return receiver.has(key::receiver::ring) || key::place::is_line(receiver);
    };
    count.help =
        "Receivers along the line or the ring, ends included, named NAME_1 onward. By default a ring has one "
        "every 5°.";
}

}  // namespace

// clang-format off
const Param<std::string> key::planet::model({.key = "model", .label = "Model", .fallback = std::string("prem"),
    .effect = Effect::medium, .applies = is_planet,
    .help = R"(A planet's speeds and density by depth: "prem", "ak135", "moon", or a .nd or .tvel file.)",
    .is_path = true, .built_in = {"prem", "ak135", "moon"}});
const Param<double> key::planet::core_radius({.key = "core_radius", .label = "Core radius", .unit = Unit::metre,
    .range = {0, 1e9}, .slider = {0, 0.4, Basis::depth}, .effect = Effect::medium, .applies = is_planet,
    .help = "By default that of the model. A larger core takes the place of the mantle, and the deepest rock fills what a smaller one leaves."});
const Param<bool> key::planet::liquid({.key = "liquid", .label = "Liquid core", .effect = Effect::medium, .applies = is_planet,
    .help = "By default as in the model. A core that freezes or melts keeps its density and bulk modulus; frozen, it has the S speed of the rock above it."});
const Param<double> key::planet::q({.key = "q", .label = "Q near surface", .range = {0, 1e6}, .slider = {0, 400}, .fallback = 100.0,
    .effect = Effect::medium, .applies = is_planet,
    .help = "Of S waves in the outer sixteenth of the radius, where it wears surface waves down as the Earth's upper mantle does; 0 for no loss."});
const Param<double> key::planet::q_frequency({.key = "q_frequency", .label = "Q holds at", .unit = Unit::hertz, .range = {1e-6, 1e16},
    .slider = {0.15, 3, Basis::frequency, true}, .effect = Effect::medium, .applies = is_planet,
    .help = "The frequency at which a planet has its q, which is lower for shorter waves. By default that of the first source."});
const Param<double> key::planet::anomaly({.key = "anomaly", .label = "Speed anomaly", .range = {-0.9, 1}, .slider = {-0.3, 0.3},
    .help = "On a planet, in place of vp and vs: the share by which both exceed the planet's own at each depth. A hot plume might have -0.1."});
const Param<double> key::planet::depth({.key = "depth", .label = "Depth", .unit = Unit::metre, .range = {-1e10, 1e10},
    .slider = {0, 0.08, Basis::depth}, .applies = is_on_planet,
    .help = "Below the surface of a planet; with degrees, in place of at. By default 0.", .replaces = {"at"}});
const Param<double> key::planet::degrees({.key = "degrees", .label = "Degrees", .unit = Unit::degree, .range = {-360, 360},
    .slider = {-180, 180}, .applies = is_on_planet,
    .help = "Clockwise round a planet from its top; with depth, in place of at. By default 0.", .replaces = {"at"}});
// clang-format on

void refuse_without_planet(const Record& item, const ParamInfo& param) {
    if (item.gives(param))
        throw InputError(item.origin(param),
                         fmt::format(R"(this {} has "{}", so it needs a [[shape]] with kind = "planet" that is on)",
                                     item.section().name, param.key));
}

void add_planet_keys(Schema& schema) {
    add_shape_keys(schema);
    add_place_keys(schema);
}

}  // namespace wt
