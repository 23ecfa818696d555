// Earth models in two dimensions.
#include <fmt/format.h>

#include <regex>

#include "engine/model/model_file.hpp"
#include "engine/model/registry.hpp"
#include "engine/studies/import/wizard.hpp"

namespace wt {
namespace {

namespace fs = std::filesystem;

const std::string this_scene = "this scene";

// For the table of a property's file, before it is known which.
using FileKeys = std::vector<std::pair<const ParamInfo*, Value>>;

// Empty if it names none.
std::string property_named_in(std::string name) {
    name = lower_case(name);
    for (const auto& [pattern, property] : {std::pair("(^|[^a-z])(vp|vel)", "vp"),
                                            {"(^|[^a-z])vs([^a-z]|$)", "vs"},
                                            {"rho|dens", "density"},
                                            {"delta", "delta"},
                                            {"tilt|theta", "tilt"},
                                            {"eps|eta([^a-z]|$)", "epsilon"}}) {
        if (std::regex_search(name, std::regex(pattern))) return property;
    }
    return "";
}

// Models come in sets, as in marmousi.vp, .vs and .rho. Empty if this one has no such file beside it.
fs::path companion_of(const Input& file, std::string_view property) {
    const std::regex part("(^|[^a-z])(vp|vs|rho|density)(?=[^a-z]|$)");
    for (const std::string_view word : {property, property == "density" ? "rho" : property}) {
        fs::path path = file.path.parent_path() /
                        std::regex_replace(file.path.filename().string(), part, fmt::format("$01{}", word));
        std::error_code ignored;
        if (path != file.path && fs::file_size(path, ignored) == file.size()) return path;
    }
    return {};
}

class ModelPlan {
public:
    ModelPlan(const Input& file, const std::string& variable)
        : file_(file),
          variable_(variable),
          samples_(std::make_shared<Samples>(read_samples(file, {}, variable))),
          as_read_(*samples_) {
        check_is_model(*samples_, file);
        samples_->arrange({}, {}, file);
        if (!samples_->has_shape) lengths_ = likely_lengths(samples_->values);
        const auto [low, high] = std::ranges::minmax(samples_->values);
        low_ = low, high_ = high;
    }

    void operator()(ImportWizard& wizard) const {
        wizard.preview().caption =
            fmt::format("{}; values from {} to {}", samples_->format, format_number(low_), format_number(high_));
        const bool is_new = choose_scene(wizard);
        const ParamInfo& property = choose_property(wizard);
        FileKeys common;
        lay_out(wizard, common);
        const std::string unit = choose_unit(wizard, property);
        measure(wizard, unit, is_new, common);
        take(wizard, property.key, {file_.path, variable_}, unit, common);
        if (!is_new) return;
        for (const char* key : {"vp", "vs", "density"}) {
            const Property* other = wizard.physics().property(key);
            if (other != nullptr && other->param.key != property.key) take_companion(wizard, other->param, common);
        }
        keep_playable(wizard);
        add_source(wizard, {0.5, 0});
        add_receivers(wizard);
    }

private:
    struct Array {
        fs::path path;
        std::string variable;
    };

    static void take(ImportWizard& wizard, std::string_view key, const Array& array, const std::string& unit,
                     const FileKeys& keys) {
        const std::string table = fmt::format("medium.{}", key);
        for (const ParamInfo& param : wizard.physics().schema().section(table).params)
            wizard.set(table, param, std::nullopt);
        wizard.set(table, key::file::path, wizard.path_to(array.path));
        if (!array.variable.empty()) wizard.set(table, key::file::variable, array.variable);
        for (const auto& [param, value] : keys) wizard.set(table, *param, value);
        if (!unit.empty()) wizard.set(table, key::file::unit, unit);
    }

