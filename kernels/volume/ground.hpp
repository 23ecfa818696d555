// The rock in a cell, worked out from a painting's background and bodies wherever it is needed.
#pragma once

#include <complex>
#include <numbers>

#include "kernels/solver.hpp"

namespace wt {

// Constant Q from one relaxation time in each cell, which takes eight values over 2 x 2 x 2 cells (Day 1998). A long
// wave meets the modulus M (1 - weight mean(1 / (1 + i omega tau))).
struct Relaxation {
    std::array<float, 8> times{};   // by the parities x + 2 z + 4 y
    float real = 0, imaginary = 0;  // of that mean, in the middle of the band
    float dispersion = 0;           // from the reference frequency to there, a modulus grows by exp(dispersion / Q)

    Relaxation() = default;
    explicit Relaxation(const Band& band) {
        using std::numbers::pi;
        constexpr std::array ranks{1, 6, 8, 3, 7, 4, 2, 5};  // neighbours get unlike times
        const double middle = std::sqrt(double{band.low} * band.high);
        std::complex<double> mean;
        for (std::size_t i = 0; i < ranks.size(); ++i) {
            const double time = std::pow(band.high / band.low, (ranks[i] - 0.5) / 8) / (2 * pi * band.high);
            times[i] = static_cast<float>(time);
            mean += 0.125 / std::complex(1.0, 2 * pi * middle * time);
        }
        real = static_cast<float>(mean.real());
        imaginary = static_cast<float>(-mean.imag());
        dispersion = static_cast<float>(2 / pi * std::log(middle / band.reference));
    }

    // These give exactly that Q, and the speed of a constant-Q solid, in the middle of the band. 0 is no loss.
    WT_CELL float weight(float q) const { return q > 0 ? 1 / (q * imaginary + real) : 0; }
    WT_CELL float unrelaxed(float modulus, float q) const {
        return q > 0 ? modulus * expf(dispersion / q) / (1 - weight(q) * real) : modulus;
    }
};

struct Ground {
    enum Property : int { vp, vs, density, qp, qs, property_count };
    // After them in a Material. A cell that holds one rock over another is stiffer along the boundary than across it:
    // its rigidity in level shear is greater by this share (Backus 1962).
    static constexpr int lamination = property_count;
    // And whether only one of the two Qs was given, so that the other follows from it and from the speeds.
    static constexpr int given_q = lamination + 1;
    static constexpr float both = 0, only_qs = 1, only_qp = 2;
    // Figures that a MediumStats holds beside those of the properties.
    enum Survey : int { side_speed = property_count, floor_speed };

    // The highest qp, over qs, at which a rock does not gain energy when it is squeezed.
    template <class Real>
    WT_CELL static Real most_q_ratio(Real p_speed, Real s_speed) {
        return Real{0.75} * p_speed * p_speed / (s_speed * s_speed);
    }
    WT_CELL static float most_q_ratio(const Material& rock) { return most_q_ratio(rock[vp], rock[vs]); }

    Material background{};
    const Body* bodies = nullptr;
    int body_count = 0;
    int nx = 0, ny = 0, nz = 0;
    Relaxation relaxation;
    const float* nodes = nullptr;
    Mesh::Layout mesh;
    float mesh_step = 1;

    // `copies` and `nodes` are the painting's bodies and mesh, where the processor can read them.
    static Ground of(const Painting& painting, const Body* copies, const float* nodes, int width, int breadth,
                     int depth) {
        Ground ground{{}, copies, static_cast<int>(painting.bodies.size()), width, breadth, depth};
        for (int i = 0; i <= given_q; ++i) ground.background[i] = painting.background[i].wash.value;
        if (painting.mesh)
            ground.nodes = nodes, ground.mesh = painting.mesh->layout, ground.mesh_step = painting.mesh_step;
        return ground;
    }

    // Beyond the model, its edge goes on. For `sunk`, see Body::coverage().
    WT_CELL Material at(int x, int y, int z, float sunk = 0) const {
        Material rock = as_given(x, y, z, sunk);
        if (rock[qs] == 0) return rock;
        // The limit is a little lower away from the reference frequency, and a mixture may lie just past it.
        float most = most_q_ratio(rock) * rock[qs];
        for (int i = 0; i < 4; ++i)
            most = 0.999F * most_q_ratio(rock) * rock[qs] *
                   expf(relaxation.dispersion * (1 / lesser(most, rock[qp]) - 1 / rock[qs]));
        rock[qp] = lesser(rock[qp], most);
        return rock;
    }

    // Whether the rock around the top face of a cell is that of the cell.
    WT_CELL bool is_even_at_top(int x, int y, int z) const {
        if (z <= 0 || z >= nz) return true;
        x = within(x, 0, nx - 1), y = within(y, 0, ny - 1);
        bool is_even = nodes == nullptr;
        for (int i = 0; i < body_count && is_even; ++i)
            is_even = bodies[i].coverage(x, y, z) == bodies[i].coverage(x, y, z, -0.5F);
        return is_even;
    }

