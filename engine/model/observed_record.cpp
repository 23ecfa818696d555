#include "engine/model/observed_record.hpp"

#include "engine/scene/attachments.hpp"
#include "engine/scene/seismogram_keys.hpp"

namespace wt {

bool load_observed_record(Scene& scene, Record& receiver) {
    const Param<std::string>& observed = key::receiver::observed;
    if (!receiver.has(observed)) return false;
    if (!scene.contents.has(attachment_key(scene, receiver, observed))) {
        const Input file = input_of(scene, receiver, observed);
        if (!holds_waveforms(file)) return false;
        if (!has_seismogram_keys(scene.schema()))
            file.fail("is a seismogram, which lies only over ground motion or pressure; give a table here");
    }
    const auto record = attach(scene, receiver, observed, read_all_components);
    if (!record) return false;
    receiver.hold(observed, record);
    if (const Point band = receiver.value_or(key::seismogram::band, {}); band.z > 0 && band.z <= band.x)
        throw InputError(receiver.origin(key::seismogram::band), "observed_band is [low, high], with high above low");
    return true;
}

}  // namespace wt
