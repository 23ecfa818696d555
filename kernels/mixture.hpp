// What a cell holds, in the terms that every 2D physics shares, and how the pieces of a cut cell add up to that.
//
// A cell may hold a body, something much softer, and nothing: steel, water and empty space; rock and air; water and a
// wall. No mean of two of those is a fair material, so each is kept apart, with the part of the cell that it covers.
// Materials within the body mix as fine layers do.
#pragma once

#include "kernels/pieces.hpp"
#include "kernels/sketch.hpp"

namespace wt {

struct Stiff {
    std::array<float, 2> density{};  // by the axis of the motion
    std::array<float, 2> modulus{};  // C11 and C33
    float coupling = 0, rigidity = 0;

    // Whether it lies off the straight line between its neighbours by enough to matter.
    WT_CELL bool bends(const Stiff& before, const Stiff& after) const {
        const auto is_off = [](float a, float own, float b) { return fabsf(a + b - 2 * own) > 2e-3F * own; };
        return is_off(before.density[Z], density[Z], after.density[Z]) ||
               is_off(before.modulus[Z], modulus[Z], after.modulus[Z]) ||
               is_off(before.rigidity, rigidity, after.rigidity);
    }
};

// These add up over the pieces, each times its share of the cell.
struct Soft {
    float share = 0, mass = 0, compliance = 0;

    WT_CELL float speed() const { return share > 0 ? share / sqrtf(mass * compliance) : 0; }
};

// What else the eighth order needs, where a wave may be only four cells long.
struct Fine {
    // The density of the halves before and after the middle along each axis, over that of the whole.
    std::array<std::array<float, 2>, 2> halves{{{1, 1}, {1, 1}}};
    float epsilon = 0, delta = 0;
};

struct Mixture {
    Cover body, matter;
    Stiff stiff;
    Soft soft;
    Fine fine;

    WT_CELL static Mixture of(const Stiff& material) { return {Cover::all(), Cover::all(), material}; }
    WT_CELL static Mixture of_fluid(float density, float modulus) {
        return of({{density, density}, {modulus, modulus}, modulus});
    }
    WT_CELL static Mixture of_soft(float density, float modulus) {
        return {{}, Cover::all(), {}, {1, density, 1 / modulus}};
    }

    // Whether both are all body, or both all soft.
    WT_CELL bool is_filled_like(const Mixture& other) const {
        return matter.is_whole() && other.matter.is_whole() && body.bits == other.body.bits &&
               (body.is_whole() || body.is_empty());
    }
    // Of such a cell.
    WT_CELL Stiff filling() const { return body.is_whole() ? stiff : of_fluid(soft.mass, 1 / soft.compliance).stiff; }
};

// Layers of fluid share a pressure. Across them they move together, and along them each slides by itself.
class FluidLaminate {
public:
    WT_CELL explicit FluidLaminate(Spot normal) : normal_(normal) {}

    WT_CELL void add(const Stiff& layer, float share) {
        mass_ += share * layer.density[X];
        buoyancy_ += share / layer.density[X];
        compliance_ += share / layer.modulus[X];
    }

    WT_CELL Stiff result() const {
        const auto density = [&](float across) { return blend(1 / buoyancy_, mass_, across * across); };
        const float modulus = 1 / compliance_;
        return {{density(normal_.x), density(normal_.z)}, {modulus, modulus}, modulus};
    }

private:
    Spot normal_;
    float mass_ = 0, buoyancy_ = 0, compliance_ = 0;
};

// Layers of solid share a traction, and the strain along them (Backus 1962). Of a slanted laminate's compliance, this
// keeps the part that the staggered grid can hold.
class SolidLaminate {
public:
    WT_CELL explicit SolidLaminate(Spot normal)
        : along_{normal.z * normal.z, normal.x * normal.x, normal.x * normal.z} {}

    WT_CELL void add(const Stiff& layer, float share) {
        const double c11 = layer.modulus[X], c33 = layer.modulus[Z];
        // With next to no rigidity the three are equal to within rounding, and the compliance would be infinite.
        const double c13 = lesser(static_cast<double>(layer.coupling), (1 - 1e-6) * sqrt(c11 * c33));
        const double determinant = greater(c11 * c33 - c13 * c13, 1e-9 * c11 * c33);
        const Triple plain{c33 / determinant, c11 / determinant, 1.0 / layer.rigidity};
        const double cross = -c13 / determinant;
        // The strain that a stress along the layer makes, and the part of that which lies along it.
        const Triple strain{plain[0] * along_[0] + cross * along_[1], cross * along_[0] + plain[1] * along_[1],
                            plain[2] * along_[2]};
        const double weight = share / (strain[0] * along_[0] + strain[1] * along_[1] + strain[2] * along_[2]);
        for (int i = 0; i < 3; ++i) {
            compliance_[i] += share * plain[i] - weight * strain[i] * strain[i];
            mean_strain_[i] += weight * strain[i];
        }
        cross_ += share * cross - weight * strain[0] * strain[1];
        stiffness_ += weight;
        mass_ += share * layer.density[X];
    }

