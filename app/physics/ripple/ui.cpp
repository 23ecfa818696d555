#include "app/physics/ripple/ui.hpp"

#include "app/physics/ripple/listening.hpp"
#include "app/physics/ripple/screen_plot.hpp"
#include "app/physics/ripple/soundtrack.hpp"
#include "app/tools/placing.hpp"
#include "engine/physics/ripple/keys.hpp"

namespace wt {
namespace {

class TankTools : public ToolFacet {
public:
    TankTools() { offers_plane_wave = true; }

    std::string_view line_drawer(const Scene& /*scene*/) const override { return "screen"; }

    // A steady one, from the left.
    Record new_plane_wave(const Session& session) const override {
        const Grid& grid = session.simulation().grid();
        const double x = rounded(grid.size.x / 30, 1);
        Record wave = new_source(session, {x, 0}, Point{x, grid.size.z});
        if (source_to_copy(session, true) != nullptr || kind_of_tank(session.scene()) != TankKind::water) return wave;
        // A sine holds nothing above its frequency, so the grid carries a higher one than it does for a pulse.
        wave.set(key::source::wavelet, std::string("sine"))
            .set(key::source::frequency, rounded(2 * wave[key::source::frequency], 1));
        return wave.set(key::source::amplitude, rounded(showing_amplitude(session, wave) / 2, 2));
    }
};

bool has_screen(const Session& session) {
    return std::ranges::any_of(session.simulation().channels(), &Channel::in_line);
}

class TankPanels : public PanelFacet {
public:
    TankPanels() {
        tabs.insert(tabs.begin() + 1, {.key = "screen",
                                       .name = "Screen",
                                       .help = "How strong the wave is along a line of receivers.",
                                       .least_share = 0.26F,
                                       .has_content = has_screen,
                                       .plot_traces = draw_screen,
                                       .hides_when_empty = true,
                                       .is_simple = true});
    }

    Commands commands(Workspace& workspace) const override {
        if (kind_of_tank(workspace.scene()) != TankKind::sound) return {};
        return {{.menu = Menu::run,
                 .name = "Listen",
                 .keys = {{'I'}},
                 .act = [&] { toggle_listening(workspace); },
                 .help = std::string(listening_help),
                 .is_on = is_listening(workspace),
                 .is_simple = true}};
    }

    std::unique_ptr<Soundtrack> soundtrack(const Scene& scene) const override {
        return kind_of_tank(scene) == TankKind::sound ? tank_soundtrack() : nullptr;
    }

    void draw_experiment(Workspace& workspace) const override {
        if (kind_of_tank(workspace.scene()) == TankKind::sound) draw_listening(workspace);
    }
};

}  // namespace

PhysicsUi ripple_ui() { return {.tools = std::make_shared<TankTools>(), .panels = std::make_shared<TankPanels>()}; }

}  // namespace wt