    WT_CELL static bool gains_energy(const Material& rock) { return rock[qp] > 1.01F * most_q_ratio(rock) * rock[qs]; }

    WT_CELL Material as_given(int x, int y, int z, float sunk = 0) const {
        x = within(x, 0, nx - 1), y = within(y, 0, ny - 1), z = within(z, 0, nz - 1);
        const Material bare = with_both_qs(background_at(x, y, z));
        Material rock = bare;
        for (int i = 0; i < body_count; ++i) {
            const Body& body = bodies[i];
            const float share = body.coverage(x, y, z, sunk);
            if (share <= 0) continue;
            Material paint = rock;
            for (int p = 0; p <= given_q; ++p) {
                if ((body.sets & bit(p)) != 0) paint[p] = body.erases ? bare[p] : body.values[p];
            }
            if ((body.sets & bit(vs)) != 0) paint[lamination] = 0;
            paint = with_both_qs(paint);
            rock = share >= 1 ? paint : mixed(rock, paint, share, body.levelness(x, y, z));
        }
        return rock;
    }

    WT_CELL MediumStats count(int x, int y, int z) const {
        const Material rock = at(x, y, z);
        MediumStats cell;
        for (int i = 0; i < property_count; ++i) cell.low[i] = cell.high[i] = rock[i];
        cell.slowest = rock[vs];
        cell.fastest = sqrtf(relaxation.unrelaxed(rock[vp] * rock[vp], rock[qp]));
        // The bulk modulus must be positive at once, and after it has relaxed.
        const float shear = 4.0F / 3 * relaxation.unrelaxed(rock[vs] * rock[vs], rock[qs]),
                    whole = cell.fastest * cell.fastest;
        cell.limiting_speed =
            7.0F / 6 * sqrtf(3 * (whole + 3 * shear * (1 - 0.75F * shear / whole) * rock[lamination]));
        if (shear >= whole || 4 * rock[vs] * rock[vs] >= 3 * rock[vp] * rock[vp] ||
            (rock[given_q] == both && rock[qs] > 0 && gains_energy(as_given(x, y, z)))) {
            cell.flagged = 1;
            cell.first_flagged = (static_cast<std::int64_t>(y) * nz + z) * nx + x;
        }

        if (x == 0 || x == nx - 1 || y == 0 || y == ny - 1) cell.low[side_speed] = cell.high[side_speed] = rock[vs];
        if (z == nz - 1) cell.low[floor_speed] = cell.high[floor_speed] = rock[vs];
        return cell;
    }

private:
    // Twice as high for P as for S, where the speeds allow that.
    WT_CELL static Material with_both_qs(Material rock) {
        if (rock[given_q] == only_qs) rock[qp] = rock[qs] * lesser(2.0F, most_q_ratio(rock));
        if (rock[given_q] == only_qp) rock[qs] = rock[qp] / lesser(2.0F, most_q_ratio(rock));
        return rock;
    }

    WT_CELL Material background_at(int x, int y, int z) const {
        Material rock = background;
        if (nodes == nullptr) return rock;
        const auto node = [&](int cell, int count) -> std::ptrdiff_t {
            return lesser(static_cast<int>((static_cast<float>(cell) + 0.5F) * mesh_step), count - 1);
        };
        const float* own =
            nodes + ((node(z, mesh.nz) * mesh.ny + node(y, mesh.ny)) * mesh.nx + node(x, mesh.nx)) * mesh.properties;
        for (int p = 0; p < property_count; ++p) rock[p] = p < mesh.properties ? own[p] : rock[p];
        if (mesh.properties > qs) rock[given_q] = both;
        return rock;
    }

    // As fine layers mix: by mass, by compliance and by loss.
    WT_CELL static Material mixed(const Material& a, const Material& b, float share, float levelness) {
        Material mix{};
        mix[density] = blend(a[density], b[density], share);
        for (int p = vp; p <= vs; ++p) {
            const float compliance = blend(1 / (a[density] * a[p] * a[p]), 1 / (b[density] * b[p] * b[p]), share);
            mix[p] = 1 / sqrtf(mix[density] * compliance);
        }
        const auto level_rigidity = [](const Material& rock) {
            return rock[density] * rock[vs] * rock[vs] * (1 + rock[lamination]);
        };
        const float laminated = blend(level_rigidity(a), level_rigidity(b), share) / level_rigidity(mix) - 1;
        mix[lamination] = greater(0.0F, blend(lesser(a[lamination], b[lamination]), laminated, levelness));
        for (int p = qp; p <= qs; ++p) {
            const float loss = blend(a[p] > 0 ? 1 / a[p] : 0, b[p] > 0 ? 1 / b[p] : 0, share);
            mix[p] = loss > 1e-9F ? 1 / loss : 0;
        }
        mix[qp] = lesser(mix[qp], most_q_ratio(mix) * mix[qs]);
        mix[given_q] = (share < 0.5F ? a : b)[given_q];
        return mix;
    }
};

}  // namespace wt
