#include "app/panels/drawer_tabs.hpp"

#include "app/panels/processing_panel.hpp"
#include "app/tools/avo_plot.hpp"
#include "app/tools/fk_plot.hpp"
#include "app/tools/gather_plot.hpp"
#include "app/tools/measuring.hpp"
#include "app/tools/phase_picking.hpp"
#include "app/tools/survey_desk.hpp"
#include "app/tools/survey_plots.hpp"
#include "app/tools/trace_plots.hpp"
#include "engine/scene/locating_keys.hpp"

namespace wt {
namespace {

DrawerOptions trace_options(const Scene& scene) {
    if (scene.records("survey").empty()) return {};
    return {{&scene.survey(), &key::survey::mute, "Mute"}};
}

DrawerOptions gather_options(const Scene& scene) {
    DrawerOptions options = trace_options(scene);
    options.insert(options.begin(), {&scene.view(), &key::view::time_gain});
    return options;
}

template <bool wiggles>
void plot_gather(Session& session, const MutedTraces& traces, const Camera& camera, const ImRect& area) {
    draw_gather(session, traces, camera, area, wiggles);
}

DrawerOptions survey_options(const Scene& scene) { return {{&processing_of(scene), &key::processing::nmo, {}, 1.3F}}; }

bool has_seismic_line(const Session& session) {
    return has_processing(session.scene()) && !hides_source(session.scene()) &&
           std::ranges::any_of(session.simulation().channels(), &Channel::in_line);
}

// A single shot has these tabs only if its scene asks for them.
bool has_survey(const Session& session) {
    const Scene& scene = session.scene();
    const auto& tab = std::get<std::string>(*scene.view().value(key::view::drawer));
    return has_traces(session) && !hides_source(scene) &&
           (scene.survey()[key::survey::shots] > 1 || tab == "survey" || tab == "stack");
}

}  // namespace

bool has_traces(const Session& session) {
    const std::vector<Channel>& recorded = session.document.player().traces().channels();
    return !session.simulation().model().scene().receivers().empty() ||
           (!recorded.empty() && recorded[0].field != Channel::echo);
}

// clang-format off
std::vector<DrawerTab> common_tabs() {
    return {
        {.key = "traces", .name = "Traces", .help = "What each receiver has recorded.", .least_share = 0.26F,
         .plot_traces = draw_traces, .options = trace_options, .is_simple = true},
        {.key = "spectrum", .name = "Spectrum", .help = "The frequencies in each trace.", .least_share = 0.26F,
         .plot_traces = draw_spectra},
        {.key = "gather", .name = "Gather", .help = "A line of receivers as an image, with time running down.",
         .least_share = 0.38F, .plot_traces = plot_gather<false>, .options = gather_options,
         .draw_tools = draw_gather_tools},
        {.key = "wiggles", .name = "Wiggles", .help = "The same gather, trace by trace.", .least_share = 0.38F,
         .plot_traces = plot_gather<true>, .options = gather_options, .draw_tools = draw_gather_tools},
        {.key = "f-k", .name = "f-k", .help = "The gather by frequency and wavenumber, and by frequency and phase speed.",
         .least_share = 0.42F, .has_content = has_seismic_line, .plot_traces = draw_plane_waves,
         .hides_when_empty = true, .draw_tools = draw_filter_button},
        {.key = "survey", .name = "Survey", .help = "Records every shot, to sort the traces and pick their speeds.",
         .least_share = 0.5F, .has_content = has_survey, .plot = draw_survey, .options = survey_options,
         .options_room = 450, .hides_when_empty = true, .side_run = survey_run, .draw_tools = draw_survey_tools},
        {.key = "stack", .name = "Stack", .help = "The traces of each midpoint, corrected for moveout and summed.",
         .least_share = 0.46F, .has_content = has_survey, .plot = draw_stack, .options = survey_options,
         .options_room = 450, .hides_when_empty = true, .side_run = survey_run, .draw_tools = draw_stack_tools},
        {.key = locating_tab, .name = "Locate", .help = "Pick the P and S waves, to find where the earthquake is.",
         .least_share = 0.44F, .has_content = can_locate, .plot_traces = draw_phase_picker,
         .options = [](const Scene&) { return DrawerOptions{}; }, .options_room = 200, .hides_when_empty = true,
         .is_simple = true},
        {.key = "profile", .name = "Profile", .help = "The field along the line that you have drawn.",
         .least_share = 0.26F,
         .has_content = [](const Session& session) { return session.scene().view().has(key::view::profile); },
         .plot = draw_profile, .hides_when_empty = true},
        {.key = "avo", .name = "AVO", .help = "The strength of the first echo against its angle, beside Zoeppritz's curves.",
         .least_share = 0.34F, .has_content = has_avo, .plot = draw_avo, .hides_when_empty = true},
    };
}
// clang-format on

}  // namespace wt
