// A medium as a background and a list of marks, in cells. Back ends rasterise it themselves, so an edit sends a few
// numbers rather than a grid. Cell (x, z) has its centre at (x + 0.5, z + 0.5).
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "kernels/body.hpp"
#include "kernels/cover.hpp"
#include "kernels/lattice.hpp"
#include "kernels/speckle.hpp"
#include "kernels/tilt.hpp"

namespace wt {

WT_CELL Spot centre_of(int x, int z) { return {static_cast<float>(x) + 0.5F, static_cast<float>(z) + 0.5F}; }

struct Raster {
    int nx = 0, nz = 0;
    std::vector<float> values;  // x fastest
};

// One property of the background: `value`, times a raster if there is one, plus `slope` for each cell of depth.
struct Wash {
    float value = 0, slope = 0;
    int nx = 0, nz = 0;  // of the raster
    Spot step;           // raster samples per cell
    Spot offset;         // of the model's corner, in samples
    bool sharp = false;  // takes the nearest sample, and does not interpolate

    WT_CELL float at(const float* samples, int x, int z) const {
        const Spot centre = centre_of(x, z);
        // An absorber continues the top row, so that has the value of the edge itself.
        return value * (samples == nullptr ? 1 : sampled(samples, centre)) + slope * (z > 0 ? centre.z : 0);
    }
    bool operator==(const Wash&) const = default;

private:
    WT_CELL float sampled(const float* samples, Spot centre) const {
        const auto place = [&](float position, int count) {
            return within(sharp ? floorf(position) : position - 0.5F, 0.0F, static_cast<float>(count - 1));
        };
        const float fx = place(centre.x * step.x + offset.x, nx), fz = place(centre.z * step.z + offset.z, nz);
        const int x0 = static_cast<int>(fx), x1 = lesser(x0 + 1, nx - 1), z0 = static_cast<int>(fz);
        const float* upper = samples + static_cast<std::ptrdiff_t>(z0) * nx;
        const float* lower = z0 + 1 < nz ? upper + nx : upper;
        const float across = fx - static_cast<float>(x0);
        return blend(blend(upper[x0], upper[x1], across), blend(lower[x0], lower[x1], across),
                     fz - static_cast<float>(z0));
    }
};

struct Background {
    Wash wash;
    std::shared_ptr<const Raster> raster;
    bool operator==(const Background&) const = default;
};

// The outline of a mark. Every form but the box and the ellipse takes its shape from a list of points.
struct Outline {
    enum class Form : int {
        box,
        ellipse,
        capsule,  // within `half.x` of the segment between two points
        polygon,
        stratum,  // from a line of evenly spaced points, lowered by `centre.z`, down to `half.z` below it
    };
    Form form = Form::box;
    Spot centre, half;
    Spot turn{1, 0};     // cosine and sine of the rotation
    float feather = 1;   // width of the blend at the outline
    bool sharp = false;  // a cell is either in or out
    Speckle speckle;     // laid out from the centre
    int point_count = 0;
    float steepness = 1;  // of a stratum: the most by which a depth below it exceeds the distance

    // 1 inside, 0 outside, and in between at the outline.
    WT_CELL float coverage(const Spot* points, int x, int z) const {
        return coverage(distance(points, centre_of(x, z)), x, z);
    }
    WT_CELL float coverage(float to_centre, int x, int z) const {
        const float share = within(0.5F - to_centre / feather, 0.0F, 1.0F);
        if (share == 0 || !is_in_pattern(centre_of(x, z))) return 0;
        if (sharp) return share >= 0.5F ? 1 : 0;
        return feather > 1 ? share * share * (3 - 2 * share) : lesser(share, thickness());
    }
    WT_CELL bool contains(const Spot* points, Spot p, float slack = 0) const {
        return distance(points, p) < slack && is_in_pattern(p);
    }
    // Whether it may cross a cell whose centre is so far from it.
    WT_CELL bool passes_near(float to_centre) const { return fabsf(to_centre) < 0.9F * steepness; }

    WT_CELL Cover cover(const Spot* points, int x, int z) const {
        const float to_centre = distance(points, centre_of(x, z));
        const Cover inside = !passes_near(to_centre) ? (to_centre < 0 ? Cover::all() : Cover{})
                             : form == Form::polygon
                                 ? cover_of_polygon(points, x, z)
                                 : Cover::where(x, z, [&](Spot p) { return distance(points, p) < 0; });
        if (speckle.kind != Speckle::Kind::pores || inside.is_empty()) return inside;
        return inside & speckle.cover(x, z, centre);
    }

