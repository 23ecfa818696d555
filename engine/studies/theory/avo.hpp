// Amplitude against angle: the echoes of the first boundary on a line of receivers, as reflection coefficients.
//
// The direct wave gives the pulse. Each echo is matched with it at the time of its ray, along the way that it should
// move the rock, and its spreading in two dimensions is taken out. That gives the real part of the coefficient.
#pragma once

#include "engine/studies/theory/observe.hpp"
#include "engine/studies/theory/strata.hpp"

namespace wt {

class Avo {
public:
    enum class Mode : int { pp, ps };

    // The path of one wave to one receiver.
    struct Ray {
        Channel receiver;
        double angle = 0;   // of incidence
        double time = 0;    // of flight
        double spread = 0;  // the distance at which the direct wave has spread as much
        Point motion;
    };

    explicit Avo(const Simulation& simulation);

    // Why the scene does not suit. Unless it is empty, nothing else may be asked.
    const std::string& obstacle() const { return obstacle_; }
    // Only a solid has the second.
    std::vector<Mode> modes() const;
    static const char* name_of(Mode mode) { return mode == Mode::pp ? "PP" : "PS"; }
    double predicted(Mode mode, double angle) const;
    // To the receivers at which no other wave overlaps it.
    std::vector<Ray> rays(Mode mode) const;
    // Nothing until the run holds it.
    std::optional<double> measured(const Ray& ray, const Traces& traces) const;

private:
    std::string prepare(const Simulation& simulation);
    Ray ray_to(const Channel& receiver, Mode mode) const;
    // Whether the wave of a time is the only one at a receiver then.
    bool is_alone(const Channel& receiver, double time) const;
    std::vector<double> pulse_of(const Ray& ray, const Traces& traces) const;

    Point source_;
    double zero_ = 0, period_ = 0;
    std::optional<Strata> strata_;
    Boundary boundary_;
    std::vector<Channel> line_;
    Ray direct_;
    std::string obstacle_;
};

}  // namespace wt