    // From another array of the same file, or from a file beside it.
    void take_companion(ImportWizard& wizard, const ParamInfo& property, FileKeys keys) const {
        const auto variable = array_for(property.key, arrays_in(file_));
        const Array array = variable ? Array{file_.path, *variable} : Array{companion_of(file_, property.key), ""};
        if (array.path.empty() || (variable && variable == variable_)) return;
        const Samples samples = read_samples({array.path}, {}, array.variable, property.key);
        if (const auto z_fastest = samples.z_fastest_like(*samples_); z_fastest && samples.is_first_index_fastest)
            keys.emplace_back(&key::file::fastest, std::string(*z_fastest ? "z" : "x"));
        const double highest = std::ranges::max(samples.values);
        std::string unit = unit_in(samples, property, highest);
        if (unit.empty()) unit = likely_unit(property, highest);
        take(wizard, property.key, array, unit, keys);
        wizard.note(
            fmt::format("The {} is from {}{}.", property.key, variable.value_or(array.path.filename()),
                        unit.empty() || unit_factor(unit, property.unit) == 1 ? "" : ", converted from " + unit));
    }

    std::string named_property() const {
        return property_named_in(variable_.empty() ? file_.path.filename().string() : variable_);
    }

    // Anisotropy is small; a name may mislead.
    std::string likely_property() const {
        std::string named = named_property().empty() ? "vp" : named_property();
        if (named == "tilt") return named;
        const bool is_small = low_ >= -0.45 && high_ <= 1, is_ratio = named == "epsilon" || named == "delta";
        return is_small == is_ratio ? named : is_small ? "epsilon" : "vp";
    }

    bool choose_scene(ImportWizard& wizard) const {
        const Scene* open = wizard.open();
        const std::string property = likely_property();
        const bool fits = open != nullptr && !open->records("picture").empty();
        const auto is_from_file = [&](const Property& own) { return model_file(*open, own.param) != nullptr; };
        const bool joins = fits && property != "vp" && open->physics().property(property) != nullptr &&
                           std::ranges::any_of(open->physics().properties(), is_from_file);
        Question question{"physics", "Open in", "A new scene of either physics, or the one that is open.",
                          joins ? this_scene : ""};
        for (const Physics* physics : all_physics()) {
            if (!physics->schema().has("medium.vp")) continue;
            question.choices.emplace_back(physics->traits().name);
            if (question.answer.empty() && (property != "vs" || physics->property("vs") != nullptr))
                question.answer = physics->traits().name;
        }
        if (fits) question.choices.push_back(this_scene);
        const std::string choice = wizard.ask(question);
        if (choice != this_scene) wizard.start(choice);
        return choice != this_scene;
    }

    const ParamInfo& choose_property(ImportWizard& wizard) const {
        std::vector<std::string> keys;
        for (const Property& property : wizard.physics().properties()) {
            if (property.param.type == Type::number) keys.emplace_back(property.param.key);
        }
        const std::string guess = std::ranges::count(keys, likely_property()) > 0 ? likely_property() : keys.front();
        const std::string key = wizard.ask({"property", "Holds", "The property that the values are.", guess, keys});
        if (low_ < 0 && key != named_property() && !wizard.is_answered("property"))
            file_.fail("has values below zero, as a shot gather has, and so is not taken for a model of the earth");
        return wizard.physics().property(key)->param;
    }

    void lay_out(ImportWizard& wizard, FileKeys& keys) const {
        Samples& samples = *samples_;
        samples.fast = as_read_.fast, samples.slow = as_read_.slow, samples.is_z_fastest = as_read_.is_z_fastest;
        if (!samples.has_axes || wizard.is_answered("fastest") || seems_z_fastest(samples) == !samples.is_z_fastest) {
            const std::string fastest =
                wizard.ask({"fastest",
                            "Fastest axis",
                            "The way that successive values run: z is down, and x across. Layers should lie level.",
                            samples.is_z_fastest ? "z" : "x",
                            {"z", "x"}});
            samples.is_z_fastest = fastest == "z";
            keys.emplace_back(&key::file::fastest, fastest);
        }
        if (!samples.has_shape || wizard.is_answered("shape")) {
            std::vector<std::string> shapes;
            for (const int length : std::span(lengths_).first(std::min<std::size_t>(lengths_.size(), 4))) {
                const std::size_t other = samples.values.size() / length;
                shapes.push_back(samples.is_z_fastest ? fmt::format("{} x {}", other, length)
                                                      : fmt::format("{} x {}", length, other));
            }
            const std::vector<int> counts =
                wizard.ask_for_counts(2, {"shape", "Shape", "Samples across and down. A wrong one makes stripes.",
                                          shapes.empty() ? "" : shapes.front(), shapes});
            const Point shape{1.0 * counts[0], 1.0 * counts[1]};
            samples.arrange(shape, samples.is_z_fastest, file_);
            keys.emplace_back(&key::file::shape, shape);
        }
        const std::string caption = wizard.preview().caption;
        wizard.preview() =
            shaded(samples.across().count, samples.down().count, [&](int x, int z) { return samples.at(x, z); });
        wizard.preview().caption = fmt::format("{} x {}, {}", samples.across().count, samples.down().count, caption);
    }

