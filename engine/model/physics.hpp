// All that the engine and the window know about one kind of wave.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/model/channels.hpp"
#include "engine/model/emitter.hpp"
#include "engine/model/model.hpp"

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

// One way to show the wavefield.
struct Display {
    std::string_view name, label;
    Observable observable;
    bool is_signed = true;
    bool is_rate = false;  // of the recorded fields, so it is divided by an angular frequency to be shown in their unit
    std::string_view second_label;
    std::optional<Observable> second;  // shown at the same time, in another colour
};

// What the cells that carry no wave are. Beside empty space and fluids a blend of two materials would be a slow,
// ringing third, so a physics that has them paints each cell all or nothing, unless a shape asks for a soft edge.
enum class Mask : int { none, wall, empty, land };

// The material that sets a scene's scales.
struct Reference {
    double speed = 1, density = 1;
};

// Something to paint with.
struct Swatch {
    const char *name, *help;
    std::vector<std::pair<const ParamInfo*, Value>> values;
};

class Simulation;
struct Destination;
struct Theory;

class Physics {
public:
    struct Traits {
        std::string_view name, title;
        SolverMaker (*solver)(Backend) = nullptr;
        std::vector<Property> properties;   // the wave speed first; a flag is a wall
        std::vector<RecordedField> fields;  // the one that is shown first
        std::vector<Display> displays;      // by default, that field alone
        Point size;                         // of a scene that gives none
        double cells_per_wavelength = 0;    // needed at the highest frequency
        double steps_per_period = 0;        // likewise; 0 where the error in time offsets that in space
        int spread = 2;                     // cells each way over which a point is spread
        int fewest_cells = 1;               // between free or rigid edges
        Mask mask = Mask::none;
        bool is_geographic = false;          // its places are longitudes and latitudes
        std::vector<std::string> benchmark;  // for `bench`: the properties of two materials, as TOML
        std::vector<const Theory*> theories;
        int benchmark_size = 2048;  // cells a side, unless it is given
    };

    Physics(const Physics&) = delete;
    Physics& operator=(const Physics&) = delete;
    virtual ~Physics() = default;

    const Traits& traits() const { return traits_; }
    std::span<const Property> properties() const { return traits_.properties; }
    // These are null if there is no such property.
    const Property* property(std::string_view key) const;
    const Property* wall() const;
    bool has_probes() const;
    // The one that a [view] asks for, or that shows a recorded field by name.
    const Display& display(const Record& view) const;
    const Display& display(std::string_view name) const;

    // In the order in which a scene is saved.
    std::span<const Section> sections() const { return sections_; }
    const Section& section(std::string_view name) const;

    // Reads the files that the medium names.
    virtual void load_medium(Scene& scene) const;
    virtual Grid lay_out_grid(const Scene& scene) const { return flat_grid(scene); }
    // Whether a key of [medium] has no effect, because a file gives that property whole.
    virtual bool is_overruled(const Scene& /*scene*/, const ParamInfo& /*param*/) const { return false; }
    // Reads the files that a source or a receiver names, before anything else is filled in.
    virtual void load_source(Scene& scene, Record& source, const Grid& grid) const;
    virtual void load_receiver(Scene& scene, Record& receiver, const Grid& grid) const;
    // Fills in and checks what is particular to this physics. The items of the scene have their names by then.
    virtual void complete(Scene& /*scene*/, const Grid& /*grid*/) const {}
    // The value that is used for a key that the record leaves out, where the key table does not give it.
    virtual std::optional<Value> derived_default(const Model& model, const Record& record,
                                                 const ParamInfo& param) const;
    // The background; at its slowest, if it comes from a file.
    virtual Reference reference(const Scene& scene) const;

    virtual void paint_shape(const Record& shape, const Scene& scene, const Grid& grid, Painting& painting) const;
    // Adds what the background and the shapes do not say.
    virtual void finish_painting(const Scene& /*scene*/, const Grid& /*grid*/, Painting& /*painting*/) const {}
    virtual bool is_masked(const Material& /*material*/) const { return false; }
    virtual bool may_refuse_medium() const { return false; }
    // Throws an InputError if a painted medium cannot be run.
    virtual void check(const Model& /*model*/, const MediumStats& /*stats*/) const {}
    // What the user should know about a painted medium.
    virtual std::vector<std::string> review(const Model& /*model*/, const MediumStats& /*stats*/) const { return {}; }

