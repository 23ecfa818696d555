#include "engine/studies/output/stations.hpp"

#include "engine/studies/output/reports.hpp"
#include "engine/studies/processing/ensemble.hpp"

namespace wt {

StationGeometry flat_geometry(Point source, Point station) {
    const Point offset = station - source;
    const double azimuth = std::fmod(degrees(std::atan2(offset.x, offset.y)) + 360, 360);
    return {.distance = std::hypot(offset.x, offset.y),
            .azimuth = azimuth,
            .back_azimuth = std::fmod(azimuth + 180, 360),
            .source_depth = source.z,
            .station_depth = station.z};
}

StationGeometry Reports::geometry_of(const Model& model, Point station) const {
    return flat_geometry(shot_point(model.scene()), station);
}

std::optional<StationGeometry> geometry_at(const Model& model, Point station) {
    if (model.scene().sources().empty()) return std::nullopt;
    return reports_of(model.physics()).geometry_of(model, station);
}

Orientation orientation_of(std::string_view field, const std::optional<StationGeometry>& geometry) {
    const SeedComponent* known = seed_component(field);
    SeedComponent component = known != nullptr ? *known : SeedComponent{};
    switch (component.letter) {
        case 'Z': return {component, 0, 0};
        case 'N': return {component, 0, 90};
        case 'E': return {component, 90, 90};
        case 'R': {
            const StationGeometry place = geometry.value_or(StationGeometry{});
            if (!place.along_leads_away) component.sign = -component.sign;
            return {component, std::fmod(place.back_azimuth + 180, 360), 90};
        }
        default: return {component};
    }
}

double first_birth(const Simulation& simulation) {
    const auto sources = simulation.model().scene().sources();
    return sources.empty() ? 0 : simulation.birth(sources.front());
}

std::optional<double> origin_in_run(const Model& model, double birth) {
    if (model.scene().sources().empty()) return std::nullopt;
    return birth + pulse_of(model.scene()).zero;
}

Microseconds start_date(const Model& model, double birth) {
    const std::optional<Microseconds> origin = origin_date(model.scene());
    return origin ? *origin - std::llround(1e6 * origin_in_run(model, birth).value_or(0)) : 0;
}

}  // namespace wt
