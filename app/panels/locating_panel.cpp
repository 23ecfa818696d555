#include "app/panels/locating_panel.hpp"

#include <fmt/format.h>

#include "app/panels/controls.hpp"
#include "app/panels/figures_table.hpp"
#include "app/tools/tool_facet.hpp"
#include "app/ui/widgets.hpp"
#include "app/view/search_overlay.hpp"
#include "engine/model/rock.hpp"
#include "engine/studies/locating/hiding.hpp"
#include "engine/studies/locating/locating.hpp"
#include "engine/studies/theory/observe.hpp"

namespace wt {
namespace {

constexpr FigureColumns wide_columns{.last = 92};

std::string next_step(const Simulation& simulation, std::size_t picked) {
    if (locating_stations(simulation).size() < least_stations) return "Place three or more stations (T), well apart.";
    if (simulation.now().view()[key::view::drawer] != locating_tab)
        return "Open the Locate tab, under the map, to pick the waves.";
    if (picked < least_stations)
        return fmt::format(
            "On a seismogram, click the P wave and then the S wave, at the same point of each, such as its first "
            "swing. "
            "It takes three stations, and you have {}.",
            picked);
    if (!hides_source(simulation.now()) && marked_place(simulation)) return "";
    return simulation.grid().is_3d()
               ? "Drag the cross to where the circles meet. If they overlap, the earthquake is deep: raise the depth "
                 "until they pass through one point."
               : "Drag the cross to where the curves meet.";
}

// A bent curve has a range of them.
std::string distance_of(const Sighting& sighting, const Simulation& simulation) {
    double nearest = INFINITY, furthest = 0;
    for (const Points& line : sighting.times->locus(sighting.lag, trial_depth(simulation.now()))) {
        for (const Point place : line) {
            const double distance = pair_of_place(place - sighting.times->station(), simulation.grid()).length();
            nearest = std::min(nearest, distance), furthest = std::max(furthest, distance);
        }
    }
    if (std::isinf(nearest)) return "no circle";
    const double middle = (nearest + furthest) / 2;
    return furthest < 1.04 * nearest ? format_on_map(middle, simulation.grid())
                                     : "~" + format_on_map(middle, simulation.grid(), 2);
}

// The rule of thumb, where it is exact.
void draw_lag_rule(const Simulation& simulation) {
    const auto is_even = [&](const Property& own) {
        return simulation.stats().low[own.index] == simulation.stats().high[own.index];
    };
    const Rock rock = rock_at(simulation.model(), simulation.grid().centre());
    if (!std::ranges::all_of(simulation.physics().properties(), is_even) || rock.vs == 0 || !rock.is_isotropic())
        return;
    const Scale time = scale_for(simulation.now().duration(), Unit::second);
    ui::paragraph(fmt::format("In this rock, each 1 {} of S − P is {} from the source.", time.symbol,
                              format_on_map(time.factor * rock.vp * rock.vs / (rock.vp - rock.vs), simulation.grid())));
}

void draw_distances(const Simulation& simulation, const std::vector<Sighting>& sightings) {
    const std::optional<Point> source = revealed_place(simulation);
    const auto draw = [&](std::string_view name, std::array<std::string, 3> cells, ImU32 tint) {
        if (!source) cells = {"", cells[0], cells[1]};
        draw_figures(name, cells, tint, wide_columns);
    };
    draw("", {"S − P", simulation.grid().is_3d() ? "Radius" : "Distance", "True"}, colour::dim);
    for (const Sighting& own : sightings) {
        const double apart = pair_of_place(source.value_or(Point{}) - own.times->station(), simulation.grid()).length();
        draw(own.station,
             {format_quantity(own.lag, Unit::second, 3), distance_of(own, simulation),
              format_on_map(apart, simulation.grid())},
             station_colour(simulation, own.station));
    }
    draw_lag_rule(simulation);
}

void draw_answer(const Simulation& simulation, const std::vector<Sighting>& sightings, Point mark, Point source) {
    const Grid& grid = simulation.grid();
    const std::string miss = format_on_map(pair_of_place(mark - source, grid).length(), grid, 2);
    ui::paragraph(fmt::format("Your mark is {} from the {}.", miss, grid.is_3d() ? "epicentre" : "source"),
                  colour::accent, Font::body);
    draw_figures("", {"", "Yours", "True"}, colour::dim, wide_columns);
    if (grid.is_3d())
        draw_figures("Depth", {"", format_on_map(mark.z, grid, 2), format_on_map(source.z, grid, 2)}, colour::text,
                     wide_columns);
    const std::optional<double> time = origin_time(sightings, mark);
    if (!time) return;
    const double truth = peak_time(simulation, *sought_source(simulation));
    const Scale scale = scale_for(truth, Unit::second);
    draw_figures("Origin time", {"", format_quantity(*time, scale, 3), format_quantity(truth, scale, 3)}, colour::text,
                 wide_columns);
    ui::tooltip("Your P picks, less the time that P takes from your mark.");
    ui::paragraph("The true time is that of the middle of the pulse, so picks before its middle give an earlier one.");
}

void play_from_rest(Document& document) {
    document.control([](Player& player) {
        player.restart();
        player.set_playing(true);
    });
}

void hide_earthquake(Workspace& workspace, int seed) {
    workspace.messages.attempt([&] {
        workspace.document.edit(hide_source(workspace.simulation(), seed));
        play_from_rest(workspace.document);
        // A source that was placed by mistake would spoil the search unseen.
        workspace.ui.tool = tool::select;
    });
}

// Whoever has not moved the cross is given the best fit. The run is played again, this time in sight.
void reveal_earthquake(Workspace& workspace, const std::vector<Sighting>& sightings) {
    const Simulation& simulation = workspace.simulation();
    const std::optional<Point> fit = marked_place(simulation) ? std::nullopt : best_fit(sightings, simulation.grid());
    Edits edits = fit ? mark_at(simulation, *fit) : Edits{};
    edits.emplace_back(set_value(*hidden_source(workspace.scene()), key::locate::hidden, std::nullopt));
    workspace.document.edit(edits);
    play_from_rest(workspace.document);
}

void draw_search_buttons(Workspace& workspace, const std::vector<Sighting>& sightings) {
    const Simulation& simulation = workspace.simulation();
    const bool is_enough = sightings.size() >= least_stations;
    const float half = ui::share_of_row(2);
    if (ui::button("Best fit", "Moves the cross to the place that explains your picks best, by least squares.", false,
                   is_enough, half)) {
        if (const std::optional<Point> fit = best_fit(sightings, simulation.grid()))
            workspace.document.edit(mark_at(simulation, *fit));
    }
    ImGui::SameLine(0, px(4));
    const Edits clearing = cleared_search(workspace.scene());
    if (ui::button("Clear the picks", "A right click on a seismogram takes away one pick.", false, !clearing.empty(),
                   half))
        workspace.document.edit(clearing);
    const bool is_hidden = hides_source(workspace.scene());
    if (ui::button("Show the answer", "Shows where the earthquake is, and plays its waves.", is_hidden && is_enough,
                   is_hidden, ui::share_of_row(1)))
        reveal_earthquake(workspace, sightings);
}

void draw_hiding_row(Workspace& workspace) {
    const int seed = locating_of(workspace.scene())[key::locate::seed],
              most = static_cast<int>(key::locate::seed.range.high);
    if (ui::button("Hide a new earthquake", "Moves it to a random place that the stations can find.", false, true,
                   ui::share_of_row(1) - px(88)))
        hide_earthquake(workspace, seed % most + 1);
    ImGui::SameLine(0, px(8));
    ui::text("No.", colour::dim);
    ImGui::SameLine(0, px(4));
    const std::optional<std::string> typed =
        ui::entry(seed > 0 ? std::to_string(seed) : "", ImGui::GetContentRegionAvail().x);
    ui::tooltip("Its number. Type one, and everyone who has this scene gets the same earthquake.");
    if (!typed || typed->empty()) return;
    workspace.messages.attempt([&] {
        const double number = parse_quantity(*typed, Unit::none);
        key::locate::seed.check(number, {});
        hide_earthquake(workspace, static_cast<int>(number));
    });
}

}  // namespace

void draw_locating_panel(Workspace& workspace) {
    const Scene& scene = workspace.scene();
    const Simulation& simulation = workspace.simulation();
    if (!is_locating(scene) || sought_source(simulation) == nullptr) return;
    const std::vector<Sighting> sightings = sightings_of(simulation);
    if (const std::string words = next_step(simulation, sightings.size()); !words.empty())
        ui::paragraph(words, colour::warning, Font::body);
    if (const auto mark = marked_place(simulation), source = revealed_place(simulation); mark && source)
        draw_answer(simulation, sightings, *mark, *source);
    if (!sightings.empty()) draw_distances(simulation, sightings);
    if (simulation.grid().is_3d() && !sightings.empty())
        control(workspace, locating_of(scene), key::locate::depth, {.derived_default = 0.0});
    draw_search_buttons(workspace, sightings);
    draw_hiding_row(workspace);
    ImGui::Separator();
}

}  // namespace wt