    WT_CELL Stiff result() const {
        const auto of = [&](int i) { return compliance_[i] + mean_strain_[i] * mean_strain_[i] / stiffness_; };
        const double cross = cross_ + mean_strain_[0] * mean_strain_[1] / stiffness_;
        const double determinant = of(0) * of(1) - cross * cross;
        return {{mass_, mass_},
                {static_cast<float>(of(1) / determinant), static_cast<float>(of(0) / determinant)},
                static_cast<float>(-cross / determinant),
                static_cast<float>(1 / of(2))};
    }

private:
    using Triple = std::array<double, 3>;  // xx, zz and xz

    Triple along_, compliance_{}, mean_strain_{};
    double cross_ = 0, stiffness_ = 0;
    float mass_ = 0;
};

template <class Eq>
WT_CELL Mixture mixture_of(const Material& material) {
    return Eq::mixture([&](int property) { return material[property]; });
}

template <class Eq>
WT_CELL Mixture mixture_of(const Pieces& pieces) {
    Mixture mix{Cover::all(), Cover::all()};
    for (const Piece& piece : pieces) {
        if (!piece.is_paint && piece.opacity < 0.5F) continue;
        const Mixture own = mixture_of<Eq>(piece.material);
        mix.body = mix.body & (own.body | ~piece.cover);
        mix.matter = mix.matter & (own.matter | ~piece.cover);
    }
    const auto share_of_body = [&](const Piece& piece, const Mixture& own) {
        return (piece.cover & own.body & mix.body).share() * piece.opacity;
    };
    float filled = 0;
    for (const Piece& piece : pieces) filled += share_of_body(piece, mixture_of<Eq>(piece.material));

    typename Eq::Laminate laminate(pieces.normal());
    for (const Piece& piece : pieces) {
        const Mixture own = mixture_of<Eq>(piece.material);
        const float in_body = share_of_body(piece, own);
        if (in_body > 0) laminate.add(own.stiff, in_body / filled);
        // A film takes with it what shares its points.
        const float rest = (piece.cover & own.matter & mix.matter).share() * piece.opacity - in_body;
        if (rest <= 0) continue;
        mix.soft.share += rest;
        mix.soft.mass += rest * (own.body.is_empty() ? own.soft.mass : own.stiff.density[Z]);
        mix.soft.compliance += rest * (own.body.is_empty() ? own.soft.compliance : 1 / own.stiff.modulus[Z]);
    }
    if (filled > 0)
        mix.stiff = laminate.result();
    else
        mix.body = {};
    if constexpr (requires { Eq::refine(pieces, mix); }) Eq::refine(pieces, mix);
    return mix;
}

// What a cell of the medium holds, whether an outline cuts it or not.
template <class Eq, class Medium>
WT_CELL Mixture mixture_at(const Medium& here) {
    const Mixture* cut = here.cut();
    return cut != nullptr ? *cut : Eq::mixture(here);
}

// Eq::contents is the same, but knows what lies beyond an edge.
template <class Eq, class Medium>
WT_APART Cover cover_at(Medium here, Cover Mixture::*part) {
    return Eq::contents(here).*part;
}

// The Cover of the body, or of all matter, in the cells around one; for cut_cells.hpp.
template <class Eq, class Medium>
WT_CELL auto covers_around(const Medium& here, Cover Mixture::*part = &Mixture::body) {
    return [here, part](int dx, int dz) {
        const Medium cell = here.moved(X, dx).moved(Z, dz);
        if constexpr (requires { Eq::cuts; }) {
            const Sketch::Fill fill = part == &Mixture::body ? cell.sketch().body : cell.sketch().matter;
            if (fill != Sketch::part) return fill == Sketch::all ? Cover::all() : Cover{};
        }
        return cover_at<Eq>(cell, part);
    };
}

// Too much for a wide stencil to reach across.
WT_CELL bool are_far_apart(float a, float b) { return a > 3 * b || b > 3 * a; }

}  // namespace wt
