// What a set of equations must provide, what it may provide, and what it is given to work with.
//
// Equations are a struct of constants and static functions. They never index an array: they are handed a site, which
// each schedule implements in its own way, as a place in memory or as registers. So their functions are templates on
// the site, and WT_CELL, to run on either processor. tests/toy/equations.hpp is the least that will do.
#pragma once

#include <array>
#include <concepts>

#include "kernels/mixture.hpp"
#include "kernels/pml.hpp"
#include "kernels/solver.hpp"

namespace wt {

constexpr int max_coefficients = 15;

// How many rows of a field the other phase reads, on either side of its own.
struct RowsRead {
    int above = 0, below = 0;
};

// Those of a difference that lies half a cell further down than the field, and half a cell further up.
constexpr RowsRead rows_ahead(int reach) { return {reach - 1, reach}; }
constexpr RowsRead rows_behind(int reach) { return {reach, reach - 1}; }

// One cell of the wavefield in two dimensions. Outside half() and whole() it may offer more: see MemorySite.
template <class Site>
concept CellSite = requires(const Site at, int index, Axis axis, int cells) {
    { at[index] } -> std::same_as<float&>;                          // a field, to read or write
    { at.near(index, axis, cells) } -> std::convertible_to<float>;  // a field, so many cells along an axis
    { at.coefficient(index) } -> std::same_as<float>;               // as coefficients() gave it for this cell
    // For stretched() and sponged() in pml.hpp. `pml` has a bit for each axis along which the cell lies in the PML.
    { Site::pml } -> std::convertible_to<unsigned>;
    { Site::may_be_cut } -> std::convertible_to<bool>;  // false promises that the coefficient `cuts` is 0
    { at.memory(index) } -> std::same_as<float&>;
    { at.profile(axis, index) } -> std::same_as<float>;
};

// One cell of the painted medium, which continues beyond the model. MediumSite also says where the cell lies.
template <class Medium>
concept CellMedium = requires(const Medium here, int property, Axis axis, int cells) {
    { here(property) } -> std::same_as<float>;
    { here.moved(axis, cells) } -> std::same_as<Medium>;
};

// What a schedule needs to take a step.
template <class Eq, class Site>
concept Steppable = CellSite<Site> && requires(Site at, int field, int memory) {
    requires Eq::field_count >= 1;
    requires Eq::coefficient_count >= 1 && Eq::coefficient_count <= max_coefficients;
    // The PML's memories, in sets of four: see memory_of().
    requires Eq::memory_count >= 1 && Eq::memory_count % 4 == 0;
    // The first so many fields are the wave, whose size the maps show. Two are the components of a velocity.
    requires Eq::components == 1 || Eq::components == 2;
    // How many cells away a phase reads.
    requires Eq::reach >= 1 && Eq::reach <= 4;
    { Eq::rows_read(field) } -> std::same_as<RowsRead>;
    // The phase that writes a field, and the one that uses a memory.
    { Eq::phase_of(field) } -> std::same_as<Phase>;
    { Eq::phase_of_memory(memory) } -> std::same_as<Phase>;
    // The two phases of a step, in this order. Neither may read a neighbour of a field that it writes.
    Eq::half(at);
    Eq::whole(at);
};

// How the painted medium becomes coefficients, before a run and during one.
template <class Eq, class Site, class Medium>
concept Paintable = CellMedium<Medium> &&
    requires(Site at, const Medium here, Steps steps, MediumStats cell, int coefficient, float step_ratio) {
    requires Eq::property_count >= 1 && Eq::property_count <= max_properties;
    // What makes a free or rigid edge. Mirrors also need is_read_along(field, axis) and stagger_of(field).
    { Eq::closure } -> std::convertible_to<Closure>;
    { Eq::coefficients(here, steps) } -> std::same_as<std::array<float, Eq::coefficient_count>>;
    // A bit for each property that a coefficient reads. Where all of those are uniform, it needs no array.
    { Eq::depends_on(coefficient) } -> std::same_as<unsigned>;
    // Fills in the cell's speeds, from which the time step and the PML follow, and flags a material that is unfit.
    Eq::count(here, cell);
    // True where there is no wave, as in a wall.
    { Eq::is_masked(here) } -> std::same_as<bool>;
    // Carries a cell's fields over to the next coefficients. The site still has the old ones.
    Eq::carry(at, here, Eq::coefficients(here, steps), step_ratio);
    // What the half-step fields are multiplied by when the time step is multiplied by `step_ratio`.
    { Eq::half_scale(step_ratio) } -> std::same_as<float>;
};

// The optional capabilities. Each is claimed by one name, so that a slip in the rest of it is an error.

// `Lean` has only the first fields and coefficients, and is stepped instead, faster, in a medium that is_lean().
// Any form may have `transient`, with a bit for each field that a step does not take from the one before, and `tapped`,
// if sources and receivers touch more of the first fields than `components`. Those must be of the whole step.
template <class Eq>
concept has_lean_form = requires {
    typename Eq::Lean;
};
template <class Eq, class Site>
concept LeanCapability = Steppable<typename Eq::Lean, Site> && requires(const MediumStats stats) {
    { Eq::is_lean(stats) } -> std::same_as<bool>;
};

// `Tilted` is stepped instead where any anisotropic cell has a `tilt`. It has further fields, which are transient, and
// further coefficients; no other medium has memory for them. It lists its `phases` in order, and takes each in step().
// Its sites also have nearby(field, dx, dz), which sees no mirror.
template <class Eq>
concept has_tilted_form = requires {
    typename Eq::Tilted;
};
template <class Form>
concept is_tilted_form = requires {
    Form::phases;
};
template <class Eq, class Site, class Medium>
concept TiltCapability = is_tilted_form<typename Eq::Tilted> && requires(Site at, const Medium here) {
    requires Eq::Tilted::coefficient_count <= max_coefficients;
    Eq::Tilted::template step<Phase::half>(at);
    // The site already has the other coefficients.
    {
        Eq::tilt_coefficients(here, at)
        } -> std::same_as<std::array<float, Eq::Tilted::coefficient_count - Eq::coefficient_count>>;
};

// A cell that a hard outline crosses is kept as a Mixture, whose body is mixed by `Laminate`. Otherwise it is a blend.
// A set may also have `refine(pieces, Mixture&)`, for what that leaves out.
template <class Eq>
concept has_cut_cells = requires {
    typename Eq::Laminate;
};
template <class Eq, class Medium>
concept CutCellCapability = requires(const Medium here) {
    // Of a single material, and of a cell that may be cut or lie beyond an edge.
    { Eq::mixture(here) } -> std::same_as<Mixture>;
    { Eq::contents(here) } -> std::same_as<Mixture>;
};

// The stencil stops at surfaces. The coefficient `cuts` holds its cut links (stencil.hpp), and is 0 in most cells.
// Where all the coefficients before it are 0 as well, a step changes nothing.
template <class Eq>
concept has_cut_links = Eq::reach >= 2 && requires {
    Eq::cuts;
};
template <class Eq, class Medium>
concept CutLinkCapability = requires(const Medium here, Axis axis) {
    // Whether a surface or a strong contrast lies between a cell and the next. The medium's sketch() and is_plain()
    // follow from it.
    { Eq::is_parted(here, axis) } -> std::same_as<bool>;
};

// Waves start from an Uplift. Such equations are stepped only where the wave has come, and keep two maps of their own.
template <class Eq>
concept takes_uplift = requires {
    Eq::is_lifted;
};
template <class Eq, class Site>
concept UpliftCapability = requires(Site at, float height, MapRule rule, float time) {
    Eq::add_uplift(at, height, height, height);  // of this cell, and of the next ones along x and z
    Eq::gather(at, rule, time);                  // updates at.map(0) and at.map(1) after a step
};

// `Filter<Device>` tidies the fields after every period() steps, in a medium for which it is_needed().
template <class Eq, class Device>
concept has_filter = requires {
    typename Eq::template Filter<Device>;
};

// A PML alone would amplify some of their waves. A survey of each edge says what else it needs, such as sponged().
template <class Eq>
concept needs_sponge = requires {
    Eq::has_sponge;
};
template <class Eq, class Medium>
concept SpongeCapability = requires(const Medium here, Axis outward, int cells_ahead, float fastest) {
    { Eq::survey(here, outward, cells_ahead, fastest) } -> std::same_as<EdgeSurvey>;
};

// The enum `Derived` lists pictures that are worked out from the fields, such as a curl.
template <class Eq>
concept has_derived_views = requires {
    typename Eq::Derived;
};
template <class Eq, class Site, class Medium>
concept DerivedCapability = requires(int which, Site at, const Medium here) {
    { Eq::derived(which, at, here) } -> std::same_as<float>;
};

// Beside a surface a field may hold `overstatement(field, medium)` times its true value, which pictures take out again.
template <class Eq, class Medium>
concept overstates_fields = requires(int field, const Medium here) {
    { Eq::overstatement(field, here) } -> std::same_as<float>;
};

// All that GridSolver needs of a staggered scheme in two dimensions.
// clang-format off
template <class Eq, class Site, class Medium>
concept GridEquations = Steppable<Eq, Site> && Paintable<Eq, Site, Medium> &&
                        (!has_cut_cells<Eq> || CutCellCapability<Eq, Medium>) &&
                        (!has_cut_links<Eq> || CutLinkCapability<Eq, Medium>) &&
                        (!has_lean_form<Eq> || LeanCapability<Eq, Site>) &&
                        (!has_tilted_form<Eq> || TiltCapability<Eq, Site, Medium>) &&
                        (!takes_uplift<Eq> || UpliftCapability<Eq, Site>) &&
                        (!needs_sponge<Eq> || SpongeCapability<Eq, Medium>) &&
                        (!has_derived_views<Eq> || DerivedCapability<Eq, Site, Medium>);
// clang-format on

// In three dimensions a site is a short run of cells along x, and a Real holds a value for each of them.
template <class Site>
concept RunSite = requires(const Site at, typename Site::Real value, int index, Axis axis, Stagger where,
                           unsigned axes) {
    at[index];                          // a field
    at.set(index, value);               // the only way to write one
    at.derivative(index, axis, where);  // of a field
    at.courant();                       // what takes a derivative to its change in a step
    at.medium(index, axes);             // a plane of the medium, one cell back along each of these axes
    Site::all(1.0F);
    Site::mad(value, value, value);
    Site::reciprocal(value);
    // The memories of attenuation.
    at.relaxation(index);
    at.set_relaxation(index, value);
    at.relaxation_rate();
    // The absorber.
    at.in_pml(axis);
    at.stretched(value, axis, where, index);
    at.sponged(value, axes);
};

// What a sweep needs of equations in three dimensions. They have no optional parts. VolumeSolver also paints and draws
// rock, so unlike GridSolver it is written for one set of them.
template <class Eq, class Site>
concept VolumeEquations = RunSite<Site> && requires(const Site at, int field, Phase phase, int component) {
    requires Eq::field_count >= 1;
    // The planes of the medium. Without loss only the first ones are kept, and there are no relaxations.
    requires Eq::lossless_medium_count <= Eq::medium_count;
    requires Eq::relaxation_count >= 0;
    // The PML's memories for each axis, and the one that a component uses in a phase.
    requires Eq::memory_count >= 1;
    { Eq::memory_of(phase, component) } -> std::same_as<int>;
    { Eq::phase_of(field) } -> std::same_as<Phase>;
    // The fields that neighbouring processes swap after a phase.
    { Eq::read_northward(phase) } -> std::same_as<std::array<int, 3>>;
    // The half step, with loss and without, and the whole one.
    Eq::template half<true>(at);
    Eq::template half<false>(at);
    Eq::whole(at);
};

}  // namespace wt
