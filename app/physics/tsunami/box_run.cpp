#include "app/physics/tsunami/box_run.hpp"

#include <fmt/format.h>

#include "app/panels/import_panel.hpp"
#include "app/ui/widgets.hpp"
#include "engine/base/folders.hpp"
#include "engine/physics/tsunami/box_recorder.hpp"
#include "engine/scene/sea_keys.hpp"

namespace wt {
namespace {

class BoxRun final : public SideRun {
public:
    using Ending = std::function<void(BoxRecorder&)>;

    BoxRun(Document& document, const Simulation& live, const Points& region, Ending ending)
        : document_(document),
          study_(live.start(), live.backend(), region),
          seen_(live.now()),
          ending_(std::move(ending)) {
        study_.edit_view(view_like(study_.simulation().now(), seen_));
    }

    Study& study() override { return study_; }
    std::string status() const override {
        return fmt::format("Recording the wave at the coast: {:.0f} %", 100 * study_.progress());
    }

    std::int64_t play(double elapsed, double budget) override {
        const std::int64_t steps = SideRun::play(elapsed, budget);
        if (!study_.is_done()) return steps;
        document_.request([ending = ending_, recorder = std::make_shared<BoxRecorder>(std::move(study_.recorder()))] {
            ending(*recorder);
        });
        return steps;
    }

    std::optional<std::string> follow(const Scene& scene) override {
        if (effect_between(seen_, scene) > Effect::maps)
            return "The recording is cancelled, because the scene has changed";
        if (seen_.view() != scene.view()) study_.edit_view(view_like(study_.simulation().now(), seen_ = scene));
        return std::nullopt;
    }

private:
    Document& document_;
    BoxStudy study_;
    Scene seen_;
    Ending ending_;
};

// Beside the scene; a built-in one has no folder of its own.
std::filesystem::path file_for_coast(const Workspace& workspace, std::string_view ending) {
    const std::filesystem::path folder =
        workspace.files.source().empty() ? state_folder() / "coasts" : workspace.files.folder();
    std::error_code ignored;  // writing the file says why it cannot be
    std::filesystem::create_directories(folder, ignored);
    return unused_path(std::filesystem::absolute(folder) / (workspace.files.name() + std::string(ending)));
}

std::filesystem::path save_record(const Workspace& workspace, BoxRecorder& recorder) {
    if (!recorder.has_arrived())
        throw InputError(
            fmt::format("the wave does not reach the box within {}; lengthen the duration, or move the source",
                        format_quantity(workspace.scene().duration(), Unit::second)));
    std::filesystem::path path = file_for_coast(workspace, "-ocean.npz");
    write_ocean_record(path, std::move(recorder).finish());
    return path;
}

void start_box_run(Workspace& workspace, const Points& region, const BoxRun::Ending& ending) {
    workspace.runs.start_side_run([=, &document = workspace.document](const Simulation& live) {
        return std::make_shared<BoxRun>(document, live, region, ending);
    });
}

// The ocean's own floor stands in for a finer one, and opens as any grid that is dropped on the box does.
void flood_box(Workspace& workspace) {
    start_box_run(workspace, workspace.scene().table("output")[key::output::box], [&](BoxRecorder& recorder) {
        const GeoGrid floor = recorder.floor();
        const std::filesystem::path record = save_record(workspace, recorder),
                                    ground = file_for_coast(workspace, "-coast.grd");
        write_surfer(ground, floor, true);
        open_with_record(workspace, Import(ground), {{"unit", "elevation in m"}}, record);
    });
}

}  // namespace

void record_box(Workspace& workspace, const Points& region, std::function<void(const std::filesystem::path&)> then) {
    start_box_run(workspace, region,
                  [&, then = std::move(then)](BoxRecorder& recorder) { then(save_record(workspace, recorder)); });
}

void offer_flooding(Workspace& workspace) {
    const Record& output = workspace.scene().table("output");
    if (!output.has(key::output::box)) return;
    if (workspace.runs.is_aside()) {
        ui::paragraph(workspace.runs.side_run()->status(), colour::accent);
        if (ui::button("Cancel", "Escape", false, true, ui::share_of_row(1))) workspace.runs.cancel_side_run();
        return;
    }
    const float width = ui::share_of_row(2);
    if (ui::button("Flood this coast",
                   "Runs the ocean to its end, and opens the box on the ocean's own floor, refined.", true,
                   !workspace.scene().sources().empty(), width))
        flood_box(workspace);
    ImGui::SameLine(0, px(4));
    if (ui::button("Remove the box", {}, false, true, width))
        workspace.document.set(output, key::output::box, std::nullopt);
    ui::paragraph("For the true shore, drop a finer grid of elevations on the window, or open one with Ctrl+O.");
}

}  // namespace wt
