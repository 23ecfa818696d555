#include "app/tools/placing.hpp"

#include "app/view/markers.hpp"
#include "engine/physics/elastic/surface.hpp"
#include "engine/physics/quake/keys.hpp"
#include "engine/physics/tsunami/keys.hpp"

namespace wt {
namespace {

// The amplitude that fills the colour scale.
double showing_amplitude(const Workspace& workspace, Record source) {
    const Model& model = workspace.simulation().model();
    const Record& view = workspace.scene().view();
    const double loudness = view.value_or(key::view::clip, workspace.scales().field) *
                            std::pow(10.0, -std::min(view[key::view::gain], 0.0) / 20);
    source.unset(key::source::amplitude);
    return std::min(rounded(loudness / model.physics().expected_amplitude(model, source), 2),
                    source.section().find(key::source::amplitude.key)->range.high);
}

// Like the selected source, or else the first. A click on the surface is the epicentre of all but a force.
Record new_quake(const Workspace& workspace, Point place) {
    const Model& model = workspace.simulation().model();
    const Record* like = workspace.selection.starts_with("source.") ? workspace.selected() : nullptr;
    if (like == nullptr && !model.scene().sources().empty()) like = model.scene().sources().data();
    Record source = like != nullptr ? *like : plain_source(model, model.grid().centre());
    source.unset(key::source::delay);
    if (place.z == 0 && source[key::quake::kind] != QuakeKind::force) place.z = source[key::place::at].z;
    return source.set(key::place::at, place);
}

template <class Kind>
Record of_kind(const Model& model, std::string_view section, const Param<Kind>& param, Kind kind) {
    return Record(model.physics().section(section))
        .set(param, std::string(param.choices[static_cast<std::size_t>(kind)]));
}

}  // namespace

Point live_place(const Model& model, Point place) {
    const Grid& grid = model.grid();
    place = grid.nearest_inside(place);
    if (grid.is_geographic()) return grid.nearest_inside(tidy({std::remainder(place.x, 360), place.z}, grid));
    if (grid.is_3d()) return grid.nearest_inside(tidy(place, grid));
    if (model.physics().traits().mask != Mask::empty) {
        place = grid.clear_of_edges(place, 2 * grid.spacing, {Edge::free});
    } else if (model.is_masked(model.material(place, Role::part))) {
        place = nearest_surface(model, place).value_or(place);
    }
    return grid.nearest_inside(tidy(place, grid));
}

std::pair<Point, Point> live_line(const Model& model, Point from, Point to) {
    const Point start = live_place(model, from), end = live_place(model, to);
    if (!model.grid().is_geographic()) return {start, end};
    const double turns = std::round((to.x - from.x - (end.x - start.x)) / 360);
    return {start, tidy(end + Point{360 * turns, 0}, model.grid())};
}

Record new_source(const Workspace& workspace, Point from, std::optional<Point> to) {
    if (workspace.simulation().grid().is_3d()) return new_quake(workspace, from);
    const Record* like = workspace.selected();
    const bool copies = like != nullptr && like->section().name == "source" && !key::probe::is_probe(*like) &&
                        !present_places(workspace.simulation(), *like).empty() &&
                        (!to || key::source::has_wavelet(*like));
    Record source = copies ? *like : plain_source(workspace.simulation().model(), from);
    for (const ParamInfo* param : std::initializer_list<const ParamInfo*>{
             &key::source::delay, &key::source::velocity, &key::place::at, &key::place::from, &key::place::to})
        source.unset(*param);
    to ? source.set(key::place::from, from).set(key::place::to, *to) : source.set(key::place::at, from);
    if (to && !source.uses(*source.section().find(key::place::from.key)))
        source.set(key::fault::kind, std::string("hump"));
    if (workspace.simulation().grid().is_geographic()) return source;
    if (copies && key::place::is_line(*like) == to.has_value()) return source;

    if (!copies)
        source.set(key::source::frequency, std::min(source[key::source::frequency], workspace.scales().frequency));
    return source.set(key::source::amplitude, showing_amplitude(workspace, source));
}

Record new_probe(const Workspace& workspace, ProbeKind kind, Point place) {
    const Simulation& simulation = workspace.simulation();
    Record probe = of_kind(simulation.model(), "source", key::probe::kind, kind);
    probe.set(key::place::at, resting_place(simulation.model(), probe, place));
    // The highest burst that the slowest material carries, or else that of the probes that are there.
    const double cells = 1.5 * simulation.physics().traits().cells_per_wavelength;
    const double slowest = std::min<double>(simulation.stats().slowest, background_speed(workspace.scene()));
    double frequency = rounded_down(slowest / (cells * simulation.grid().spacing), 2);
    if (!simulation.probes().empty()) frequency = std::min(frequency, workspace.scales().frequency);
    probe.set(key::source::frequency,
              std::clamp(frequency, key::source::frequency.range.low, key::source::frequency.range.high));
    return probe.set(key::source::amplitude, showing_amplitude(workspace, probe));
}

Record new_flaw(const Model& model, FlawKind kind, Point from, Point to) {
    const Grid& grid = model.grid();
    Record flaw = of_kind(model, "flaw", key::flaw::kind, kind);
    const auto place = [&](Point p) { return grid.nearest_inside(tidy(p, grid)); };
    const auto length = [&](double metres) { return tidy(std::max(std::abs(metres), 2 * grid.spacing), grid); };
    const double usual = std::min(grid.size.x, grid.size.z) / 10;
    const bool clicked = place(from) == place(to);
    switch (kind) {
        case FlawKind::hole:
            return flaw.set(key::shape::at, place(from))
                .set(key::flaw::diameter, length(clicked ? usual : 2 * (to - from).length()));
        case FlawKind::crack:
            return flaw.set(key::place::from, place(clicked ? from - Point{usual, 0} : from))
                .set(key::place::to, place(clicked ? from + Point{usual, 0} : to));
        case FlawKind::notch: {
            const Point mouth = place(nearest_surface(model, from).value_or(from));
            if (clicked && (to - mouth).length() < usual / 2)
                to = mouth + inward_normal(matter_of(model), mouth, grid.spacing) * usual;
            return flaw.set(key::place::from, mouth).set(key::place::to, place(to));
        }
        default: break;
    }
    if (clicked && kind == FlawKind::grain) return flaw;
    const Point size = clicked ? Point{3 * usual, 2 * usual} : to - from;
    return flaw.set(key::shape::at, place(between(from, to, 0.5)))
        .set(key::shape::size, Point{length(size.x), length(size.z)});
}

Edits change_of_kind(const Workspace& workspace, const Record& source, const std::string& kind) {
    Edits edits{set_value(source, key::source::kind, kind)};
    Record changed = source;
    changed.set(key::source::kind, kind);
    if (workspace.simulation().grid().is_3d() && (kind == "force" || source[key::source::kind] == "force")) {
        edits.emplace_back(set_value(source, key::source::wavelet, std::nullopt));
        edits.emplace_back(
            set_value(source, key::source::amplitude,
                      kind == "force" ? std::optional<Value>(showing_amplitude(workspace, changed)) : std::nullopt));
        const double magnitude = 5 + std::log10(showing_amplitude(workspace, changed)) / 1.5;
        if (kind != "force")
            edits.emplace_back(
                set_value(source, key::quake::magnitude, std::clamp(rounded(magnitude, 2), -10.0, 10.0)));
    }
    if (!workspace.scene().physics().has_probes()) return edits;
    if (key::probe::is_probe(changed)) {
        const Point place = resting_place(workspace.simulation().model(), changed, places_of(source).front());
        changed.set(key::place::at, place).unset(key::place::from);
        changed.unset(key::place::to);
        edits.emplace_back(set_value(source, key::place::at, place));
        // What suited one kind of probe seldom suits another.
        for (const ParamInfo* param : std::initializer_list<const ParamInfo*>{&key::probe::angle, &key::probe::wave})
            edits.emplace_back(set_value(source, *param, std::nullopt));
        if (key::probe::is_probe(source)) return edits;
    }
    edits.emplace_back(set_value(source, key::source::amplitude, showing_amplitude(workspace, changed)));
    return edits;
}

}  // namespace wt
