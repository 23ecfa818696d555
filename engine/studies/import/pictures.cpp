// Drawings: colours become walls or materials, and grey levels a range of speeds.
#include <fmt/format.h>

#include "engine/model/materials.hpp"
#include "engine/model/physics.hpp"
#include "engine/model/registry.hpp"
#include "engine/studies/import/wizard.hpp"

namespace wt {
namespace {

// `colours` is 0 for grey levels.
std::string ask_for_physics(ImportWizard& wizard, std::size_t colours) {
    Question question{"physics", "Open in", "A ripple tank, a seismic section, or a part to test with ultrasound."};
    std::size_t fewest = std::numeric_limits<std::size_t>::max();
    for (const Physics* physics : all_physics()) {
        const std::optional<DrawingHabits>& habits = physics->traits().drawing;
        if (!habits) continue;
        question.choices.emplace_back(physics->traits().name);
        if (habits->most_colours < colours || habits->most_colours >= fewest) continue;
        fewest = habits->most_colours;
        question.answer = physics->traits().name;
    }
    return wizard.ask(question);
}

int brightness(Colour colour) { return colour[0] + colour[1] + colour[2]; }

void give_material(ImportWizard& wizard, Record& record, Question question, std::size_t& solids, Colour colour) {
    constexpr std::array usual{"steel", "aluminium", "perspex", "water", "tungsten"};
    for (const Record& material : built_in_materials()) question.choices.push_back(material[key::name]);
    question.answer = brightness(colour) > 720 ? "air" : usual[solids++ % usual.size()];
    const std::string material = wizard.ask(question);
    record.set(key::medium::material, material);
}

void give_speed(ImportWizard& wizard, Record& record, Question question, std::span<const Colour> palette,
                std::size_t index) {
    const Physics& physics = wizard.physics();
    question.is_open = true;
    if (physics.wall() != nullptr) {
        const bool is_darkest = &palette[index] == &*std::ranges::min_element(palette, {}, brightness);
        const bool is_lightest = &palette[index] == &*std::ranges::max_element(palette, {}, brightness);
        question.choices = {"wall", "0.2 m/s", "0.13 m/s", "0.3 m/s"};
        question.answer = question.choices[is_darkest ? 0 : is_lightest ? 1 : 2 + index % 2];
    } else {
        question.choices = {"1500 m/s", "2200 m/s", "3000 m/s", "4500 m/s"};
        question.answer = fmt::format("{} m/s", 1500 + 700 * (index % 6));
    }
    const std::string answer = wizard.ask(question);
    answer == "wall" && physics.wall() != nullptr
        ? record.set(physics.wall()->param, true)
        : record.set(physics.properties().front().param, parse_quantity(answer, Unit::speed, {question.label}));
}

void plan_colours(ImportWizard& wizard, const Input& file, std::span<const Colour> palette, double spacing) {
    wizard.set("picture", key::picture::file, wizard.path_to(file.path));
    wizard.set("picture", key::picture::spacing, spacing);
    std::size_t solids = 0;
    bool has_background = false;
    for (std::size_t i = 0; i < palette.size(); ++i) {
        Record record = wizard.item("colour").set(key::picture::rgb, format_colour(palette[i]));
        // Each physics has answers of its own.
        const Question question{fmt::format("{} {}", format_colour(palette[i]), wizard.physics().traits().name),
                                format_colour(palette[i]), "What this colour stands for."};
        if (!wizard.physics().schema().has("material")) {
            give_speed(wizard, record, question, palette, i);
        } else if (give_material(wizard, record, question, solids, palette[i]);
                   !has_background && record[key::medium::material] != "air") {
            wizard.set("medium", key::medium::material, record[key::medium::material]);  // which sets the scales
            has_background = true;
        }
        wizard.add(record);
    }
}

void plan_greys(ImportWizard& wizard, const Input& file, double spacing) {
    const DrawingHabits& habit = *wizard.physics().traits().drawing;
    const std::string table = fmt::format("medium.{}", wizard.physics().properties().front().param.key);
    const double black = wizard.ask_for(Unit::speed,
                                        {"black", "Black is", "The speed where the picture is black.", habit.black}),
                 white =
                     wizard.ask_for(Unit::speed, {"white", "White is", "The speed where it is white.", habit.white});
    wizard.set(table, key::file::path, wizard.path_to(file.path));
    wizard.set(table, key::file::levels, Point{black, white});
    wizard.set(table, key::file::spacing, spacing);
}

}  // namespace

Plan plan_for_picture(const Input& file) {
    const auto drawing = std::make_shared<const Drawing>(read_picture(file));
    const std::vector<Colour> palette = palette_of(*drawing);
    return [=](ImportWizard& wizard) {
        const auto pixel = [&](int x, int z) {
            return drawing->colours[static_cast<std::size_t>(z) * drawing->nx + x];
        };
        wizard.preview() = sampled(drawing->nx, drawing->nz, pixel);
        wizard.preview().caption = fmt::format("{} x {} pixels", drawing->nx, drawing->nz);
        const Texts readings = palette.size() > 1 ? Texts{"colours", "grey levels"} : Texts{"grey levels"};
        const bool has_colours = wizard.ask({"reading", "Read its", "Each colour is one thing; or brightness is speed.",
                                             readings.front(), readings}) == "colours";
        wizard.start(ask_for_physics(wizard, has_colours ? palette.size() : 0));
        const DrawingHabits& habits = *wizard.physics().traits().drawing;
        const double width =
            wizard.ask_for(Unit::metre, {"width", "Width", "Of the whole picture, in any unit.", habits.width});
        const double spacing = rounded(width / drawing->nx, 7);
        has_colours ? plan_colours(wizard, file, palette, spacing) : plan_greys(wizard, file, spacing);
        keep_playable(wizard);
        add_source(wizard, habits.source);
        if (habits.has_receivers) add_receivers(wizard);
    };
}

}  // namespace wt
