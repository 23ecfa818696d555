// What the textbook says of a scene as it now is, to be laid over the experiment and compared with it.
#pragma once

#include <functional>
#include <optional>

#include "engine/model/physics.hpp"

namespace wt {

class Traces;

struct Curve {
    Points points;
    std::string label;
};

// When a wave should reach each channel; nothing where it does not.
struct Arrival {
    std::string label;
    std::function<std::optional<double>(const Channel&)> time;
};

// Nothing until the run holds it. It reads the simulation that the prediction was made of.
struct Measure : std::function<std::optional<double>(const Traces&)> {
    using function::function;

    // Where they are known: the run must last until `due` for there to be anything, and by `settled` it is decided.
    double due = 0, settled = INFINITY;
    std::string_view failure = "not seen";  // what to say if nothing comes of it

    // What to say while there is nothing, at a time of a run that ends at another.
    std::string_view excuse(double time, double end) const;
};

struct Finding {
    std::string quantity;
    Unit unit = Unit::none;
    double predicted = 0;
    Measure measure;
};

struct Prediction {
    std::string note;  // how to read it, what a measurement needs, or why the theory does not apply
    bool applies = true;
    std::vector<Curve> curves;
    std::vector<Arrival> arrivals;
    std::vector<Finding> findings;
};

inline Prediction not_applicable(std::string why) { return {std::move(why), false}; }

namespace theory {
extern const Theory snell, wavefront, moveout, first_arrivals, zoeppritz;
}  // namespace theory

bool is_chosen(const Scene& scene, const Theory& theory);
// None applies while a source is hidden, since it would give the place away.
Prediction prediction_of(const Theory& theory, const Simulation& simulation);
// Of those that the scene's view chooses.
std::vector<Prediction> predictions_of(const Simulation& simulation);

}  // namespace wt
