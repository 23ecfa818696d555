#pragma once

#include "engine/model/grid.hpp"

namespace wt {

// Makes a scene ready to run, or throws an InputError: loads its model files, fills in the names and defaults that
// depend on the rest of it, and checks it as a whole, before and after each event.
Scene complete(Scene scene);

// The same for the scene as it stands, whatever its events would do.
Scene complete_without_events(Scene scene);

// The same after edits to a complete scene. Where they touch only items, only those are gone over.
Scene complete_after(const Scene& scene, const Edits& edits);
// The same after edits of its direction alone.
Scene directed(const Scene& scene, const Edits& direction);

// A complete scene with other events, which are in order and name their items. They forget the settings that nothing
// would read by then.
Scene with_events(Scene scene, std::vector<Event> events);

// Names the items of a list ahead of complete(), if an edit calls one of them by a name that it does not have yet.
Scene with_names_for(Scene scene, const Edits& edits);

// For Setup::complete. These pass over a key that does not apply to the record.
void fill(Record& record, const ParamInfo& param, const Value& value);
void require(const Record& record, const ParamInfo& param);
// `travel` is how far a survey will have moved the record's places by the last shot.
void check_on_grid(const Record& record, const Grid& grid, Point travel = {});

}  // namespace wt