    // As a unit vector. It is taken off the centre, where the middle of a thin shape often lies.
    WT_CELL Spot normal(const Spot* points, int x, int z) const {
        constexpr float step = 0.0625F;
        const Spot p{static_cast<float>(x) + 0.59375F, static_cast<float>(z) + 0.65625F};
        const float here = distance(points, p), dx = distance(points, {p.x + step, p.z}) - here,
                    dz = distance(points, {p.x, p.z + step}) - here, length = sqrtf(dx * dx + dz * dz);
        return length > 0 ? Spot{dx / length, dz / length} : Spot{0, 1};
    }

    // What its grains multiply a cell's properties by: the mean at four points, no two of which share a row or a
    // column.
    WT_CELL float grain(int x, int z) const {
        float sum = 0;
        for (int i = 0; i < 4; ++i) {
            const float across = (static_cast<float>(i) + 0.5F) / 4,
                        down = (static_cast<float>((2 * i + 1) % 5) + 0.5F) / 4;
            sum += speckle.scale(static_cast<float>(x) + across - centre.x, static_cast<float>(z) + down - centre.z);
        }
        return sum / 4;
    }

    // Across its thinnest way. A polygon counts as thick.
    WT_CELL float thickness() const {
        if (form == Form::polygon) return INFINITY;
        return form == Form::stratum ? half.z / steepness
                                     : 2 * (form == Form::capsule ? half.x : lesser(half.x, half.z));
    }
    // The same about its middle, but at least so thick.
    Outline thickened(float least) const;

    bool operator==(const Outline&) const = default;

    // Negative inside. It need only be accurate within the feather.
    WT_CELL float distance(const Spot* points, Spot p) const {
        if (form == Form::capsule) return sqrtf(squared_to_segment(points[0], points[1], p)) - half.x;
        if (form == Form::polygon) return to_polygon(points, p);
        if (form == Form::stratum) return to_stratum(points, p);
        const float along = (p.x - centre.x) * turn.x + (p.z - centre.z) * turn.z;
        const float across = (p.z - centre.z) * turn.x - (p.x - centre.x) * turn.z;
        if (form == Form::box) return greater(fabsf(along) - half.x, fabsf(across) - half.z);
        const float a = along / half.x, b = across / half.z, radius = sqrtf(a * a + b * b);
        const float slope = sqrtf(a * a / (half.x * half.x) + b * b / (half.z * half.z));
        return slope > 0 ? radius * (radius - 1) / slope : -lesser(half.x, half.z);
    }

private:
    WT_CELL bool is_in_pattern(Spot p) const { return speckle.covers(p.x - centre.x, p.z - centre.z); }

    WT_CELL static bool spans(Spot a, Spot b, float z) { return (a.z > z) != (b.z > z); }
    // Whether a ray to the right of a place crosses an edge.
    WT_CELL static bool crosses(Spot a, Spot b, Spot p) {
        return spans(a, b, p.z) && p.x < a.x + (p.z - a.z) * (b.x - a.x) / (b.z - a.z);
    }

    // The points whose rays cross an edge. Most edges pass clear of the cell, and its corners then settle it.
    WT_CELL static Cover cover_left_of(Spot a, Spot b, int x, int z) {
        const auto left = static_cast<float>(x), top = static_cast<float>(z), right = left + 1, bottom = top + 1;
        if (greater(a.x, b.x) < left) return {};
        if (spans(a, b, top) && spans(a, b, bottom)) {
            if (crosses(a, b, {right, top}) && crosses(a, b, {right, bottom})) return Cover::all();
            if (!crosses(a, b, {left, top}) && !crosses(a, b, {left, bottom})) return {};
        }
        if (lesser(a.x, b.x) > right) return Cover::where(x, z, [&](Spot p) { return spans(a, b, p.z); });
        return Cover::where(x, z, [&](Spot p) { return crosses(a, b, p); });
    }

    WT_CELL Cover cover_of_polygon(const Spot* points, int x, int z) const {
        Cover inside;
        for (int i = 0, j = point_count - 1; i < point_count; j = i++) {
            const Spot a = points[j], b = points[i];
            if (lesser(a.z, b.z) > static_cast<float>(z + 1) || greater(a.z, b.z) < static_cast<float>(z)) continue;
            inside = inside ^ cover_left_of(a, b, x, z);
        }
        return inside;
    }

    WT_CELL static float squared_to_segment(Spot a, Spot b, Spot p) {
        const float dx = b.x - a.x, dz = b.z - a.z, length = dx * dx + dz * dz;
        const float t = length > 0 ? within(((p.x - a.x) * dx + (p.z - a.z) * dz) / length, 0.0F, 1.0F) : 0;
        const float ex = p.x - a.x - t * dx, ez = p.z - a.z - t * dz;
        return ex * ex + ez * ez;
    }

