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
    if (key::source::has_wavelet(source)) load_wavelet(scene, source);
}

void Setup::load_receiver(Scene& scene, Record& receiver, const Grid& grid) const {
    load_receiver_list(scene, receiver, grid);
    load_observations(scene, receiver);
}

std::optional<Value> Setup::derived_default(const Model& model, const Record& record, const ParamInfo& param) const {
    const Value* given = given_property(model.scene(), record, param);
    return given != nullptr ? std::optional(*given) : std::nullopt;
}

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

}  // namespace wt
