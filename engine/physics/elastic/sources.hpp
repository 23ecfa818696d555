// The kinds of source in a solid, and what its receivers record.
#pragma once

#include "engine/model/acquisition.hpp"
#include "engine/physics/elastic/taps.hpp"

namespace wt {

enum class Slip : int { thrust, normal };

namespace key::elastic {
extern const Param<Point> direction;  // of a force
extern const Param<double> dip;       // this and the next are of a double couple
extern const Param<Slip> slip;
}  // namespace key::elastic

inline bool is_double_couple(const Record& source) { return source[key::source::kind] == "double-couple"; }
// Of a double couple at a place, whose level may be that of a planet. Its size is 1.
MomentTensor moment_of(const Scene& scene, const Record& source, Point place);

void add_source_keys(Schema& schema);
// Throws an InputError for one that cannot be.
void check_sources(const Scene& scene);

const Acquisition& elastic_acquisition();

}  // namespace wt
