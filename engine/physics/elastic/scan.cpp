#include "engine/physics/elastic/scan.hpp"

#include <fmt/format.h>

#include "engine/model/complete.hpp"
#include "engine/scene/edit.hpp"
#include "engine/scene/item_keys.hpp"
#include "engine/sim/fitting.hpp"

namespace wt {
namespace {

constexpr double most_samples = 2e8;

Scene scanned_scene(Scene scene) {
    scene.records_to_edit("source") = {Record(scanning_probe(scene))};
    scene.records_to_edit("receiver").clear();
    scene.records_to_edit("survey") = {Record(scene.schema().section("survey"))};
    return for_many_runs(std::move(scene));
}

}  // namespace

void EchoRecorder::operator()(std::int64_t step, std::span<const float> row) {
    // The channels of probes come last.
    const std::vector<Channel>& channels = simulation_.channels();
    for (std::size_t i = channels.size(); i > 0 && channels[i - 1].field == Channel::echo; --i) {
        std::vector<float>& echo = echoes_[channels[i - 1].receiver];
        echo.resize(static_cast<std::size_t>(step));
        echo.push_back(row[i - 1]);
    }
}

Ascan EchoRecorder::take(const Probe& probe) {
    return {0, simulation_.time_step(), std::exchange(echoes_[probe.name], {})};
}

const Record& scanning_probe(const Scene& scene) {
    const Record& scan = scene.table("scan");
    const bool sweeps = scan[key::scan::kind] == ScanKind::sector;
    std::vector<std::string_view> names;
    for (const Record& source : scene.sources()) {
        if (is_off(source) || !key::probe::is_probe(source) || (sweeps && source[key::probe::kind] != ProbeKind::array))
            continue;
        if (!scan.has(key::scan::probe) || scan[key::scan::probe] == source[key::name]) return source;
        names.emplace_back(std::get<std::string>(*source.value(key::name)));
    }
    if (scan.has(key::scan::probe))
        throw InputError(scan.origin(key::scan::probe),
                         unknown(sweeps ? "array" : "probe", scan[key::scan::probe], names));
    throw InputError(scan.origin(key::scan::kind),
                     sweeps ? "a sector scan needs a phased array; add one" : "a scan needs a probe; add one");
}

std::array<Point, 2> scan_ends(const Model& model, const Record& source) {
    const Grid& grid = model.grid();
    const Probe probe = lay_out(model, source);
    const Point at = source[key::place::at],
                along = probe.kind == ProbeKind::immersion ? Point{1, 0} : probe.sender.tangent();
    const double span =
        probe.sender.width / 2 + (probe.kind == ProbeKind::tofd ? (probe.sender.centre - at).length() : 0);
    const auto end = [&](const Param<Point>& param, Point toward) {
        const Point quarter{toward.x * grid.size.x / 4, toward.z * grid.size.z / 4};
        const Point far = grid.nearest_inside(at + quarter + toward * span) - toward * span;
        return model.scene().table("scan").value_or(param, grid.nearest_inside(tidy(far, grid)));
    };
    return {end(key::scan::from, along * -1), end(key::scan::to, along)};
}

Scan::Scan(const Scene& scene, Backend backend)
    : Study(scene.table("scan")[key::scan::shots]),
      simulation_(scanned_scene(scene), backend),
      probe_(simulation_.start().sources().front()),
      ends_(scan_ends(simulation_.model(), probe_)),
      steps_(step_at(scene.duration(), simulation_.time_step())) {
    const Record& scan = scene.table("scan");
    check_on_grid(scan, simulation_.grid());
    if (kind() == ScanKind::b ? ends_[0] == ends_[1] : angle_of(0) == angle_of(1))
        throw InputError(scan.origin(), "this scan starts where it ends");
    if (static_cast<double>(steps_) * runs() > most_samples) {
        throw InputError(scan.origin(key::scan::shots),
                         fmt::format("{} shots of {} steps are more than the {} samples that a scan can hold", runs(),
                                     steps_, format_number(most_samples)));
    }
    aim();
}

Point Scan::place_of(int shot) const {
    return kind() == ScanKind::b ? between(ends_[0], ends_[1], shot / (runs() - 1.0)) : probe_[key::place::at];
}

double Scan::angle_of(int shot) const {
    const Record& scan = simulation_.start().table("scan");
    return std::lerp(scan[key::scan::first_angle], scan[key::scan::last_angle], shot / (runs() - 1.0));
}

void Scan::aim() {
    const auto shot = static_cast<int>(shots_.size());
    simulation_.edit(
        {kind() == ScanKind::sector
             ? set_value(probe_, key::probe::angle, angle_of(shot))
             : set_value(probe_, key::place::at, resting_place(simulation_.model(), probe_, place_of(shot)))});
    simulation_.restart();
}

void Scan::end_run() {
    const Probe& probe = probes_of(simulation_).front();
    const Ascan rf = recorder_.take(probe);
    const double angle =
        kind() == ScanKind::sector ? angle_of(static_cast<int>(shots_.size())) : degrees(probe.sender.angle);
    shots_.push_back({probe, simulation_.now().sources().front()[key::place::at], angle, rf, rf.as(Echo::envelope)});
}

std::optional<float> Scan::sector_at(Point place) const {
    if (shots_.empty() || !shots_.front().probe.is_coupled()) return std::nullopt;
    const Aperture& array = shots_.front().probe.sender;
    const Point ray = place - array.centre;
    const double angle = degrees(std::atan2(ray.dot(array.tangent()), ray.dot(array.normal)));
    const double position = (angle - shots_.front().angle) / (angle_of(1) - shots_.front().angle);
    const auto last = static_cast<double>(shots_.size() - 1);
    if (position < -0.5 || position > last + 0.5) return std::nullopt;
    const auto heard = [&](double index) -> std::optional<float> {
        const Shot& shot = shots_[static_cast<std::size_t>(std::clamp(index, 0.0, last))];
        const double time = shot.probe.zero + 2 * ray.length() / shot.probe.speed;
        return time < simulation_.start().duration() ? std::optional(shot.envelope.at(time)) : std::nullopt;
    };
    const double before = std::floor(position);
    const auto first = heard(before), second = heard(before + 1);
    if (!first || !second) return std::nullopt;
    return std::lerp(*first, *second, static_cast<float>(position - before));
}

}  // namespace wt
