#include "engine/scene/fit.hpp"

#include "engine/scene/scene.hpp"

namespace wt {

bool has_auto_detail(const Scene& scene) { return scene.grid().is_auto(key::grid::detail); }

double detail_of(const Scene& scene) {
    return has_auto_detail(scene) ? scene.fit.detail : scene.grid()[key::grid::detail];
}

double shortening_of(const Scene& scene) {
    if (!scene.grid().is_auto(key::grid::shorter_waves)) return scene.grid()[key::grid::shorter_waves];
    return has_auto_detail(scene) ? scene.fit.shortening : 1;
}

Scene with_fit_given(Scene scene) {
    const double detail = detail_of(scene), shortening = shortening_of(scene);
    Record& grid = scene.records_to_edit("grid").front();
    if (grid.is_auto(key::grid::detail)) grid.set(key::grid::detail, detail);
    if (grid.is_auto(key::grid::shorter_waves)) grid.set(key::grid::shorter_waves, shortening);
    return scene;
}

Scene with_shortening_given(Scene scene) {
    if (!scene.grid().is_auto(key::grid::shorter_waves)) return scene;
    const double shortening = shortening_of(scene);
    scene.records_to_edit("grid").front().set(key::grid::shorter_waves, shortening);
    return scene;
}

}  // namespace wt
