#include "engine/physics/elastic/capture/import.hpp"

#include <fmt/format.h>

#include "engine/model/materials.hpp"
#include "engine/physics/elastic/capture/keys.hpp"
#include "engine/physics/elastic/capture/measured.hpp"
#include "engine/physics/elastic/capture/tfm.hpp"
#include "engine/physics/elastic/medium.hpp"
#include "engine/scene/edit.hpp"
#include "engine/scene/item_keys.hpp"
#include "engine/studies/import/wizard.hpp"

namespace wt {
namespace {

const Record* array_in(const Scene* scene) {
    if (scene == nullptr || !scene->schema().has("scan")) return nullptr;
    const auto found = std::ranges::find_if(scene->sources(), [](const Record& source) {
        return !is_off(source) && source[key::probe::kind] == ProbeKind::array;
    });
    return found == scene->sources().end() ? nullptr : &*found;
}

std::vector<const Record*> built_in_solids() {
    std::vector<const Record*> solids;
    for (const Record& material : built_in_materials()) {
        if (material.value_or(key::elastic::vs, 0.0) > 0) solids.push_back(&material);
    }
    return solids;
}

// Most test pieces are of steel or aluminium, so those get the benefit of the doubt.
const Record& likeliest_solid(double speed) {
    const auto doubt = [&](const Record* material) {
        const std::string name = (*material)[key::name];
        return std::abs((*material)[key::elastic::vp] / speed - 1) -
               (name == "steel" || name == "aluminium" ? 0.025 : 0);
    };
    return *std::ranges::min(built_in_solids(), {}, doubt);
}

Preview preview_of_image(const TfmImage& image) {
    Preview preview = shaded(image.nx, image.nz, [&](int x, int z) {
        const float share =
            image.values[static_cast<std::size_t>(z) * image.nx + x] / std::max(image.full_scale, 1e-30F);
        return static_cast<float>(std::clamp(in_decibels(std::max(share, 1e-3F)), -36.0, 0.0));
    });
    preview.caption = "Its total focusing image, over 36 dB";
    return preview;
}

class CapturePlan {
public:
    CapturePlan(const Input& file, std::string variable)
        : file_(file),
          variable_(std::move(variable)),
          read_(std::make_shared<const FullMatrix>(read_full_matrix(file, variable_))) {}

    void operator()(ImportWizard& wizard) const {
        const Record* array = array_in(wizard.open());
        const Texts choices = array != nullptr ? Texts{"elastic", "this scene"} : Texts{"elastic"};
        const bool is_new = wizard.ask({"physics", "Open in",
                                        "A new plate with the array in contact; or the part that is open, with its "
                                        "array and any wedge or water.",
                                        choices.front(), choices}) == "elastic";
        if (is_new) wizard.start("elastic");
        wizard.set("scan", key::scan::kind, std::string("tfm"));
        wizard.set("scan", key::tfm::file, wizard.path_to(file_.path));
        if (!variable_.empty()) wizard.set("scan", key::tfm::variable, variable_);
        wizard.set("view", key::view::drawer, std::string("measured"));
        const FullMatrix matrix = completed(wizard);
        is_new ? lay_out_plate(wizard, matrix) : adapt_array(wizard, *array, matrix);
        wizard.preview() = preview_of_image(Tfm(Model(wizard.scene()), matrix, Backend::cpu, 4).image());
    }

private:
    // With what the file leaves out.
    FullMatrix completed(ImportWizard& wizard) const {
        double rate = 0;
        if (read_->interval == 0) {
            rate =
                wizard.ask_for(Unit::hertz, {"rate", "Sampling rate", "The file does not give its times.", "50 MHz"});
            wizard.set("scan", key::tfm::rate, rate);
            key::tfm::rate.check(rate, {"Sampling rate"});
        }
        FullMatrix matrix = timed(*read_, rate, file_);
        if (!matrix.offsets.empty()) return matrix;
        const double half_wave = rounded(2950 / matrix.frequency, 2);  // in steel
        const double pitch = wizard.ask_for(Unit::metre, {"pitch", "Pitch", "The file does not place its elements.",
                                                          format_quantity(half_wave, Unit::metre)});
        for (int i = 0; i < matrix.elements; ++i) matrix.offsets.push_back((i - (matrix.elements - 1) / 2.0) * pitch);
        return matrix;
    }

    static void adapt_array(ImportWizard& wizard, const Record& array, const FullMatrix& matrix) {
        wizard.set("scan", key::scan::probe, array[key::name]);
        wizard.edit(set_value(array, key::probe::elements, 1.0 * matrix.elements));
        wizard.edit(set_value(array, key::probe::pitch, rounded(matrix.pitch(), 5)));
        wizard.edit(set_value(array, key::probe::first, std::nullopt));
        wizard.edit(set_value(array, key::probe::active, std::nullopt));
    }

