#include "engine/physics/elastic/planet/import.hpp"

#include <fmt/format.h>

#include "engine/physics/elastic/planet/planet.hpp"
#include "engine/scene/edit.hpp"
#include "engine/scene/item_keys.hpp"
#include "engine/studies/import/wizard.hpp"

namespace wt {
namespace {

Preview preview_of_planet(const Planet& planet) {
    constexpr int side = 240;
    Preview preview = shaded(side, side, [&](int x, int z) {
        const double share = std::hypot(x + 0.5 - side / 2.0, z + 0.5 - side / 2.0) / (side / 2.0);
        return share > 1 ? NAN : static_cast<float>(planet.at(share * planet.radius()).vp);
    });
    const std::string core = fmt::format("a {} core of {}", planet.has_liquid_core() ? "liquid" : "solid",
                                         format_quantity(planet.core, Unit::metre));
    preview.caption = fmt::format("The P speed of a planet with a radius of {} and {}",
                                  format_quantity(planet.radius(), Unit::metre), planet.core > 0 ? core : "no core");
    return preview;
}

void start_planet(ImportWizard& wizard, const std::string& model) {
    wizard.add(wizard.item("shape").set(key::shape::kind, std::string("planet")).set(key::planet::model, model));
    wizard.add(wizard.item("source").set(key::source::kind, std::string("double-couple")).set(key::planet::depth, 0.0));
    wizard.add(wizard.item("receiver").set(key::name, std::string("ring")).set(key::receiver::ring, Point{5, 180}));
    wizard.set("grid", key::grid::detail, std::string(auto_word));
    wizard.set("view", key::view::theory, Texts{"phases"});
    wizard.set("view", key::view::drawer, std::string("section"));
}

class PlanetImporter final : public Importer {
    Plan plan_for(const Input& file, FileFormat format) const override {
        if (format != FileFormat::planet_model) return nullptr;
        return [file, planet = planet_from(read_planet_model(file))](ImportWizard& wizard) {
            wizard.preview() = preview_of_planet(planet);
            const bool has_planet = wizard.open() != nullptr && planet_of(*wizard.open());
            const Texts choices = has_planet ? Texts{"this scene", "elastic"} : Texts{"elastic"};
            if (wizard.ask({"physics", "Open in", "The planet that is open, or a new one.", choices.front(),
                            choices}) == "elastic") {
                wizard.start("elastic");
                return start_planet(wizard, wizard.path_to(file.path));
            }
            const auto is_on = [](const Record& shape) { return is_planet(shape) && !is_off(shape); };
            wizard.edit(set_value(*std::ranges::find_if(wizard.open()->shapes(), is_on), key::planet::model,
                                  wizard.path_to(file.path)));
        };
    }

    std::optional<ListSummary> summarise(const Input& file, FileFormat format) const override {
        if (format != FileFormat::planet_model) return std::nullopt;
        return ListSummary{"TauP model of a planet", read_planet_model(file).levels.size()};
    }
};

}  // namespace

const Importer& planet_importer() { return *part<PlanetImporter>(); }

}  // namespace wt
