#include "kernels/painting.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include "kernels/pieces.hpp"

namespace wt {
namespace {

// Far enough to cover any grid, near enough that sums of two fit an int.
int to_cell(float position) { return static_cast<int>(std::clamp(std::floor(position), -1e9F, 1e9F)); }

}  // namespace

Outline Outline::thickened(float least) const {
    Outline thick = *this;
    if (form == Form::stratum) {
        thick.half.z = std::max(half.z, least * steepness);
        thick.centre.z -= (thick.half.z - half.z) / 2;
    } else if (form != Form::polygon) {
        thick.half = {std::max(half.x, least / 2), std::max(half.z, least / 2)};
    }
    return thick;
}

void Mark::harden(bool is_barrier) {
    is_hard = true;
    exact = outline.thickened(Cover::thinnest);
    exact.feather = 1;
    opacity = is_barrier ? 1 : std::min(outline.thickness() / Cover::thinnest, 1.0F);
}

void Mark::fit_bounds() {
    using Form = Outline::Form;
    outline.point_count = static_cast<int>(points.size());
    for (std::size_t i = 1; outline.form == Form::stratum && i < points.size(); ++i) {
        const float slope = (points[i].z - points[i - 1].z) / (points[i].x - points[i - 1].x);
        outline.steepness = std::max(outline.steepness, std::hypot(1.0F, slope));
    }
    constexpr float far = std::numeric_limits<float>::max();
    Spot low{far, far}, high{-far, -far};
    const auto include = [&](Spot p, Spot reach) {
        low = {std::min(low.x, p.x - reach.x), std::min(low.z, p.z - reach.z)};
        high = {std::max(high.x, p.x + reach.x), std::max(high.z, p.z + reach.z)};
    };
    const Spot half = outline.half;
    if (outline.form == Form::box || outline.form == Form::ellipse) {
        const float c = std::abs(outline.turn.x), s = std::abs(outline.turn.z);
        include(outline.centre, {c * half.x + s * half.z, s * half.x + c * half.z});
    }
    for (const Spot p : points) include(p, outline.form == Form::capsule ? Spot{half.x, half.x} : Spot{});
    if (outline.form == Form::stratum) high.z += half.z;
    const float margin = outline.feather + 1 + outline.steepness;
    bounds = {to_cell(low.x - margin), to_cell(low.z - margin), to_cell(high.x + margin), to_cell(high.z + margin)};
}

Material Painting::background_at(int x, int z) const {
    Material material{};
    for (int i = 0; i < max_properties; ++i) {
        const auto& [wash, raster] = background[i];
        material[i] = wash.at(raster ? raster->values.data() : nullptr, x, z);
    }
    return material;
}

Material Painting::at(int x, int z, Role last) const {
    const Material base = background_at(x, z);
    const PaintedCell cell = paint_cell(base, marks_at(x, z, last), x, z);
    return cell.may_be_cut ? Pieces(base, marks_at(x, z, last), x, z).material_or(cell.material) : cell.material;
}

Material Painting::at(int x, int z, Spot spot, Role last) const {
    constexpr float slack = 1e-3F;  // so that rounding leaves no seam between two shapes that meet
    const Material base = background_at(x, z);
    Material material = base;
    marks_at(x, z, last)([&](const Mark& mark, const Spot* points) {
        const float share = !mark.is_hard ? mark.coverage(x, z) : mark.exact.contains(points, spot, slack) ? 1 : 0;
        if (share > 0) material = painted_over(material, base, mark, share, x, z);
    });
    return material;
}

unsigned Painting::varying() const {
    unsigned properties = 0;
    for (int i = 0; i < max_properties; ++i) {
        if (background[i].raster || background[i].wash.slope != 0) properties |= bit(i);
    }
    for (const Mark& mark : marks) properties |= mark.erases ? 0 : mark.sets;
    return properties;
}

Rect damage_between(const Painting& before, const Painting& after, const Rect& model) {
    if (before.varying() != after.varying() || before.background != after.background || before.metric != after.metric)
        return model;

    // An edit touches one run of marks, so set aside what both lists begin and end with.
    auto [old_first, new_first] =
        std::mismatch(before.marks.begin(), before.marks.end(), after.marks.begin(), after.marks.end());
    auto old_last = before.marks.end(), new_last = after.marks.end();
    while (old_last != old_first && new_last != new_first && old_last[-1] == new_last[-1]) --old_last, --new_last;
    Rect damage;
    const auto include = [&](const Mark& mark) { damage = damage.joined(mark.bounds.cut_to(model)); };
    std::for_each(old_first, old_last, include);
    std::for_each(new_first, new_last, include);
    return damage;
}

}  // namespace wt