    WT_CELL float to_polygon(const Spot* points, Spot p) const {
        float nearest = feather * feather;
        bool inside = false;
        for (int i = 0, j = point_count - 1; i < point_count; j = i++) {
            const Spot a = points[j], b = points[i];
            if (lesser(a.z, b.z) > p.z + feather || greater(a.z, b.z) < p.z - feather) continue;
            nearest = lesser(nearest, squared_to_segment(a, b, p));
            if (crosses(a, b, p)) inside = !inside;
        }
        return inside ? -sqrtf(nearest) : sqrtf(nearest);
    }

    WT_CELL float to_stratum(const Spot* points, Spot p) const {
        const float place = (p.x - points[0].x) / (points[1].x - points[0].x);
        const int i = within(static_cast<int>(place), 0, point_count - 2);
        const float top = centre.z + blend(points[i].z, points[i + 1].z, place - static_cast<float>(i));
        return greater(top - p.z, p.z - top - half.z);
    }
};

// The solver paints them all, but a probe sits on the part as it was made, and a hidden flaw is not drawn.
enum class Role : int { background, part, flaw, hidden_flaw };

// The beds of a layer, which tilt the axis of symmetry so that it stays square to them.
struct Bedding {
    int property = -1;          // the tilt; none, if it does not follow the beds
    float slope = 0, sway = 0;  // of the dip, and the most that the folds add to that
    float crest = 0, wavenumber = 0;

    // In degrees.
    WT_CELL float tilt_at(int x) const {
        return -atanf(slope + sway * sinf(wavenumber * (centre_of(x, 0).x - crest))) / radians_per_degree;
    }
    bool operator==(const Bedding&) const = default;
};

// All of a mark but its points and bounds. The segments of a stroke have the same.
struct Coat {
    Outline outline;
    unsigned sets = 0;    // a bit for each property that it paints
    bool erases = false;  // paints the background instead of `values`
    Material values{};
    Bedding bedding;

    // A hard mark cuts the cells that it crosses into pieces; see Mark::harden.
    bool is_hard = false;
    Outline exact;
    float opacity = 1;

    bool operator==(const Coat&) const = default;
};

struct Mark : Coat {
    std::vector<Spot> points;
    Rect bounds;  // outside which it covers nothing
    Role role = Role::part;

    explicit Mark(const Outline& form) : Coat{form} {}

    // Works out the rest, once it has its outline and its points.
    void fit_bounds();
    // Makes the present outline the exact one. If that is too thin for the points of a cell it is thickened, and
    // painted more faintly to match, unless it is a barrier.
    void harden(bool is_barrier);
    float coverage(int x, int z) const { return bounds.contains(x, z) ? outline.coverage(points.data(), x, z) : 0; }
    bool operator==(const Mark&) const = default;
};

// The size and shape of the cells.
struct Metric {
    float spacing = 1, aspect = 1;  // their width in metres, at the equator on a sphere; and their height over that
    float north = 0, per_row = 0;   // the latitude of the first row, and how it falls, in radians
    bool operator==(const Metric&) const = default;
};

// Among the bits for the properties that a coefficient depends on: it differs from row to row whatever they are.
constexpr unsigned by_row = bit(max_properties);

struct Painting {
    std::array<Background, max_properties> background;
    std::vector<Mark> marks;
    Metric metric;
    std::vector<Body> bodies;  // in three dimensions, in place of marks
    Band band;
    std::shared_ptr<const Mesh> mesh;  // under the bodies
    float mesh_step = 1;               // its nodes per cell

    // What a back end paints into this cell, or would with only the marks up to a role.
    Material at(int x, int z, Role last = Role::hidden_flaw) const;
    // The same at one spot of a cell, on its own side of any hard outline.
    Material at(int x, int z, Spot spot, Role last) const;
    Material background_at(int x, int z) const;
    // For pieces.hpp.
    auto marks_at(int x, int z, Role last) const {
        return [this, x, z, last](auto visit) {
            for (const Mark& mark : marks) {
                if (mark.role <= last && mark.bounds.contains(x, z)) visit(mark, mark.points.data());
            }
        };
    }
    // A bit for each property that may differ from cell to cell.
    unsigned varying() const;
    bool operator==(const Painting&) const = default;
};

// What must be painted again to turn `before` into `after`, within `model`.
Rect damage_between(const Painting& before, const Painting& after, const Rect& model);

}  // namespace wt
