// How a physics turns a scene as it is written into one that can run.
#pragma once

#include "engine/model/model.hpp"

namespace wt {

// complete() calls the first five in this order. They throw an InputError for what cannot be.
class Setup {
public:
    virtual ~Setup() = default;

    // Reads the files that the medium names.
    virtual void load_medium(Scene& scene) const;
    virtual Grid lay_out_grid(const Scene& scene) const { return flat_grid(scene); }
    // Reads the files that a source or a receiver names, before anything else is filled in.
    virtual void load_source(Scene& scene, Record& source, const Grid& grid) const;
    virtual void load_receiver(Scene& scene, Record& receiver, const Grid& grid) const;
    // Fills in and checks what is particular to this physics. The items of the scene have their names by then.
    virtual void complete(Scene& /*scene*/, const Grid& /*grid*/) const {}

    // The value that is used for a key that the record leaves out, where the key table does not give it.
    virtual std::optional<Value> derived_default(const Model& model, const Record& record,
                                                 const ParamInfo& param) const;
    // Whether a key of [medium] has no effect, because a file gives that property whole.
    virtual bool is_overruled(const Scene& /*scene*/, const ParamInfo& /*param*/) const { return false; }
    // For `bench`, as TOML: so many cells a side, with any absorbers.
    virtual std::string benchmark_scene(const Physics& physics, int size) const;
};

}  // namespace wt
