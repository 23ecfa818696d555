#include "engine/model/tilt.hpp"

#include "engine/model/physics.hpp"
#include "engine/model/shapes.hpp"

namespace wt {

// clang-format off
const Param<double> key::tilt::angle({.key = "tilt", .label = "Tilt", .unit = Unit::degree, .range = {-180, 180},
    .slider = {-90, 90}, .fallback = 0.0, .effect = Effect::medium, .panel = Panel::anisotropy,
    .help = "Turns the axis of symmetry, along which P waves have the speed vp, from straight down toward the right."});
const Param<bool> key::tilt::follows({.key = "tilt_follows", .label = "Tilt follows", .fallback = false, .effect = Effect::medium,
    .applies = [](const Record& shape) { return shape[key::shape::kind] == ShapeKind::layer && key::shape::paints(shape); },
    .help = "Keeps the axis of symmetry square to a layer's beds, through its dip and its folds. Its own tilt is added to that."});
// clang-format on

void add_tilt_keys(Schema& schema) { schema.add_params("shape", {key::tilt::follows}, key::tilt::angle); }

void follow_beds(const Record& shape, const Scene& scene, const Grid& grid, Coat& paint) {
    const Property* tilt = scene.physics().property(key::tilt::angle.key);
    if (tilt == nullptr || paint.erases || !shape[key::tilt::follows]) return;
    const Folds folds = folds_of(shape, grid);
    const double wavenumber = radians(360) / folds.length;
    paint.sets |= bit(tilt->index);
    paint.bedding = {tilt->index, static_cast<float>(std::tan(radians(shape[key::shape::dip]))),
                     static_cast<float>(folds.height / 2 * wavenumber), grid.in_cells({folds.crest, 0}).x,
                     static_cast<float>(wavenumber * grid.spacing)};
}

}  // namespace wt
