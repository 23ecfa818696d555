#include "engine/sim/readings.hpp"

#include <map>

namespace wt {

std::vector<float> first_readings(const Simulation& simulation) {
    const std::vector<Channel>& channels = simulation.channels();
    std::vector<float> readings(channels.size());
    if (!simulation.physics().traits().sources_are_uplift) return readings;
    std::map<std::pair<int, int>, std::vector<float>> rows;  // by field and z; a GPU is slow to give single cells
    for (std::size_t i = 0; i < channels.size(); ++i) {
        for (const Element& element :
             simulation.physics().acquisition().listening_elements(simulation.model(), channels[i])) {
            for (const Tap& tap : element.taps) {
                const auto [row, is_new] = rows.try_emplace({tap.field, tap.z}, simulation.grid().nx());
                if (is_new)
                    simulation.solver().read({Observable::Kind::field, tap.field},
                                             {{0, tap.z, simulation.grid().nx(), tap.z + 1}}, row->second);
                readings[i] += tap.weight * row->second[tap.x];
            }
        }
    }
    return readings;
}

}  // namespace wt
