#include "app/panels/drawer_tabs.hpp"

#include "app/tools/avo_plot.hpp"
#include "app/tools/gather_plot.hpp"
#include "app/tools/measuring.hpp"
#include "app/tools/trace_plots.hpp"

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
    session.locals.get<GatherPlot>().draw(session, traces, camera, area, wiggles);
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
         .least_share = 0.34F, .plot_traces = plot_gather<false>, .options = gather_options},
        {.key = "wiggles", .name = "Wiggles", .help = "The same gather, trace by trace.", .least_share = 0.34F,
         .plot_traces = plot_gather<true>, .options = gather_options},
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