    virtual std::unique_ptr<Emitter> make_emitter(const Record& source, double now) const;
    // How a wavelet source that stays in its place drives the field.
    virtual std::vector<Element> source_elements(const Model& model, const Record& source) const;
    // The taps through which a scalar source drives these cells.
    virtual std::vector<Tap> source_taps(const Model& model, const std::vector<Share>& shares) const;
    virtual std::vector<Channel> channels_of(const Scene& scene, const Record& receiver) const;
    virtual std::vector<Element> listening_elements(const Model& model, const Channel& channel) const;
    // Through which a receiver plays back what it has heard.
    virtual std::vector<Tap> replaying_taps(const Model& model, const Channel& channel) const;
    // Why a source or receiver can do nothing at a place; empty if it can.
    virtual std::string_view why_dead(const Model& model, const Record& item, Point place) const;
    // K in s' + K s = w, where s is what a source adds to the field each second and w is its wavelet.
    virtual double source_damping(const Material& /*material*/) const { return 0; }

    // What the background's losses do to a wave, in a sentence or two; empty if it has none.
    virtual std::string describe_loss(const Scene& scene, double frequency) const;
    virtual double horizontal_speed(const Material& material) const { return material[properties().front().index]; }
    // Roughly what a source's wave reaches a fair way out, which sets the colour scale.
    virtual double expected_amplitude(const Model& model, const Record& source) const;
    // The highest frequency of a source that matters, where waves have this speed.
    virtual double highest_frequency(const Model& model, const Record& source, double speed) const;
    // Whether a source goes on for ever.
    virtual bool is_endless(const Record& source) const;
    // Whether a change to a source is only seen by starting again.
    virtual bool is_timed_from_rest(const Record& /*source*/) const { return false; }

    // The maps that it always keeps; by default none, and the view chooses.
    virtual MapRule map_rule(const Scene& /*scene*/) const { return {}; }
    // By default the window offers slow, fast and lossy paint.
    virtual std::vector<Swatch> swatches(const Grid& /*grid*/) const { return {}; }
    // What `simulate` writes for this physics alone, before a run and after it.
    virtual void write_start(const Simulation& /*simulation*/, const Destination& /*to*/) const {}
    virtual void write_end(const Simulation& /*simulation*/, const Destination& /*to*/) const {}
    // The names of the files that each of those writes.
    virtual Texts start_files(const Grid& /*grid*/, const Destination& /*to*/) const { return {}; }
    virtual Texts end_files(const Grid& /*grid*/, const Destination& /*to*/) const { return {}; }
    // For `bench`, as TOML: so many cells a side, with any absorbers.
    virtual std::string benchmark_scene(int size) const;

protected:
    // Starts with the sections that every physics has; a derived constructor adapts them.
    explicit Physics(Traits traits);
    ParamInfo& param_to_edit(std::string_view section, const ParamInfo& shared);
    void add_params(std::string_view section, const std::vector<ParamInfo>& params, const ParamInfo& after);
    void remove_params(std::string_view section, const std::vector<ParamInfo>& params);
    void replace_section(const Section& section) { section_to_edit(section.name) = section; }
    void remove_section(std::string_view name);
    void add_section(Section section, std::string_view before = "output");
    // Lets the medium and the shapes name a material, and scenes define their own in this section.
    void add_materials(Section section);

    // What becomes of a plane wave's amplitude a fair way out, from a point or a line of the same strength.
    static double spreading(const Model& model, const Record& source, double speed);
    static void check_density(const MediumStats& stats, int index, std::vector<std::string>& warnings);

private:
    Section& section_to_edit(std::string_view name);

    Traits traits_;
    std::vector<Section> sections_;
};

}  // namespace wt
