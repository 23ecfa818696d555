// What would be engine/physics/toy.
#include "engine/model/complete.hpp"
#include "engine/model/shapes.hpp"
#include "tests/toy/equations.hpp"
#include "tests/toy/toy.hpp"

namespace wt::toy {
namespace {

// clang-format off
const Param<double> speed({.key = "speed", .label = "Speed", .unit = Unit::speed, .range = {0.01, 100}, .fallback = 2.0,
    .effect = Effect::medium, .panel = Panel::model, .help = "Of the ripples."});
const Param<double> radius({.key = "radius", .label = "Radius", .unit = Unit::metre, .range = {0.01, 10}, .fallback = 0.5,
    .effect = Effect::medium, .help = "Waves over a pebble go half as fast."});
// clang-format on

void adapt_keys(Schema& schema) {
    ParamInfo at = key::place::at;
    at.effect = Effect::medium;
    schema.add_section({"pebble", true, {key::name, at, radius}});
}

class ToySetup final : public Setup {
    void complete(Scene& scene, const Grid& grid) const override {
        for (Record& pebble : scene.records_to_edit("pebble")) fill(pebble, key::place::at, grid.centre());
    }
};

class ToyMedium final : public Medium {
    void finish_painting(const Scene& scene, const Grid& grid, Painting& painting) const override {
        for (const Record& pebble : scene.records("pebble")) {
            const Point at = pebble[key::place::at];
            Mark& mark = painting.marks.emplace_back(capsule(grid, at, at, pebble[radius], 0));
            mark.sets = bit(Toy::speed);
            mark.values[Toy::speed] = static_cast<float>(scene.medium()[speed] / 2);
        }
    }
};

}  // namespace

const Physics& physics() {
    static const Physics toy({.name = "toy",
                              .title = "Pond",
                              .solver = [](Backend) { return cpu_solver<Toy>(); },
                              .properties = {{speed, Toy::speed}},
                              .fields = {{"u", "Height", "", Toy::u}},
                              .size = {6, 4}},
                             {.adapt_keys = adapt_keys, .setup = part<ToySetup>(), .medium = part<ToyMedium>()});
    return toy;
}

}  // namespace wt::toy
