// Acoustic waves in a medium with a vertical axis of symmetry (VTI), eighth order in space on a staggered grid:
//     rho u_t = -p_x + tau_z        p_t + K p = -rho v^2 (a u_x + b w_z) + s
//     rho w_t = -q_z + tau_x        q_t + K q = -rho v^2 (b u_x +   w_z) + s / b        tau_t = rho v^2 r (u_z + w_x)
// with a = 1 + 2 epsilon. Where delta is at most epsilon, b = sqrt(1 + 2 delta) and r = 0. A larger b would grow
// without bound, so above that b stays at sqrt(a), and r is the least rigidity that gives the P wave Thomsen's delta.
// Where the axis is tilted, see acoustic/tilted_form.hpp.
#pragma once

#include "kernels/equations/acoustic/cut_fluid.hpp"
#include "kernels/equations/acoustic/false_waves.hpp"
#include "kernels/equations/acoustic/form.hpp"
#include "kernels/equations/acoustic/source_discs.hpp"
#include "kernels/equations/acoustic/tilted_form.hpp"
#include "kernels/sharpening.hpp"
#include "kernels/soft_matter.hpp"
#include "kernels/solver.hpp"

namespace wt {

struct Acoustic : AcousticForm<Anisotropy::shearing> {
    // `disc` says how false waves are removed: see false_waves.hpp.
    enum Property : int { vp, density, epsilon, delta, damping, disc, tilt, property_count };
    static constexpr int anellipticity = property_count;  // epsilon - delta, beside the properties in a MediumStats
    // Rock with no rigidity anywhere needs no tau, and isotropic rock has only one pressure.
    struct Shearless : AcousticForm<Anisotropy::plain> {
        using Lean = AcousticForm<Anisotropy::none>;
        static bool is_lean(const MediumStats& stats) {
            return stats.low[epsilon] == 0 && stats.high[epsilon] == 0 && stats.low[delta] == 0 &&
                   stats.high[delta] == 0;
        }
    };
    using Lean = Shearless;
    using Tilted = TiltedAcoustic;
    using Laminate = FluidLaminate;
    using Coefficients = std::array<float, coefficient_count>;
    template <class Device>
    using Filter = SourceDiscs<Acoustic, Device>;

    static constexpr float heaviest_gas = 25;  // kg/m³
    static constexpr bool has_sponge = true;
    static constexpr int shear_fade = 7, usual_absorber = 20;  // cells

    static bool is_lean(const MediumStats& stats) { return stats.low[anellipticity] >= 0; }

    static constexpr unsigned depends_on(int coefficient) {
        constexpr unsigned anisotropy = bit(epsilon) | bit(delta);
        switch (coefficient) {
            case modulus: return bit(vp) | bit(density);
            case a: return bit(epsilon);
            case b: return anisotropy;
            case loss: return bit(damping);
            case cuts: return bit(density) | anisotropy;
            case viscosity:
            case smoothing:
            case rigidity: return by_row;
            default: return bit(density);
        }
    }

    template <class Medium>
    WT_CELL static bool is_masked(const Medium& /*here*/) {
        return false;
    }

    template <class Medium>
    WT_CELL static Mixture mixture(const Medium& here) {
        const float rho = here(density), bulk = rho * here(vp) * here(vp);
        return rho < heaviest_gas ? Mixture::of_soft(rho, bulk) : Mixture::of_fluid(rho, bulk);
    }
    template <class Medium>
    WT_CELL static Mixture contents(const Medium& here) {
        return mixture_at<Acoustic>(here);
    }
    WT_CELL static void refine(const Pieces& pieces, Mixture& mix) { refine_fluid<Acoustic>(pieces, mix); }

    template <class Medium>
    WT_CELL static bool is_parted(const Medium& here, Axis axis) {
        const Medium next = here.moved(axis, 1);
        if (here.varies(density) && meets_gas(here, axis)) return true;
        const bool has_shear = shear_of(here) > 0;
        return has_shear != (shear_of(next) > 0) || (has_shear && here.beyond() != next.beyond());
    }

    // a
    template <class Medium>
    WT_CELL static float stretch_of(const Medium& here) {
        const Mixture* cut = here.cut();
        return 1 + 2 * (cut != nullptr ? cut->fine.epsilon : here(epsilon));
    }