    // Returns the speed of its P waves.
    static double choose_medium(ImportWizard& wizard, double known, double heard) {
        Texts names;
        for (const Record* solid : built_in_solids()) names.push_back((*solid)[key::name]);
        const double likely = known > 0 ? known : heard > 0 ? heard : 5900;
        const std::string name =
            wizard.ask({"material", "Material",
                        known > 0 || heard > 0 ? "Proposed from the speed, which the file gives or "
                                                 "its back-wall echo shows."
                                               : "The file does not tell.",
                        likeliest_solid(likely)[key::name], names});
        const Record& material = *built_in_solids()[std::ranges::find(names, name) - names.begin()];
        const double usual = material[key::elastic::vp];
        const bool is_usual = wizard.is_answered("material") || (known == 0 && std::abs(likely / usual - 1) < 0.04);
        const double speed =
            wizard.ask_for(Unit::speed, {"speed", "Speed", "Of P waves in the part.",
                                         fmt::format("{} m/s", is_usual ? usual : rounded(likely, 4))});
        key::tfm::p_speed.check(speed, {"Speed"});
        wizard.set("medium", key::medium::material, name);
        if (speed == usual) return speed;
        wizard.set("medium", key::elastic::vp, speed);
        wizard.set("medium", key::elastic::vs, rounded(material[key::elastic::vs] * speed / usual, 4));
        return speed;
    }

    static void lay_out_plate(ImportWizard& wizard, const FullMatrix& matrix) {
        const std::optional<WallEcho> wall = wall_echo(matrix);
        const double speed = choose_medium(wizard, matrix.speed, wall ? wall->speed : 0);
        const double deepest = speed * (wall ? wall->time : matrix.time_of(matrix.samples)) / 2;
        const double thickness = wizard.ask_for(
            Unit::metre, {"thickness", "Thickness", "Proposed from the strongest echo. Half-skip views reflect there.",
                          format_quantity(deepest, Unit::metre, 3)});
        const double aperture = matrix.elements * matrix.pitch(), wavelength = speed / matrix.frequency;
        const Point size{rounded(std::max(2 * aperture, thickness), 2),
                         rounded(1.05 * thickness + std::min(3 * wavelength, thickness), 2)};
        const double spacing =
            std::clamp(wavelength / 17, std::sqrt(size.x * size.z / 1e6), std::min(size.x, size.z) / 32);
        wizard.set("grid", key::grid::size, size);
        wizard.set("grid", key::grid::spacing, rounded_down(spacing, 2));
        wizard.set("", key::top::pinned, Texts{"scan.view", "scan.p_speed", "scan.zero"});
        wizard.set("edges", key::edges::top, std::string("free"));
        wizard.set("", key::top::duration,
                   rounded(std::hypot(2 * thickness, aperture) / speed + 8 / matrix.frequency, 2));
        wizard.add(wizard.item("shape")
                       .set(key::name, std::string("below"))
                       .set(key::shape::kind, std::string("box"))
                       .set(key::shape::at, Point{size.x / 2, size.z})
                       .set(key::shape::size, Point{2 * size.x, rounded(2 * (size.z - thickness), 6)})
                       .set(key::medium::material, std::string("air")));
        wizard.add(wizard.item("source")
                       .set(key::name, std::string("array"))
                       .set(key::source::kind, std::string("array"))
                       .set(key::place::at, Point{size.x / 2, 0})
                       .set(key::probe::elements, 1.0 * matrix.elements)
                       .set(key::probe::pitch, rounded(matrix.pitch(), 5))
                       .set(key::source::frequency, matrix.frequency));
        wizard.note(fmt::format("The array of {} elements is taken to be in contact, with its centre at x = {}.",
                                matrix.elements, format_quantity(size.x / 2, Unit::metre)));
    }

    Input file_;
    std::string variable_;
    std::shared_ptr<const FullMatrix> read_;
};

// Of a file in which several arrays might be the traces.
Plan plan_for_one_of(const Input& file, const Texts& names) {
    return [file, names, plans = std::make_shared<std::map<std::string, CapturePlan>>()](ImportWizard& wizard) {
        const std::string name = wizard.ask({"variable", "Array", "Which holds the traces.", names.front(), names});
        plans->try_emplace(name, file, name).first->second(wizard);
    };
}

class CaptureImporter final : public Importer {
    Plan plan_for(const Input& file, FileFormat /*format*/) const override {
        if (!is_full_matrix(file)) return {};
        const Texts names = arrays_of_traces(file);
        return names.size() > 1 ? plan_for_one_of(file, names) : CapturePlan(file, "");
    }

    std::optional<ListSummary> summarise(const Input& file, FileFormat /*format*/) const override {
        if (!is_full_matrix(file)) return {};
        const Texts names = arrays_of_traces(file);
        const FullMatrix matrix = read_full_matrix(file, names.size() > 1 ? names.front() : "");
        return ListSummary{fmt::format("capture by an array of {} elements", matrix.elements), matrix.pairs.size()};
    }
};

}  // namespace

const Importer& capture_importer() { return *part<CaptureImporter>(); }

}  // namespace wt
