#include "engine/model/medium.hpp"

#include <fmt/format.h>

#include "engine/model/materials.hpp"
#include "engine/model/model_file.hpp"
#include "engine/model/physics.hpp"
#include "engine/model/shapes.hpp"

namespace wt {

void Medium::paint_shape(const Record& shape, const Scene& scene, const Grid& grid, Painting& painting) const {
    std::ranges::move(painted_marks(shape, scene, grid), std::back_inserter(painting.marks));
}

Reference Medium::reference(const Scene& scene) const {
    const ParamInfo& speed = scene.physics().properties().front().param;
    const ModelFile* file = model_file(scene, speed);
    return {file != nullptr ? file->raster->values[file->lowest] * file_factor(scene, speed)
                            : std::get<double>(*scene.medium().value(speed))};
}

double Medium::slowest_speed(const Scene& scene) const {
    double slowest = reference(scene).speed;
    for (const Section& section : scene.schema().sections()) {
        if (!section.is_painted && section.name != "colour") continue;
        for (const Record& record : scene.records(section.name))
            slowest = std::min(slowest, slowest_given(scene, record));
    }
    return slowest;
}

double Medium::slowest_given(const Scene& scene, const Record& record) const {
    const Value* speed = given_property(scene, record, scene.physics().properties().front().param);
    return speed != nullptr && as_number(*speed) > 0 ? as_number(*speed) : INFINITY;
}

std::string Medium::describe_loss(const Scene& scene, double /*frequency*/) const {
    if (scene.physics().property(key::medium::damping.key) == nullptr) return "";
    const double damping = std::get<double>(*value_in_force(scene, scene.medium(), key::medium::damping));
    if (damping == 0) return "";
    const double half_life = 2 * std::log(2.0) / damping;
    return fmt::format("Waves halve every {}, or {}.", format_quantity(half_life, Unit::second, 3),
                       format_quantity(half_life * background_speed(scene), Unit::metre, 3));
}

void check_density(const MediumStats& stats, int index, Texts& warnings) {
    // Heavier than air, and in the range of solids if it were read as g/cm3.
    const float lightest = stats.low[index];
    if (lightest <= 1.4F || lightest >= 25 || stats.high[index] <= 300) return;
    warnings.push_back(fmt::format("the density is {0} kg/m³ in places, as in a gas; for a solid, write \"{0} g/cm3\"",
                                   format_number(lightest, 3)));
}

}  // namespace wt
