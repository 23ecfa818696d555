// What the waves of a physics travel through: how it is painted, and what it does to them.
#pragma once

#include "engine/model/model.hpp"
#include "engine/model/neighbourhood.hpp"

namespace wt {

// The material that sets a scene's scales.
struct Reference {
    double speed = 1, density = 1;
};

// Something to paint with.
struct Swatch {
    const char *name, *help;
    std::vector<std::pair<const ParamInfo*, Value>> values;
};

// A key whose value reaches the painting, or check(), must have the effect `medium`.
class Medium {
public:
    virtual ~Medium() = default;

    virtual void paint_shape(const Record& shape, const Scene& scene, const Grid& grid, Painting& painting) const;
    // Adds what the background and the shapes do not say.
    virtual void finish_painting(const Scene& /*scene*/, const Grid& /*grid*/, Painting& /*painting*/) const {}
    // Throws an InputError if a painted medium cannot be run. One that may do so has the trait `may_refuse_medium`.
    virtual void check(const Model& /*model*/, const MediumStats& /*stats*/) const {}
    // With the absorbers that a run needs which starts from this medium.
    virtual Lattice lattice_for(const Model& model) const { return model.grid().lattice; }
    // What the user should know about a painted medium.
    virtual Texts review(const Model& /*model*/, const MediumStats& /*stats*/) const { return {}; }

    // The background; at its slowest, if it comes from a file.
    virtual Reference reference(const Scene& scene) const;
    // Of the slowest wave in the background, or in anything that is painted over it.
    virtual double slowest_speed(const Scene& scene) const;
    // The same for one shape, flaw or colour; infinite if it gives no speed.
    virtual double slowest_given(const Scene& scene, const Record& record) const;
    // For the sources and receivers of a scalar wave. By default there are no surfaces.
    virtual Neighbourhood neighbourhood(const Model& /*model*/, Point /*place*/, int /*radius*/,
                                        double /*slack*/) const {
        return {};
    }
    virtual bool is_masked(const Material& /*material*/) const { return false; }

    // K in s' + K s = w, where s is what a source adds to the field each second and w is its wavelet.
    virtual double source_damping(const Material& /*material*/) const { return 0; }
    // What the background's losses do to a wave, in a sentence or two; empty if it has none.
    virtual std::string describe_loss(const Scene& scene, double frequency) const;
    // The maps that the solver always keeps; by default none, and the view chooses.
    virtual MapRule map_rule(const Scene& /*scene*/) const { return {}; }
    // By default the window offers slow, fast and lossy paint.
    virtual std::vector<Swatch> swatches(const Scene& /*scene*/, const Grid& /*grid*/) const { return {}; }
};

// For review(): warns of a density that was probably meant in g/cm3.
void check_density(const MediumStats& stats, int index, Texts& warnings);

}  // namespace wt
