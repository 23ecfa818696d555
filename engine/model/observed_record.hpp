// The miniSEED or SAC record that a receiver's `observed` names.
#pragma once

#include "engine/files/waveforms.hpp"
#include "engine/scene/scene.hpp"

namespace wt {

// False if it names none, or a table. Throws an InputError.
bool load_observed_record(Scene& scene, Record& receiver);

// Null unless it has one.
inline std::shared_ptr<const std::vector<Waveform>> waveforms_of(const Record& receiver) {
    return receiver.content<std::vector<Waveform>>(key::receiver::observed);
}

}  // namespace wt
