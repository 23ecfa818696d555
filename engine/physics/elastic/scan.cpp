#include "engine/physics/elastic/scan.hpp"

#include <fmt/format.h>

#include "engine/model/complete.hpp"
#include "engine/physics/elastic/pieces/piece.hpp"
#include "engine/physics/elastic/probe_settings.hpp"
#include "engine/scene/edit.hpp"
#include "engine/scene/item_keys.hpp"
#include "engine/sim/fitting.hpp"

namespace wt {
namespace {

constexpr double most_samples = 2e8;

struct Need {
    std::optional<ProbeKind> kind;  // or any but a ring
    std::string_view noun, words;
};

Need need_of(ScanKind kind) {
    switch (kind) {
        case ScanKind::sector: return {ProbeKind::array, "array", "a sector scan needs a phased array"};
        case ScanKind::linear: return {ProbeKind::array, "array", "a linear scan needs a phased array"};
        case ScanKind::tfm: return {ProbeKind::array, "array", "a tfm scan needs a phased array"};
        case ScanKind::tomography: return {ProbeKind::ring, "ring", "tomography needs a probe that is a ring"};
        default: return {std::nullopt, "probe", "a scan needs a probe"};
    }
}

// The active aperture of a linear scan. It is a quarter of an array that has none.
int stepped_elements(const Record& array) {
    return array.value_or(key::probe::active, std::max(array[key::probe::elements] / 4, 1));
}

int shots_of(const Scene& scene) {
    if (scene.table("scan")[key::scan::kind] != ScanKind::linear) return scene.table("scan")[key::scan::shots];
    const Record& array = scanning_probe(scene);
    if (stepped_elements(array) < array[key::probe::elements])
        return array[key::probe::elements] - stepped_elements(array) + 1;
    throw InputError(array.origin(key::probe::active),
                     fmt::format("a linear scan steps the active elements along the array, so they must be fewer than "
                                 "its {}",
                                 array[key::probe::elements]));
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
    const Need need = need_of(scan[key::scan::kind]);
    std::vector<std::string_view> names;
    for (const Record& source : scene.sources()) {
        if (is_off(source) || !key::probe::is_probe(source)) continue;
        if (need.kind ? source[key::probe::kind] != *need.kind : source[key::probe::kind] == ProbeKind::ring) continue;
        if (!scan.has(key::scan::probe) || scan[key::scan::probe] == source[key::name]) return source;
        names.emplace_back(std::get<std::string>(*source.value(key::name)));
    }
    if (scan.has(key::scan::probe))
        throw InputError(scan.origin(key::scan::probe), unknown(need.noun, scan[key::scan::probe], names));
    throw InputError(scan.origin(key::scan::kind), fmt::format("{}; add one", need.words));
}

Scene scanned_with(Scene scene, const std::string& probe) {
    Record& scan = scene.records_to_edit("scan").front();
    if (!probe.empty() && !scan.has(key::scan::probe)) scan.set(key::scan::probe, probe);
    return scene;
}

Scene with_probe_alone(Scene scene, const Record& probe) {
    scene.replace_records("source", {probe});
    scene.replace_records("receiver", {});
    scene.replace_records("survey", {Record(scene.schema().section("survey"))});
    return scene;
}

std::array<Point, 2> scan_ends(const Model& model, const Record& source) {
    const Grid& grid = model.grid();
    const Probe probe = lay_out(model, source);
    const Point at = source[key::place::at],
                along = probe.kind == ProbeKind::immersion ? Point{1, 0} : probe.sender.tangent();
    const double span =
        probe.sender.width / 2 + (probe.kind == ProbeKind::tofd ? (probe.sender.centre - at).length() : 0);
    const std::optional<TestPiece> piece = piece_of(model.scene());
    const auto end = [&](const Param<Point>& param, Point toward) {
        const Point quarter{toward.x * grid.size.x / 4, toward.z * grid.size.z / 4};
        Point far = grid.nearest_inside(at + quarter + toward * span) - toward * span;
        // A probe cannot ride over the cap of a weld.
        if (piece && piece->clearance > 0 && probe.has_wedge() && !probe.is_pair) {
            const double side = std::copysign(1.0, at.x - piece->datum.x);
            far.x = piece->datum.x + side * std::max(side * (far.x - piece->datum.x), piece->clearance + span);
        }
        return model.scene().table("scan").value_or(param, grid.nearest_inside(tidy(far, grid)));
    };
    return {end(key::scan::from, along * -1), end(key::scan::to, along)};
}

std::array<double, 2> scan_angles(const Model& model, const Record& source) {
    std::array<double, 2> usual{-40, 40};
    if (const Probe probe = lay_out(model, source); probe.array && probe.array->has_wedge() && probe.speed > 0) {
        const double side = std::copysign(1.0, probe.array->slope),
                     own = side * std::round(degrees(angle_in_part(probe.array->slope, probe.speed)));
        const bool is_for_welds = wave_of(source) == Wave::shear && own > 35 && own < 75;
        usual = {side * (is_for_welds ? 40 : std::min(own, 60.0) - 20),
                 side * (is_for_welds ? 70 : std::min(own, 60.0) + 20)};
    }
    const Record& scan = model.scene().table("scan");
    return {scan.value_or(key::scan::first_angle, usual[0]), scan.value_or(key::scan::last_angle, usual[1])};
}

std::optional<Legs> chosen_legs(const Scene& scene) {
    const Record& scan = scene.table("scan");
    return scan.has(key::scan::legs) ? std::optional(scan[key::scan::legs]) : std::nullopt;
}

Edits edits_to_aim(const Record& probe, const Record& aimed) {
    Edits edits;
    for (const ParamInfo* param : std::initializer_list<const ParamInfo*>{&key::place::at, &key::probe::angle,
                                                                          &key::probe::active, &key::probe::first}) {
        if (aimed.has(*param) && (!probe.has(*param) || *probe.value(*param) != *aimed.value(*param)))
            edits.emplace_back(set_value(probe, *param, *aimed.value(*param)));
    }
    return edits;
}

Scan::Scan(const Scene& scene, Backend backend)
    : Study(shots_of(scene)),
      simulation_(for_many_runs(with_probe_alone(scene, scanning_probe(scene))), backend),
      probe_(simulation_.start().sources().front()),
      ends_(scan_ends(simulation_.model(), probe_)),
      angles_(scan_angles(simulation_.model(), probe_)),
      steps_(step_at(scene.duration(), simulation_.time_step())) {
    const Record& scan = scene.table("scan");
    check_on_grid(scan, simulation_.grid());
    if (kind() == ScanKind::b ? ends_[0] == ends_[1] : kind() == ScanKind::sector && angles_[0] == angles_[1])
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

double Scan::angle_of(int shot) const { return std::lerp(angles_[0], angles_[1], shot / (runs() - 1.0)); }

Record Scan::aimed(Record probe, int shot) const {
    if (kind() == ScanKind::sector) return probe.set(key::probe::angle, rounded(angle_of(shot), 12));
    if (kind() == ScanKind::linear)
        return probe.set(key::probe::active, 1.0 * stepped_elements(probe)).set(key::probe::first, shot + 1.0);
    return probe.set(key::place::at, resting_place(simulation_.model(), probe_, place_of(shot)));
}

void Scan::aim() {
    const Record& now = simulation_.start().sources().front();
    simulation_.edit(edits_to_aim(now, aimed(now, static_cast<int>(shots_.size()))));
    simulation_.restart();
}

void Scan::end_run() {
    const Probe& probe = probes_of(simulation_).front();
    const Ascan rf = recorder_.take(probe);
    const double angle =
        kind() == ScanKind::sector ? angle_of(static_cast<int>(shots_.size())) : degrees(probe.sender.angle);
    shots_.push_back({probe, simulation_.now().sources().front()[key::place::at], angle, rf, rf.as(Echo::envelope)});
}

}  // namespace wt
