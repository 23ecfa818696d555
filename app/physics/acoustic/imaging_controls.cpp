#include "app/physics/acoustic/imaging_controls.hpp"

#include <fmt/format.h>

#include "app/panels/controls.hpp"
#include "app/physics/acoustic/imaging_run.hpp"
#include "app/tools/placing.hpp"
#include "app/ui/widgets.hpp"
#include "engine/scene/item_keys.hpp"

namespace wt {
namespace {

// Kept so that the same scene is not tried again at every frame.
struct Refusal {
    std::optional<Scene> scene;
    std::string cause;
};

Migration::Records records_for(Session& session) {
    MigrationRun* run = latest<MigrationRun>(session);
    return run != nullptr && has_same_survey(run->scene(), session.simulation().start()) ? run->migration().records()
                                                                                         : Migration::Records{};
}

ImagingRun* shown_run(Session& session) {
    if (imaging_kind(session.scene()) == ImagingKind::fwi) return latest<InversionRun>(session);
    return latest<MigrationRun>(session);
}

template <class Run, class... Arguments>
std::shared_ptr<SideRun> make_kept(Session& session, const Arguments&... arguments) {
    kept_run<Run>(session).reset();  // first, since both may not fit
    return kept_run<Run>(session) = std::make_shared<Run>(arguments...);
}

void start_imaging(Session& session, const Migration::Records& records) {
    session.runs.start_side_run([&session, records](const Simulation& live) {
        Refusal& refusal = session.scene_locals.get<Refusal>() = {live.start()};
        std::shared_ptr<SideRun> run;
        try {
            if (imaging_kind(live.now()) == ImagingKind::fwi) run = make_kept<InversionRun>(session, live);
            if (imaging_kind(live.now()) == ImagingKind::rtm) run = make_kept<MigrationRun>(session, live, records);
            refusal = {};
        } catch (const InputError& error) {
            refusal.cause = error.what();
        }
        return run;
    });
}

void set_playing(Session& session, bool playing) {
    session.document.control([=](Player& player) { player.set_playing(playing); });
}

// Shots across the middle of the model, and a line of receivers if there is none.
void lay_out_survey(Session& session) {
    constexpr int shots = 12;
    const Scene& scene = session.scene();
    const Grid& grid = session.simulation().grid();
    const double depth = tidy(1.5 * grid.usual_spacing(), grid), step = rounded_down(grid.size.x / shots, 2);
    const Point first{tidy((grid.size.x - step * (shots - 1)) / 2, grid), depth};
    Edits edits{set_value(scene.survey(), key::survey::shots, 1.0 * shots),
                set_value(scene.survey(), key::survey::step, Point{step, 0}),
                set_value(scene.survey(), key::survey::tow, std::nullopt)};
    const auto add = [&](Record item, std::string_view stem) {
        edits.emplace_back(Add{item.set(key::name, unused_name(scene, item.section().name, stem))});
    };
    const auto source = std::ranges::find_if_not(scene.sources(), is_off);
    if (source == scene.sources().end()) {
        add(audible_source(session, nullptr, first, std::nullopt), "shot");
    } else if (source->has(key::place::at)) {
        edits.emplace_back(set_value(*source, key::place::at, first));
    }
    if (std::ranges::none_of(session.simulation().channels(), &Channel::in_line)) {
        Record line(scene.schema().section("receiver"));
        line.set(key::place::from, Point{0, depth}).set(key::place::to, Point{grid.size.x, depth});
        add(line.set(key::receiver::count, std::round(grid.size.x / grid.usual_spacing() / 2) + 1), "line");
    }
    session.document.edit(edits);
}

void draw_methods(Workspace& workspace) {
    constexpr auto methods = std::to_array<ui::Option>({
        {"Stack", "Sums the traces of each midpoint, once they are corrected for moveout."},
        {"Migrate", "Sends each shot's echoes back into a blurred model, which shows where they came from."},
        {"Invert", "Changes a blurred model until its traces match those of the true one."},
    });
    constexpr std::array<std::string_view, methods.size()> tabs{"stack", "migration", "inversion"};
    // They are in the order of the kinds, after "none".
    const auto chosen = static_cast<std::size_t>(imaging_kind(workspace.scene())) - 1;
    const std::optional<std::size_t> pressed = ui::button_grid(methods, chosen, methods.size());
    if (!pressed) return;
    workspace.document.edit({set_value(workspace.scene().table("imaging"), key::imaging::kind,
                                       std::string(key::imaging::kind.choices[*pressed + 1])),
                             set_value(workspace.scene().view(), key::view::drawer, std::string(tabs[*pressed]))});
}

}  // namespace

void keep_imaging(Session& session, const ImRect& area) {
    if (session.runs.is_steered()) return;
    ImagingRun* run = shown_run(session);
    if (run != nullptr && run->has_taken_one()) set_playing(session, false);

    if (run != nullptr && has_same_image(run->scene(), session.simulation().start())) return;
    if (const auto& [scene, cause] = session.scene_locals.get<Refusal>();
        scene && has_same_image(*scene, session.simulation().start())) {
        return ui::draw_text(*ImGui::GetWindowDrawList(), area.GetCenter(), {0.5F, 0.5F}, colour::warning, cause,
                             Font::body, 0.8F * area.GetWidth());
    }
    // While a slider is dragged, one migration follows another as fast as they can be made.
    const Migration::Records records = records_for(session);
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) || (!records.empty() && !session.runs.is_aside()))
        start_imaging(session, records);
}

void draw_imaging_buttons(Session& session) {
    ImagingRun* run = shown_run(session);
    const bool inverts = imaging_kind(session.scene()) == ImagingKind::fwi;
    ImGui::SameLine(0, px(12));
    if (run == nullptr || !run->study().is_running()) {
        if (ui::button(fmt::format("{}  Run again", icon::restart), "From the first shot.")) start_imaging(session, {});
        return ImGui::SameLine(0, px(2));
    }
    if (ui::button(inverts ? "Next iteration" : "Next shot",
                   "Goes on to the end of this one, and pauses. Space plays on.")) {
        run->take_one();
        set_playing(session, true);
    }
    ImGui::SameLine(0, px(4));
    if (ui::button("Cancel", "Keeps what has been found so far (Escape).")) session.runs.cancel_side_run();
    ImGui::SameLine(0, px(2));
}

void draw_imaging(Workspace& workspace) {
    namespace k = key::imaging;
    const Scene& scene = workspace.scene();

    const Record& imaging = scene.table("imaging");
    if ((scene.survey()[key::survey::shots] == 1 || workspace.simulation().channels().empty()) &&
        ui::button("Lay out a survey", "Twelve shots and a line of receivers, across the top of the model.", false,
                   true, ImGui::GetContentRegionAvail().x))
        lay_out_survey(workspace);
    draw_methods(workspace);
    if (imaging_kind(scene) == ImagingKind::none) return;
    const ui::ScopedId id("imaging");
    for (const ParamInfo* param :
         std::initializer_list<const ParamInfo*>{&k::smooth, &k::scale, &k::lowest, &k::iterations, &k::hidden}) {
        if (imaging.uses(*param)) control(workspace, imaging, *param);
    }
}

}  // namespace wt
