#include "engine/physics/ripple/setup.hpp"

#include <fmt/format.h>

#include <numbers>

#include "engine/model/complete.hpp"
#include "engine/model/physics.hpp"
#include "engine/model/resolution.hpp"
#include "engine/physics/ripple/keys.hpp"

namespace wt {
namespace {

constexpr double speed_of_sound = 343;  // in air at 20 °C
constexpr double threshold_of_hearing = 20e-6, usual_level = 70, usual_pitch = 440, usual_colour = 550e-9;

// The height of a sine of that level, in pascals.
double pressure_of(double level) { return std::numbers::sqrt2 * threshold_of_hearing * from_decibels(level); }

// What an amplitude of 1 gives in a line's plane wave, or where the strength of a point is reckoned.
double height_for_unit_amplitude(const Record& source, const Scene& scene) {
    const double speed = background_speed(scene), omega = 2 * std::numbers::pi * source[key::source::frequency];
    if (key::place::is_line(source)) return 1 / (2 * speed * omega);
    const double phase = kind_of_tank(scene) == TankKind::light ? 6 * std::numbers::pi : omega / speed;  // over 1 m
    const double hankel = phase > 100 ? std::sqrt(2 / (std::numbers::pi * phase))
                                      : std::hypot(std::cyl_bessel_j(0.0, phase), std::cyl_neumann(0.0, phase));
    return hankel / (4 * speed * speed);
}

void check_kind(const Record& record, const ParamInfo& param, const Scene& scene, TankKind kind) {
    if (!record.has(param) || kind_of_tank(scene) == kind) return;
    throw InputError(record.origin(param), fmt::format(R"({} needs kind = "{}" in [medium])", param.key,
                                                       key::tank::kind.choices[static_cast<std::size_t>(kind)]));
}

void derive_amplitude(Record& source, const Scene& scene) {
    const bool is_light = kind_of_tank(scene) == TankKind::light;
    const auto amplitude = [&](double strength) {
        return (is_light ? std::sqrt(strength) : pressure_of(strength)) / height_for_unit_amplitude(source, scene);
    };
    const Param<double>& strength = is_light ? key::tank::brightness : key::tank::level;
    source.has(strength) ? derive_from(source, strength, amplitude)
                         : source.derive(key::source::amplitude, amplitude(is_light ? 1 : usual_level));
}

void derive_speeds(Scene& scene) {
    const TankKind kind = kind_of_tank(scene);
    for (const std::string_view section : {"medium", "colour", "shape"}) {
        for (Record& record : scene.records_to_edit(section)) {
            check_kind(record, key::tank::index, scene, TankKind::light);
            if (record.has(key::tank::index) || section != "medium" || kind == TankKind::water) {
                derive_from(record, key::tank::index, [](double index) { return speed_of_light / index; });
            } else {
                record.derive(key::tank::speed, kind == TankKind::light ? speed_of_light : speed_of_sound);
            }
        }
    }
}

class TankSetup final : public Setup {
public:
    void load_medium(Scene& scene) const override {
        derive_speeds(scene);
        Setup::load_medium(scene);
    }

    void complete(Scene& scene, const Grid& grid) const override {
        // A performance has a number for its detail, and must have the same drops.
        const bool pins_drops = has_auto_detail(scene) || shortening_of(scene) != 1;
        const Scene before = scene;
        double suited = 0;
        for (Record& source : scene.records_to_edit("source")) {
            check_kind(source, key::tank::level, before, TankKind::sound);
            check_kind(source, key::tank::brightness, before, TankKind::light);
            if (suited == 0 && !source.has(key::source::frequency)) suited = suited_frequency(before, grid);
            complete_tone(source, before, suited);
            if (pins_drops) fill(source, key::tank::radius, rounded(drop_radius(source, grid), 6));
        }
    }

    std::optional<Value> derived_default(const Model& model, const Record& record,
                                         const ParamInfo& param) const override {
        const Scene& scene = model.scene();
        const bool is_light = kind_of_tank(scene) == TankKind::light;
        if (param.key == key::view::colours.key && is_light) return std::string("spectral");
        if (param.key == key::tank::index.key)
            return rounded(speed_of_light / (record.has(key::tank::speed) ? record : scene.medium())[key::tank::speed],
                           4);
        if (param.stands_for != key::source::amplitude.key) return Setup::derived_default(model, record, param);
        const double height = std::abs(record[key::source::amplitude]) * height_for_unit_amplitude(record, scene);
        return rounded(is_light ? height * height : in_decibels(std::max(height / pressure_of(0), 1e-5)), 3);
    }

    Point usual_size(const Scene& scene) const override {
        return std::array{Setup::usual_size(scene), Point{9, 6},
                          Point{12e-6, 8e-6}}[static_cast<std::size_t>(kind_of_tank(scene))];
    }

    Wording wording(const Scene& scene) const override {
        return std::array{Setup::wording(scene), Wording{"Sound", "Pressure", "Pa", threshold_of_hearing},
                          Wording{"Light", "Field", ""}}[static_cast<std::size_t>(kind_of_tank(scene))];
    }

    bool prefers(const Scene& scene, const ParamInfo& stand_in) const override {
        return kind_of_tank(scene) == (stand_in.key == key::tank::level.key ? TankKind::sound : TankKind::light);
    }

    PropertyReading reading_of(const Scene& scene, const ParamInfo& property, double value) const override {
        if (property.key != key::tank::speed.key || kind_of_tank(scene) != TankKind::light) return {&property, value};
        return {&key::tank::index, speed_of_light / value};
    }

    double speed_for_wavelengths(const Scene& scene) const override {
        return kind_of_tank(scene) == TankKind::light ? speed_of_light : background_speed(scene);
    }
};

// The usual one, unless the model is far too large or too small for that.
void fill_pitch(Record& source, const Scene& scene, double suited_to_pulses) {
    const bool is_light = kind_of_tank(scene) == TankKind::light,
               is_steady = source[key::source::wavelet] == WaveletKind::sine;
    const double suited = suited_to_pulses * (is_steady ? 2 : 1),
                 usual = is_light ? speed_of_light / usual_colour : usual_pitch;
    const double frequency = is_steady && usual < 2 * suited && usual > suited / 4 ? usual : suited;
    if (!is_light) return fill(source, key::source::frequency, frequency);
    fill(source, key::source::wavelength, rounded(speed_of_light / frequency, 3));
    derive_from(source, key::source::wavelength, [](double length) { return speed_of_light / length; });
}

}  // namespace

const Setup& tank_setup() { return *part<TankSetup>(); }

void complete_tone(Record& source, const Scene& scene, double suited) {
    if (kind_of_tank(scene) == TankKind::water || key::tank::is_drops(source))
        return source.derive(key::source::amplitude, std::nullopt);
    if (!source.has(key::source::file) && !source.has(key::source::repeat))
        fill(source, key::source::wavelet, std::string("sine"));
    if (!source.has(key::source::frequency)) fill_pitch(source, scene, suited);
    derive_amplitude(source, scene);
}

double drop_radius(const Record& source, const Grid& grid) {
    return source.value_or(key::tank::radius, 8 * grid.usual_spacing());
}

}  // namespace wt