    // b
    template <class Medium>
    WT_CELL static float coupling_of(const Medium& here) {
        const Mixture* cut = here.cut();
        const float across = stretch_of(here);
        const float root = sqrtf(lesser(1 + 2 * (cut != nullptr ? cut->fine.delta : here(delta)), across));
        // Rounded up past sqrt(a) by one bit, an elliptical medium would overflow within 300,000 steps.
        return fmaf(root, root, -across) > 0 ? root * (1 - 0x1p-23F) : root;
    }

    template <class Medium>
    WT_CELL static Coefficients coefficients(const Medium& here, Steps steps) {
        const float ratio = steps.time / steps.space;
        const int bits = here.is_plain() ? 0 : cuts_around(here);
        const bool is_filtered = bits == 0 && here(disc) > 0;
        const bool is_fading = !here.is_inside() && is_tilted<Acoustic>(here);
        return {1 / face_mass(here, X) * ratio * (is_fading ? matching(here, X) : 1),
                1 / face_mass(here, Z) * ratio * (is_fading ? matching(here, Z) : 1),
                modulus_of(here) * ratio,
                loss_per_step(here(damping), steps.time),
                static_cast<float>(bits),
                stretch_of(here),
                coupling_of(here),
                is_filtered ? false_wave_viscosity<Acoustic>(here, ratio) : 0,
                is_filtered ? stripe_smoothing<Acoustic>(here, ratio) : 0,
                shear_of(here) > 0 ? rigidity_at(here) * ratio : 0};
    }

    template <class Medium, class Site>
    WT_CELL static std::array<float, 3> tilt_coefficients(const Medium& here, Site /*at*/) {
        const float angle = is_tilted<Acoustic>(here) ? here(tilt) * radians_per_degree : 0, sine = sinf(angle);
        return {sine * sine, sine * cosf(angle) * fade_at(here), is_bonded(here) ? 1.0F : 0.0F};
    }

    template <class Medium>
    WT_CELL static float modulus_of(const Medium& here) {
        return cell_of(here).modulus / Sharp::of_compliance(here);
    }

    // Of the face after a cell.
    template <class Medium>
    WT_CELL static float face_mass(const Medium& here, Axis axis) {
        const Medium next = here.moved(axis, 1);
        return 0.5F * (cell_of(here).mass[axis] * half_of(here, axis, 1) * Sharp::of_half_mass(here, axis) +
                       cell_of(next).mass[axis] * half_of(next, axis, 0) * Sharp::of_half_mass(next, axis));
    }

    // r
    template <class Medium>
    WT_CELL static float shear_of(const Medium& here) {
        const float excess = here(delta) - here(epsilon);
        return excess > 1e-6F ? excess / (sqrtf(1 + 2 * here(epsilon)) + 1 + here(delta)) : 0;
    }

    template <class Medium>
    WT_CELL static void count(const Medium& here, MediumStats& cell) {
        const float across = stretch_of(here), shear = shear_of(here), speed = greater(here(vp), speed_of(here.cut()));
        cell.slowest = here(vp) * sqrtf(lesser(across, 1.0F));
        cell.fastest = speed * sqrtf(greater(across, 1.0F) + shear);
        cell.low[anellipticity] = cell.high[anellipticity] =
            shear > 0 ? -shear : greater(here(epsilon) - here(delta), 0.0F);

        // The larger eigenvalue of the stiffness, weighted by the buoyancy that the stencil reaches along each axis.
        // A tilt leaves the eigenvalues as they are, but mixes the axes.
        float light_x = lightness(here, X), light_z = lightness(here, Z);
        if (is_tilted<Acoustic>(here)) light_x = light_z = greater(light_x, light_z);
        const float coupling = coupling_of(here);
        const float sum = across * light_x + light_z, difference = across * light_x - light_z;
        const float eigenvalue =
            0.5F * (sum + sqrtf(difference * difference + 4 * coupling * coupling * light_x * light_z));
        cell.limiting_speed = stencil_gain(reach) * speed * sqrtf(eigenvalue + shear * (light_x + light_z));
    }

    template <class Medium>
    WT_CELL static EdgeSurvey survey(const Medium& here, Axis /*outward*/, int /*ahead*/, float /*fastest*/) {
        return {.clearance = shear_of(here) > 0 || is_tilted<Acoustic>(here) ? fade_length(here) : 0};
    }

