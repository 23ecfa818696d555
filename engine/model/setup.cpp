#include "engine/model/setup.hpp"

#include <fmt/format.h>

#include "engine/model/drawn_medium.hpp"
#include "engine/model/materials.hpp"
#include "engine/model/model_file.hpp"
#include "engine/model/physics.hpp"
#include "engine/model/receiver_files.hpp"
#include "engine/model/wavelet_table.hpp"

namespace wt {

void Setup::load_medium(Scene& scene) const {
    load_model_files(scene);
    load_picture(scene);
}

void Setup::load_source(Scene& scene, Record& source, const Grid& /*grid*/) const {
    if (source.section().find(key::source::wavelength.key) != nullptr)
        derive_from(source, key::source::wavelength,
                    [&](double length) { return speed_for_wavelengths(scene) / length; });
    if (key::source::has_wavelet(source)) load_wavelet(scene, source);
}

void Setup::load_receiver(Scene& scene, Record& receiver, const Grid& grid) const {
    load_receiver_list(scene, receiver, grid);
    load_observations(scene, receiver);
}

std::optional<Value> Setup::derived_default(const Model& model, const Record& record, const ParamInfo& param) const {
    if (param.key == key::source::wavelength.key && record.has(key::source::frequency))
        return rounded(speed_for_wavelengths(model.scene()) / record[key::source::frequency], 4);
    const Value* given = given_property(model.scene(), record, param);
    return given != nullptr ? std::optional(*given) : std::nullopt;
}

Point Setup::usual_size(const Scene& scene) const { return scene.physics().traits().size; }

Wording Setup::wording(const Scene& scene) const {
    const Physics::Traits& traits = scene.physics().traits();
    return {traits.title, traits.fields.front().label, traits.fields.front().unit};
}

double Setup::speed_for_wavelengths(const Scene& scene) const { return background_speed(scene); }

// Folded layers of the physics' two materials, in cells of 5 m.
std::string Setup::benchmark_scene(const Physics& physics, int size) const {
    const double side = 5.0 * (size - 2 * std::get<double>(*key::edges::cells.fallback));
    const std::vector<std::string>& materials = physics.traits().benchmark;
    std::string text = fmt::format("physics = \"{}\"\n[grid]\nsize = [{}, {}]\nspacing = 5\n[medium]\n{}\n",
                                   physics.traits().name, side, side, materials[0]);
    constexpr int layers = 12;
    for (int i = 1; i <= layers; ++i) {
        const double top = side * i / layers;
        text += fmt::format(
            "[[shape]]\nkind = \"layer\"\ntop = {}\nbottom = {}\nfold = {}\nfold_length = {}\nfeather = {}\n{}\n", top,
            top + side / layers / 2, side / layers, side / 3, side / layers / 4, materials[1]);
    }
    text += fmt::format("[[source]]\nat = [{}, 20]\namplitude = 1\nfrequency = 10\nwavelet = \"sine\"\n", side / 2);
    text += fmt::format("[[receiver]]\nfrom = [0, 20]\nto = [{}, 20]\ncount = {}\n", side, size / 8);
    return text;
}

Wording wording_of(const Scene& scene) { return scene.physics().setup().wording(scene); }

const ParamInfo& shown_key(const Scene& scene, const Record& record, const ParamInfo& param) {
    for (const ParamInfo& other : record.section().params) {
        if (other.stands_for == param.key && record.uses(other) &&
            (record.has(other) || scene.physics().setup().prefers(scene, other)))
            return other;
    }
    return param;
}

void derive_from(Record& record, const Param<double>& stand_in, const std::function<double(double)>& original) {
    const ParamInfo& other = *record.section().find(record.section().find(stand_in.key)->stands_for);
    if (!record.has(stand_in)) return record.derive(other, std::nullopt);
    if (record.gives(other))
        throw InputError(record.origin(stand_in), fmt::format("give {} or {}, but not both", stand_in.key, other.key));
    record.derive(other, original(record[stand_in]), record.origin(stand_in));
}

}  // namespace wt
