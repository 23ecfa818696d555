#include "app/physics/acoustic/ui.hpp"

#include "app/physics/acoustic/imaging_controls.hpp"
#include "app/physics/acoustic/inversion_plot.hpp"
#include "app/physics/acoustic/migration_plot.hpp"

namespace wt {
namespace {

class SeismicView : public ViewFacet {
    bool hides_medium(const Scene& scene) const override { return hides_truth(scene); }
    bool is_veiled(const Scene& scene) const override { return hides_truth(scene); }
    std::string small_print(const Scene& scene) const override {
        return hides_truth(scene) ? "The true model is hidden" : "";
    }
};

template <ImagingKind kind>
bool images_by(const Session& session) {
    return imaging_kind(session.scene()) == kind;
}

template <class Plot>
void plot_imaging(Session& session, const Camera& camera, const ImRect& area) {
    keep_imaging(session, area);
    session.scene_locals.get<Plot>().draw(session, camera, area);
}

template <class Run>
std::unique_ptr<SideRun> run_of(const Simulation& simulation) {
    return std::make_unique<Run>(simulation);
}

DrawerOptions migration_options(const Scene& scene) { return {{&scene.table("imaging"), &key::imaging::gain}}; }

class SeismicPanels : public PanelFacet {
public:
    SeismicPanels() {
        sections = {
            {"Imaging", draw_imaging, [](const Scene& scene) { return imaging_kind(scene) != ImagingKind::none; }}};
        // clang-format off
        tabs.insert(tabs.begin(), {
            {.key = "migration", .name = "Migration", .help = "The image that the shots make of the ground, as it forms.",
             .least_share = 0.5F, .has_content = images_by<ImagingKind::rtm>, .plot = plot_imaging<MigrationPlot>,
             .draw_buttons = draw_imaging_buttons, .options = migration_options, .options_room = 220,
             .hides_when_empty = true, .leads = true, .side_run = run_of<MigrationRun>, .is_simple = true},
            {.key = "inversion", .name = "Inversion", .help = "The speeds that the traces lead to, as they are found.",
             .least_share = 1, .has_content = images_by<ImagingKind::fwi>, .plot = plot_imaging<InversionPlot>,
             .draw_buttons = draw_imaging_buttons,
             .hides_when_empty = true, .leads = true, .side_run = run_of<InversionRun>, .is_simple = true}});
        // clang-format on
    }
};

}  // namespace

PhysicsUi acoustic_ui() {
    return {.view = std::make_shared<SeismicView>(), .panels = std::make_shared<SeismicPanels>()};
}

}  // namespace wt