    // Carries a cell over into a new medium. The stress p - b q holds energy in proportion to 1 / (a - b^2): left as it
    // is when that gap closes, it would stay on the screen as a frozen copy of the wave. So would tau.
    template <class Site, class Medium>
    WT_CELL static void carry(Site at, const Medium& /*here*/, const Coefficients& next, float step_ratio) {
        const float old_a = at.coefficient(a), old_b = at.coefficient(b);
        if (old_a == 1 && old_b == 1) at[q] = at[p];  // which the leanest form takes for granted
        if (next[viscosity] == 0) at[torque] = 0;
        // No more energy where air takes the place of rock, or rock that of air.
        const auto keep_energy = [&](int field, int coefficient, float least_fall) {
            const float before = step_ratio * at.coefficient(coefficient);
            if (least_fall * next[coefficient] < before) at[field] *= sqrtf(next[coefficient] / before);
        };
        keep_energy(tau, rigidity, 1);
        const float least_fall = next[cuts] + at.coefficient(cuts) > 0 ? 1 : 30;
        for (int axis = 0; axis < 2; ++axis) {
            keep_energy(p + axis, modulus, least_fall);
            keep_energy(u + axis, buoyancy_x + axis, least_fall);
        }
        if (old_a == next[a] && old_b == next[b]) return;
        const float old_gap = old_a - old_b * old_b, gap = greater(next[a] - next[b] * next[b], 0.0F);
        const float kept = gap >= old_gap ? 1 : sqrtf(gap / old_gap);
        at[p] = next[b] * at[q] + kept * (at[p] - old_b * at[q]);
    }

    WT_CELL static float half_scale(float /*step_ratio*/) { return 1; }

private:
    using Sharp = Sharpening<Acoustic>;

    struct Cell {
        std::array<float, 2> mass;
        float modulus;
    };

    template <class Medium>
    WT_CELL static Cell cell_of(const Medium& here) {
        if (here.cut() == nullptr && here(density) >= heaviest_gas)
            return {{here(density), here(density)}, here(density) * here(vp) * here(vp)};
        const Mixture own = contents(here);
        const SoftCell gas = soft_cell<Acoustic>(here);
        const float share = gas.has_body ? own.body.share() : 0;
        return {{share * own.stiff.density[X] + gas.mass, share * own.stiff.density[Z] + gas.mass},
                share * own.stiff.modulus[Z] + gas.modulus};
    }

    template <class Medium>
    WT_CELL static float half_of(const Medium& here, Axis axis, int which) {
        const Mixture* cut = here.cut();
        if (cut == nullptr) return 1;
        const bool is_mirrored = here.beyond(axis) != Edge::absorbing;
        return cut->fine.halves[axis][is_mirrored ? 1 - which : which];
    }

    WT_CELL static float speed_of(const Mixture* cut) {
        if (cut == nullptr) return 0;
        const float gas = cut->soft.speed();
        if (cut->body.is_empty()) return gas;
        return greater(gas, sqrtf(cut->stiff.modulus[Z] / lesser(cut->stiff.density[X], cut->stiff.density[Z])));
    }

    // Unless a cell and the next are both all gas, or both free of it.
    template <class Medium>
    WT_CELL static bool meets_gas(const Medium& here, Axis axis) {
        const Cover own = contents(here).body, next = contents(here.moved(axis, 1)).body;
        return own.bits != next.bits || !(own.is_whole() || own.is_empty());
    }

    // Of the corner after a cell. It has none beside a gas or on a mirror.
    template <class Medium>
    WT_APART static float rigidity_around(const Medium& here) {
        float compliance = 0;
        for (int i = 0; i < 4; ++i) {
            const Medium cell = here.moved(X, i % 2).moved(Z, i / 2);
            const Mixture own = contents(cell);
            const bool is_past_mirror = cell.beyond(X) != here.beyond(X) || cell.beyond(Z) != here.beyond(Z);
            if (shear_of(cell) == 0 || !own.body.is_whole() || is_past_mirror) return 0;
            compliance += 1 / (shear_of(cell) * own.stiff.modulus[Z]);
        }
        return 4 / compliance;
    }

    // Tilted rock takes most of whatever an absorber has beyond the usual.
    template <class Medium>
    WT_CELL static int fade_length(const Medium& here) {
        return shear_fade + (is_tilted<Acoustic>(here) ? greater(here.absorber() - usual_absorber, 0) * 3 / 4 : 0);
    }

