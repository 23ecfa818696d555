#include "engine/studies/theory/theory.hpp"

#include "engine/sim/simulation.hpp"

namespace wt {

bool is_chosen(const Scene& scene, const Theory& theory) {
    return std::ranges::count(scene.view()[key::view::theory], theory.name) > 0;
}

std::vector<Prediction> predictions_of(const Simulation& simulation) {
    std::vector<Prediction> predictions;
    for (const Theory* theory : simulation.physics().traits().theories) {
        if (is_chosen(simulation.now(), *theory)) predictions.push_back(theory->predict(simulation));
    }
    return predictions;
}

}  // namespace wt
