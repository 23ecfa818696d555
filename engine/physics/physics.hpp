// All that the engine and the window know about one kind of wave.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/model/stage.hpp"
#include "engine/sources/emitter.hpp"

namespace wt {

// A property of the medium that scenes set and shapes paint, and its place in a Material.
struct Property {
    ParamInfo param;
    int index = 0;
};

struct RecordedField {
    std::string_view name, label, unit;
    int index = 0;
};

class Physics {
public:
    struct Traits {
        std::string_view name, title;
        SolverMaker (*solver)(Backend) = nullptr;
        std::vector<Property> properties;    // the wave speed first; a flag is a wall
        std::vector<RecordedField> fields;   // the one that is shown first
        Point size;                          // of a scene that gives none
        double cells_per_wavelength = 0;     // needed at the highest frequency
        double steps_per_period = 0;         // likewise; 0 where the error in time offsets that in space
        int spread = 2;                      // cells each way over which a point is spread
        int fewest_cells = 1;                // between free or rigid edges
        std::vector<std::string> benchmark;  // for `bench`: the properties of two materials, as TOML
    };

    Physics(const Physics&) = delete;
    Physics& operator=(const Physics&) = delete;
    virtual ~Physics() = default;

    const Traits& traits() const { return traits_; }
    std::span<const Property> properties() const { return traits_.properties; }
    const Property* wall() const;

    // In the order in which a scene is saved.
    std::span<const Section> sections() const { return sections_; }
    const Section& section(std::string_view name) const;

    // Adds what the background and the shapes do not say.
    virtual void finish_painting(const Scene& /*scene*/, const Grid& /*grid*/, Painting& /*painting*/) const {}
    // What the user should know about a painted medium.
    virtual std::vector<std::string> review(const Stage& /*stage*/, const Census& /*census*/) const { return {}; }

    virtual std::unique_ptr<Emitter> make_emitter(const Record& source, double now) const;
    // Adds the taps through which a wavelet source drives one cell. `tap` is the one for the shown field.
    virtual void add_source_taps(const Stage& /*stage*/, Tap tap, std::vector<Tap>& taps) const { taps.push_back(tap); }
    // K in s' + K s = w, where s is what a source adds to the field each second and w is its wavelet.
    virtual double source_damping(const Material& /*material*/) const { return 0; }

    virtual double horizontal_speed(const Material& material) const { return material[properties().front().index]; }
    // Roughly what a source's wave reaches a fair way out, which sets the colour scale.
    virtual double expected_amplitude(const Stage& stage, const Record& source) const;
    // The highest frequency of a source that matters, where waves have this speed.
    virtual double highest_frequency(const Stage& stage, const Record& source, double speed) const;
    // Whether a source goes on for ever.
    virtual bool is_endless(const Record& source) const;

protected:
    // Starts with the sections that every physics has; a derived constructor adapts them.
    explicit Physics(Traits traits);
    Section& section_to_edit(std::string_view name);
    void add_section(Section section);

private:
    Traits traits_;
    std::vector<Section> sections_;
};

}  // namespace wt