    // Shear fades before an absorber, which would amplify the shear waves of rigid rock and the false ones of tilted
    // rock.
    template <class Medium>
    WT_CELL static float fade_at(const Medium& here) {
        const float depth =
            lesser(static_cast<float>(here.cells_outside()) / static_cast<float>(fade_length(here) - 1), 1.0F);
        return 1 - depth * depth * (3 - 2 * depth);
    }

    template <class Medium>
    WT_CELL static float rigidity_at(const Medium& here) {
        return here.beyond() == Edge::absorbing ? fade_at(here) * rigidity_around(here) : 0;
    }

    // That fade would echo a wave that grazes the edge of tilted rock. This factor on a buoyancy keeps the impedance at
    // every angle, to second order in C15 / C11 along x and in C35 / C33 along z.
    template <class Medium>
    WT_APART static float matching(const Medium& here, Axis axis) {
        const float sine = sinf(here(tilt) * radians_per_degree), stretch = stretch_of(here),
                    coupling = coupling_of(here);
        const float along = axis == X ? sine * sine : 1 - sine * sine, across = 1 - along;
        const float first = stretch * across + coupling * along, second = coupling * across + along;
        const float skew = (first - second) / (first * across + second * along);
        const float lost = along * across * skew * skew * (1 - fade_at(here) * fade_at(here));
        return greater(1 + (here.inside(axis) ? 0 : lost) - (here.inside(other_than(axis)) ? 0 : 3 * lost), 0.5F);
    }

    // Whether the corner after a cell carries the shear of tilted rock. Its sums do not stop at a surface, so they must
    // meet no gas, no mirror and nothing much lighter.
    template <class Medium>
    WT_APART static bool is_bonded(const Medium& here) {
        float lightest = INFINITY, heaviest = 0;
        for (int i = 0; i < 16; ++i) {
            const Medium cell = here.moved(X, i % 4 - 1).moved(Z, i / 4 - 1);
            if (cell.beyond() != Edge::absorbing || cell.sketch().body != Sketch::all) return false;
            lightest = lesser(lightest, cell(density));
            heaviest = greater(heaviest, cell(density));
        }
        return !are_far_apart(lightest, heaviest);
    }

    template <class Medium>
    WT_APART static int cuts_around(const Medium& here) {
        int bits = 0;
        for (int i = 0; i < 2; ++i) {
            const auto axis = static_cast<Axis>(i);
            // Only a cell that is parted from the next can meet a gas there.
            const auto at_gas = [&](const Medium& cell) {
                return cell.sketch().is_parted(axis) && meets_gas(cell, axis);
            };
            const auto between_faces = [&](int k) {
                return at_gas(here.moved(axis, k - 1)) || at_gas(here.moved(axis, k));
            };
            std::array<bool, 4> shears{};  // from two corners back
            for (int k = 0; k < 4; ++k)
                shears[k] = shear_of(here.moved(axis, k - 2)) > 0 && rigidity_around(here.moved(axis, k - 2)) > 0;
            const auto between_corners = [&](int k) { return shears[k + 1] != shears[k + 2]; };
            bits |= Slope::cuts(between_faces) << first_cut(axis) | ShearSlope::cuts(between_corners)
                                                                        << first_shear_cut(axis);
        }
        return bits;
    }

    // Density times the mean buoyancy under the stencil: 1 in a uniform medium. The stencil stops at a gas.
    template <class Medium>
    WT_CELL static float lightness(const Medium& here, Axis axis) {
        if (!here.varies(density)) return 1;
        const auto mass_of = [&](const Medium& cell, const Mixture* cut) {
            if (cut == nullptr) return cell(density);
            return cut->body.is_empty() ? cut->soft.mass : cut->stiff.density[axis];
        };
        const float own = mass_of(here, here.cut());
        float sum = 0, before = 0;  // the mass of the half cell before a face
        for (int k = -reach; k <= reach; ++k) {
            const Medium cell = here.moved(axis, k);
            const Mixture* cut = cell.cut();
            const float other = mass_of(cell, cut), mass = (other < heaviest_gas) == (own < heaviest_gas) ? other : own;
            const std::array halves =
                cut != nullptr ? std::array{half_of(cell, axis, 0), half_of(cell, axis, 1)} : std::array{1.0F, 1.0F};
            if (k > -reach) sum += fabsf(stencil_weight(reach, k > 0 ? k - 1 : -k)) / (before + mass * halves[0]);
            before = mass * halves[1];
        }
        return own * sum / stencil_gain(reach);
    }
};

}  // namespace wt