    std::string choose_unit(ImportWizard& wizard, const ParamInfo& property) const {
        if (property.unit != Unit::speed && property.unit != Unit::density) return "";
        const std::string si = property.unit == Unit::speed ? "m/s" : "kg/m3";
        std::string likely = unit_in(*samples_, property, high_);
        if (likely.empty()) likely = likely_unit(property, high_);
        std::string unit = samples_->unit;
        if (unit.empty() || wizard.is_answered("unit")) {
            unit = wizard.ask({"unit", "Unit", "Of the values as they are stored.", likely.empty() ? si : likely,
                               property.unit == Unit::speed ? Texts{si, "km/s", "ft/s"} : Texts{si, "g/cm3"}});
        }
        if (const double factor = unit_factor(unit, property.unit); factor != 1) {
            wizard.note(fmt::format("The values are converted from {}, which makes them {} to {}.", unit,
                                    format_quantity(low_ * factor, property.unit),
                                    format_quantity(high_ * factor, property.unit)));
        }
        return unit;
    }

    void measure(ImportWizard& wizard, const std::string& unit, bool is_new, FileKeys& keys) const {
        const Samples& samples = *samples_;
        const bool is_given = wizard.is_answered("spacing");
        Point spacing = is_given ? Point{} : spacing_in(samples, unit, file_).value_or(Point{});
        if (spacing.x == 0 || samples.down().unit.empty()) {
            const double fitting = is_new ? 10 : grid_of(*wizard.open()).size.x / samples.across().count;
            const auto text = [](double metres) { return format_quantity(metres, Unit::metre, 7); };
            const double across =
                wizard.ask_for(Unit::metre, {"spacing", "Spacing", "The distance between samples across, in any unit.",
                                             text(spacing.x > 0 ? spacing.x : fitting)});
            spacing = {across, wizard.ask_for(Unit::metre, {"spacing_z", "Spacing down", "The same in depth.",
                                                            text(spacing.z > 0 ? spacing.z : across)})};
            keys.emplace_back(&key::file::spacing, spacing.x);
            if (spacing.z != spacing.x) keys.emplace_back(&key::file::spacing_z, spacing.z);
        }
        wizard.preview().aspect *= spacing.x / spacing.z;
        wizard.note(fmt::format("The model is {} across and {} down.",
                                format_quantity(spacing.x * samples.across().count, Unit::metre),
                                format_quantity(spacing.z * samples.down().count, Unit::metre)));
    }

    struct Layout {
        explicit Layout(const Samples& samples)
            : fast(samples.fast), slow(samples.slow), is_z_fastest(samples.is_z_fastest) {}
        Samples::Side fast, slow;
        bool is_z_fastest;
    };

    Input file_;
    std::string variable_;
    std::shared_ptr<Samples> samples_;
    Layout as_read_;
    std::vector<int> lengths_;
    double low_ = 0, high_ = 0;
};

}  // namespace

Plan plan_for_model(const Input& file) {
    const Texts names = arrays_in(file);
    if (names.size() < 2) return ModelPlan(file, "");
    const auto plans = std::make_shared<std::map<std::string, ModelPlan>>();
    return [=](ImportWizard& wizard) {
        const std::string variable = wizard.ask({"variable", "Array", "Which of the file's arrays to open.",
                                                 array_for("vp", names).value_or(names.front()), names});
        plans->try_emplace(variable, file, variable).first->second(wizard);
    };
}

}  // namespace wt
