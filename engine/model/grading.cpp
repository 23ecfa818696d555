#include "engine/model/grading.hpp"

#include "engine/model/physics.hpp"
#include "kernels/pieces.hpp"

namespace wt {
namespace {

// Layers and bodies come early in a list. Without a limit, a crowd of regions would cost its square.
constexpr std::size_t most_marks_under_a_region = 5000;

Material under_region(const Painting& painting, std::size_t first, Grading profile, const Scene& scene) {
    const Outline& outline = painting.marks[first].outline;
    const float back = profile == Grading::linear ? outline.half.x : 0;
    const int x = static_cast<int>(std::clamp(outline.centre.x - back * outline.turn.x, 0.0F, 1e8F)),
              z = static_cast<int>(std::clamp(outline.centre.z - back * outline.turn.z, 0.0F, 1e8F));
    const Material base = painting.background_at(x, z);
    Material material = base;
    for (const Mark& mark : std::span(painting.marks).first(std::min(first, most_marks_under_a_region))) {
        const float share = mark.coverage(x, z);
        if (share > 0 && !scene.physics().medium().is_masked(mark.values))
            material = painted_over(material, base, mark, share, x, z);
    }
    return material;
}

}  // namespace

void grade(Painting& painting, std::size_t first, std::size_t end, Grading profile, const Scene& scene) {
    const Material outer = under_region(painting, first, profile, scene), inner = painting.marks[end - 1].values;
    for (std::size_t step = first; step + 1 < end; ++step) {
        const auto depth = static_cast<float>(step - first + 1) / static_cast<float>(end - first);
        const float share = profile == Grading::linear ? depth : depth * (2 - depth);
        for (const auto& [param, index] : scene.physics().properties()) {
            if (param.type != Type::number) continue;
            // It is slowness, like a refractive index, that follows the profile.
            const bool is_speed = param.unit == Unit::speed && outer[index] > 0 && inner[index] > 0;
            painting.marks[step].values[index] = is_speed ? 1 / std::lerp(1 / outer[index], 1 / inner[index], share)
                                                          : std::lerp(outer[index], inner[index], share);
        }
    }
}

}  // namespace wt
