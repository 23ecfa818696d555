// One kind of wave, as the engine knows it: its traits, its keys, and a few small parts.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/model/acquisition.hpp"
#include "engine/model/medium.hpp"
#include "engine/model/setup.hpp"

namespace wt {

// A property of the medium that scenes set and shapes paint, and its place in a Material.
struct Property {
    ParamInfo param;
    int index = 0;
};

// One way to show the wavefield.
struct Display {
    std::string_view name, label;
    Observable observable;
    bool is_signed = true;
    bool is_rate = false;  // of the recorded fields, so it is divided by an angular frequency to be shown in their unit
    std::string_view second_label;
    std::optional<Observable> second;  // shown at the same time, in another colour
    std::string_view combined;         // with a second: the display that stands for both in a plot
};

// What the cells that carry no wave are.
enum class Mask : int { none, wall, empty, land };

class Importer;
class Reports;
class Simulation;
struct Prediction;

// What the textbook says of a run; see studies/theory.
struct Theory {
    std::string_view name, label, help;
    Prediction (*predict)(const Simulation&);
};

// The usual answers when a drawing is opened in a physics.
struct DrawingHabits {
    std::size_t most_colours = 0;  // it is the first guess for drawings of up to so many; 0 is for grey levels
    std::string width, black, white;
    Point source;  // as a share of the size
    bool has_receivers = false;
};

// The parts of a physics hold no state, so one of each serves every scene.
template <class Part>
const Part* part() {
    static const Part only{};
    return &only;
}

class Physics {
public:
    struct Traits {
        std::string_view name, title;
        SolverMaker (*solver)(Backend) = nullptr;
        SolverMaker (*second_order_solver)(Backend) = nullptr;  // with one, scenes have grid.order
        std::vector<Property> properties;                       // the wave speed first; a flag is a wall
        std::vector<RecordedField> fields;                      // the one that is shown first
        std::vector<Display> displays;                          // by default, that field alone
        Point size;                                             // of a scene that gives none
        Unit place_unit = Unit::metre;
        // The same physics with places in degrees, for scenes that have a region or whose ground is a file in degrees.
        const Physics& (*in_degrees)() = nullptr;
        int order = 2;              // of the differences in space
        double usual_cells = 37.5;  // per wavelength, at the peak of a pulse whose frequency is not given

        int fewest_cells = 1;  // between free or rigid edges
        Mask mask = Mask::none;

        bool may_refuse_medium = false;          // so an edit is also checked against the events that are still to come
        bool sources_are_uplift = false;         // they raise the field at once, and have a length but no frequency
        bool restarts_on_source_change = false;  // at once and paused, to show it; otherwise when the gesture ends
        bool holds_at_end = false;               // its maps are what a run is for, so it waits with them on show

        bool is_seen_from_above = false;  // it has no up, so a film may turn it
        std::vector<const Theory*> theories;
        std::optional<DrawingHabits> drawing;  // if a drawing can be its medium
        Texts benchmark;                       // for `bench`: the properties of two materials, as TOML
        int benchmark_size = 2048;             // cells a side, unless it is given
    };

    // Whatever is left out does as suits a scalar wave on a flat grid.
    struct Parts {
        void (*adapt_keys)(Schema&) = nullptr;  // starts from the sections that every physics has
        const Setup* setup = part<Setup>();
        const Medium* medium = part<Medium>();
        const Acquisition* acquisition = part<Acquisition>();
        const Reports* reports = nullptr;  // these two belong to studies/
        std::vector<const Importer*> importers;
    };

    Physics(Traits traits, const Parts& parts);
    // Its schema refers to it.
    Physics(const Physics&) = delete;
    Physics& operator=(const Physics&) = delete;
    ~Physics() = default;

    const Traits& traits() const { return traits_; }
    const Schema& schema() const { return schema_; }
    const Setup& setup() const { return *parts_.setup; }
    const Medium& medium() const { return *parts_.medium; }
    const Acquisition& acquisition() const { return *parts_.acquisition; }
    const Parts& parts() const { return parts_; }

    SolverMaker solver(const Grid& grid, Backend backend) const {
        return (grid.order == 2 ? traits_.second_order_solver : traits_.solver)(backend);
    }
    int order(const Grid& grid) const { return grid.order > 0 ? grid.order : traits_.order; }

    std::span<const Property> properties() const { return traits_.properties; }
    // These are null if there is no such property.
    const Property* property(std::string_view key) const;
    const Property* wall() const;
    // The one that a [view] asks for, or that shows a recorded field by name.
    const Display& display(const Record& view) const;
    const Display& display(std::string_view name) const;

private:
    Traits traits_;
    Schema schema_;
    Parts parts_;
};

}  // namespace wt
