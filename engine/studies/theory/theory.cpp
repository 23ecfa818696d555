#include "engine/studies/theory/theory.hpp"

#include "engine/scene/locating_keys.hpp"
#include "engine/sim/simulation.hpp"

namespace wt {

std::string_view Measure::excuse(double time, double end) const {
    if (due > std::max(time, end)) return "after the run";
    return time >= std::min(settled, end) ? failure : "not yet";
}

bool is_chosen(const Scene& scene, const Theory& theory) {
    return std::ranges::count(scene.view()[key::view::theory], theory.name) > 0;
}

Prediction prediction_of(const Theory& theory, const Simulation& simulation) {
    return hides_source(simulation.now()) ? not_applicable("It waits until the earthquake has been found.")
                                          : theory.predict(simulation);
}

std::vector<Prediction> predictions_of(const Simulation& simulation) {
    std::vector<Prediction> predictions;
    for (const Theory* theory : simulation.physics().traits().theories) {
        if (is_chosen(simulation.now(), *theory)) predictions.push_back(prediction_of(*theory, simulation));
    }
    return predictions;
}

}  // namespace wt
