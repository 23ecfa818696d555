#include "engine/physics/elastic/pieces/sampling.hpp"

#include <array>

#include "engine/model/materials.hpp"
#include "engine/model/physics.hpp"
#include "engine/model/resolution.hpp"
#include "engine/physics/elastic/medium.hpp"
#include "engine/physics/elastic/pieces/piece.hpp"
#include "engine/physics/elastic/probe.hpp"
#include "engine/physics/elastic/probe_settings.hpp"
#include "engine/scene/item_keys.hpp"

namespace wt {
namespace {

constexpr double trade_frequency = 2e6, most_derived_cells = 6e6, fewest_through = 24;

double speed_in_piece(const Scene& scene, Wave wave) {
    const auto speed = [&](const ParamInfo& param) {
        return std::get<double>(*value_in_force(scene, *shape_of_piece(scene), param));
    };
    return wave == Wave::shear && speed(key::elastic::vs) > 0 ? speed(key::elastic::vs) : speed(key::elastic::vp);
}

// Without a source, that of a shear probe.
Bandwidth band_of(const Scene& scene, const Record* source, double slowest) {
    const double frequency = source != nullptr && source->gives(key::source::frequency)
                                 ? (*source)[key::source::frequency]
                                 : trade_frequency;
    if (source != nullptr && !key::probe::is_probe(*source)) return {2.5 * frequency};
    const double cycles = source != nullptr && source->has(key::source::cycles) ? (*source)[key::source::cycles] : 4;
    const double shear = speed_in_piece(scene, Wave::shear);
    const bool is_compression = source != nullptr && wave_of(*source) == Wave::p && shear < 1.1 * slowest;
    return {1.5 * frequency, frequency, std::numbers::inv_sqrt3 / cycles,
            is_compression ? speed_in_piece(scene, Wave::p) / shear : 1};
}

bool carries(const Scene& scene, Point size, double spacing, const Bandwidth& band, double slowest) {
    const Grid grid{.size = size, .spacing = spacing, .order = scene.grid().value_or(key::grid::order, 4)};
    return slowest / band.highest / spacing >= cells_needed(scene.physics(), grid, std::max(size.x, size.z), band);
}

// Of what is on, since the other pieces of a bench may be slower.
double slowest_on_bench(const Scene& scene) {
    double slowest = speed_in_piece(scene, Wave::shear);
    const Medium& medium = scene.physics().medium();
    for (const Record& shape : scene.shapes()) {
        if (!is_off(shape)) slowest = std::min(slowest, medium.slowest_given(scene, shape));
    }
    return std::min(slowest, medium.slowest_given(scene, scene.medium()));
}

}  // namespace

double usual_piece_spacing(const Scene& scene) {
    // Each fits a whole number of times into ten.
    constexpr std::array steps{10.0, 8.0, 6.25, 5.0, 4.0, 3.125, 2.5, 2.0, 1.6, 1.25};
    const Point size = scene.grid()[key::grid::size];
    const double slowest = slowest_on_bench(scene);
    std::vector<Bandwidth> bands;
    for (const Record& source : scene.sources()) {
        if (!is_off(source) && (key::probe::is_probe(source) || source.gives(key::source::frequency)))
            bands.push_back(band_of(scene, &source, slowest));
    }
    if (bands.empty()) bands.push_back(band_of(scene, nullptr, slowest));
    const double finest = std::max({std::sqrt(size.x * size.z / most_derived_cells), std::max(size.x, size.z) / 2e4,
                                    key::grid::spacing.range.low});
    const double coarsest = piece_of(scene)->thickness / fewest_through;
    double spacing = std::pow(10.0, std::ceil(std::log10(std::max(coarsest, finest))));
    for (double decade = spacing / 10;; decade /= 10) {
        for (const double step : steps) {
            if (step * decade < 0.999 * finest) return spacing;
            spacing = rounded(step * decade, 4);
            const auto is_carried = [&](const Bandwidth& band) { return carries(scene, size, spacing, band, slowest); };
            if (spacing <= coarsest && std::ranges::all_of(bands, is_carried)) return spacing;
        }
    }
}

double usual_probe_frequency(const Scene& scene, const Grid& grid, const Record& probe) {
    const double slowest = slowest_on_bench(scene);
    if (carries(scene, grid.size, grid.usual_spacing(), band_of(scene, &probe, slowest), slowest))
        return trade_frequency;
    return std::min(trade_frequency, highest_burst(scene.physics(), grid, slowest));
}

double usual_piece_duration(const Scene& scene) {
    const TestPiece piece = piece_of(scene).value();
    const auto echo_time = [&](Wave wave, bool is_straight) {
        const bool is_block = is_calibration_block(piece.kind);
        return 2 * (is_straight && !is_block ? std::min(piece.reach, 3.2 * piece.thickness) : piece.reach) /
               speed_in_piece(scene, wave);
    };
    double duration = 0;
    for (const Record& source : scene.sources()) {
        if (is_off(source) || !key::probe::is_probe(source)) continue;
        const bool is_straight = beam_angle_of(source) == 0 && source[key::probe::kind] != ProbeKind::array &&
                                 source[key::probe::kind] != ProbeKind::tofd;
        const double firing = 6 / source.value_or(key::source::frequency, trade_frequency),
                     wedge = is_straight ? 0 : probe_width_of(source) / wedge_speed;
        const bool is_immersed = source[key::probe::kind] == ProbeKind::immersion;
        const double water = is_immersed ? 2 * piece.datum.z / slowest_on_bench(scene) : 0;
        duration = std::max(duration, echo_time(wave_of(source), is_straight) + firing + wedge + water);
    }
    return rounded(duration > 0 ? duration : echo_time(Wave::shear, false), 2);
}

double beam_angle_of(const Record& probe) {
    const double lean = probe[key::probe::kind] == ProbeKind::angle ? 1 : probe[key::probe::wedge];
    return probe.value_or(key::probe::angle, lean == 0 ? 0 : std::copysign(45.0, lean));
}

double probe_width_of(const Record& probe) {
    if (probe[key::probe::kind] != ProbeKind::array) return probe.value_or(key::probe::width, 0.0);
    const ArrayLayout array{.elements = probe[key::probe::elements],
                            .pitch = probe.value_or(key::probe::pitch, 0.0),
                            .slope = radians(std::abs(probe[key::probe::wedge]))};
    // A probe is given 0.7 of its width ahead of it, and the nose of a wedge must fit in that.
    return array.has_wedge() ? 1.45 * array.foot(wedge_speed).high : array.elements * array.pitch;
}

}  // namespace wt
