#include "app/physics/coast/landscape.hpp"

#include "kernels/equations/coast.hpp"

namespace wt {

bool has_land(const MediumStats& stats) { return stats.high[Coast::elevation] >= stats.high[Coast::tide]; }

bool has_sea(const MediumStats& stats) {
    return stats.low[Coast::elevation] + stats.low[Coast::bumps] < stats.high[Coast::tide];
}

Landscape::Landscape(const Simulation& simulation, const Crop& part)
    : crop(part), tide(simulation.stats().high[Coast::tide]), ground(crop.pixels()) {
    simulation.solver().read({Observable::Kind::field, Coast::ground}, crop, ground);
    for (const auto& [property, values] :
         {std::pair(Coast::structure, &structure), {Coast::built, &built}, {Coast::manning, &manning}}) {
        values->assign(crop.pixels(), simulation.stats().low[property]);
        if (simulation.stats().high[property] > simulation.stats().low[property])
            simulation.solver().read({Observable::Kind::property, property}, crop, *values);
    }
    find_works();
}

// A level top has taken the place of the ground under it, so that is carried in from around, a ring at a time.
void Landscape::find_works() {
    works = structure;
    std::vector<glm::ivec2> waiting;
    std::vector<bool> is_known(ground.size(), true);
    for (std::size_t i = 0; i < ground.size(); ++i) {
        if (built[i] == 0 || stands_on_ground(i)) continue;
        is_known[i] = false;
        waiting.emplace_back(i % crop.width(), i / crop.width());
    }
    const auto carry_in = [&](glm::ivec2 cell) {
        glm::vec2 sum{};
        for (const glm::ivec2 other :
             {cell + glm::ivec2(1, 0), cell - glm::ivec2(1, 0), cell + glm::ivec2(0, 1), cell - glm::ivec2(0, 1)}) {
            if (contains(other) && is_known[index(other)])
                sum += glm::vec2(ground[index(other)] - works[index(other)], 1);
        }
        if (sum.y > 0) works[index(cell)] = std::max(ground[index(cell)] - sum.x / sum.y, 0.0F);
        return sum.y > 0;
    };
    // Further in than this, a quay is as good as land.
    constexpr int rings = 6;
    for (int ring = 0; ring < rings; ++ring) {
        const auto reached = std::partition(waiting.begin(), waiting.end(), std::not_fn(carry_in));
        for (const glm::ivec2 cell : std::span(reached, waiting.end())) is_known[index(cell)] = true;
        waiting.erase(reached, waiting.end());
    }
}

std::vector<float> Landscape::brim() const {
    std::vector<float> levels(ground.size());
    std::ranges::transform(ground, works, levels.begin(), [](float top, float height) { return top + 0.08F * height; });
    return levels;
}

std::vector<float> Landscape::footing() const {
    std::vector<float> kinds(ground.size());
    const auto is_sea = [&](glm::ivec2 cell) { return contains(cell) && ground[index(cell)] < tide; };
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        // A block on the shoreline has some sea in it, which is no flood.
        const glm::ivec2 cell(i % crop.width(), i / crop.width());
        const bool has_some = crop.block > 1 && (is_sea(cell + glm::ivec2(1, 0)) || is_sea(cell - glm::ivec2(1, 0)) ||
                                                 is_sea(cell + glm::ivec2(0, 1)) || is_sea(cell - glm::ivec2(0, 1)));
        kinds[i] = has_some || is_sea(cell) ? -1.0F : is_built(i) ? 0.0F : 1.0F;
    }
    return kinds;
}

}  // namespace wt
