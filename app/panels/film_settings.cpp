#include "app/panels/film_settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "app/panels/controls.hpp"
#include "app/panels/film_frame.hpp"
#include "app/panels/panel_facet.hpp"
#include "app/panels/timeline_bar.hpp"
#include "app/tools/directing.hpp"
#include "app/ui/widgets.hpp"
#include "engine/scene/edit.hpp"
#include "engine/scene/pins.hpp"

namespace wt {
namespace {

void film_control(Workspace& workspace, const ParamInfo& param, const std::optional<Value>& usual = {}) {
    control(workspace, workspace.scene().film(), param, {.derived_default = usual});
}

void draw_chosen_cue(Workspace& workspace, const Record& cue) {
    const ui::ScopedId id(cue[key::name]);
    const Record seen = camera_key(workspace.scene(), workspace.scene().view());
    for (const ParamInfo& param : cue.section().params) {
        const bool is_idle = param.is_camera ? !seen.has(param) : param.key == key::cue::to.key && !cue.has(param);
        if (!cue.uses(param) || is_idle || param.key == key::name.key || param.key == key::cue::kind.key) continue;
        control(workspace, cue, param,
                {.derived_default = seen.has(param) ? std::optional(*seen.value(param)) : std::nullopt});
    }
    if (cue[key::cue::kind] == CueKind::camera &&
        ui::button("Take the present view", "Move the camera first, with the wheel and the right button.", false, true,
                   ui::share_of_row(1))) {
        Record changed = cue;
        for (const ParamInfo* param : camera_keys(cue.section())) {
            if (seen.has(*param)) changed.set(*param, *seen.value(*param));
        }
        replace_cue(workspace, cue, changed);
    }
}

void draw_event_value(Workspace& workspace, const Event& event, std::size_t index) {
    const Set* set = std::get_if<Set>(&event.edits[index]);
    const Record* item =
        set != nullptr && set->value && !set->appends ? find_record(workspace.scene(), set->address) : nullptr;
    if (item == nullptr || set->address.param->type > Type::triple || set->address.param->is_path) return;
    const ui::ScopedId id(set->address.path());
    control(workspace, Record(*item).set(*set->address.param, *set->value), *set->address.param,
            {.label = fmt::format("{} to", set->address.param->label)}, [&](const std::optional<Value>& value) {
                Event changed = event;
                std::get<Set>(changed.edits[index]).value = value.value_or(*set->value);
                replace_chosen_event(workspace, changed);
            });
}

void draw_chosen_event(Workspace& workspace, const Event& event) {
    constexpr std::size_t most_shown = 8;
    ui::paragraph(describe_event(event, workspace.scene()));
    for (const ParamInfo& param : event.timing.section().params) {
        if (param.key == key::event::caption.key && !event.timing.has(param)) continue;
        control(workspace, event.timing, param, {}, [&](const std::optional<Value>& value) {
            workspace.messages.attempt([&] {
                Event changed = event;
                changed.timing.set_or_unset(param, value);
                replace_chosen_event(workspace, changed);
            });
        });
    }
    for (std::size_t i = 0; i < std::min(event.edits.size(), most_shown); ++i) draw_event_value(workspace, event, i);
}

void draw_chosen(Workspace& workspace) {
    const Record* cue = chosen_cue(workspace);
    if (cue == nullptr && !has_chosen_event(workspace)) return;
    constexpr std::array titles{"Caption", "Label", "Camera key", "Hold", "Slow motion"};
    ui::text(cue != nullptr ? titles[static_cast<std::size_t>((*cue)[key::cue::kind])] : "Event", colour::text,
             Font::strong);
    ImGui::SameLine(ImGui::GetContentRegionMax().x - px(30));
    if (ui::button(icon::remove, "Delete it", false, true, px(30))) remove_chosen(workspace);
    cue != nullptr ? draw_chosen_cue(workspace, *cue) : draw_chosen_event(workspace, *workspace.director->event);
}

// Its two ends take the unit and the span of the setting that is swept.
void draw_sweep(Workspace& workspace) {
    namespace k = key::film;
    const Record& film = workspace.scene().film();
    if (!film.has(k::sweep)) return ui::paragraph("To sweep a slider, in time or across runs, right-click its label.");
    const std::optional<Address> swept = swept_setting(workspace.scene());
    ui::text("Across runs: " + (swept ? label_of_setting(workspace.scene(), *swept) : film[k::sweep]), colour::dim,
             Font::small);
    if (const std::string& problem = workspace.director->problem(); !problem.empty()) {
        ui::paragraph(problem, colour::warning);
    } else {
        for (const Param<double>* end : {&k::sweep_from, &k::sweep_to}) {
            ParamInfo like = *sweep_of(workspace.director->clip(workspace).scene())->address.param;
            like.key = end->key, like.label = end->label, like.help = end->help;
            control(workspace, film, like, {}, [&](const std::optional<Value>& value) {
                if (value) workspace.document.set(film, *end, value);
            });
        }
        film_control(workspace, k::runs);
    }
    if (ui::button("No sweep", "Films the run once.", false, true, ui::share_of_row(1)))
        workspace.document.set(film, k::sweep, std::nullopt);
}

// A lit button for each.
void draw_overlay_switches(Workspace& workspace) {
    namespace k = key::film;
    const Scene& scene = workspace.scene();
    std::vector switches{&k::title, &k::clock, &k::axes, &k::colour_bar, &k::markers, &k::captions, &k::traces};
    if (!scene.view()[key::view::theory].empty()) switches.push_back(&k::findings);
    if (panel_facet(scene).soundtrack(scene)) switches.push_back(&k::sound);
    const float width = ui::share_of_row(3);
    for (std::size_t i = 0; i < switches.size(); ++i) {
        const Param<bool>& flag = *switches[i];
        const bool is_on = &flag == &k::clock ? shows_clock(scene.film()) : scene.film()[flag];
        if (i % 3 != 0) ImGui::SameLine(0, px(4));
        if (ui::button(std::string(flag.label), flag.help, is_on, true, width))
            workspace.document.set(scene.film(), flag, !is_on);
    }
}

void draw_tab_choice(Workspace& workspace) {
    const DrawerTab* shown = filmed_tab(workspace);
    if (!workspace.scene().film()[key::film::traces]) return;
    if (shown == nullptr) return ui::paragraph(panel_facet(workspace.scene()).empty_drawer, colour::warning);
    std::vector<std::string_view> keys, names;
    for (const DrawerTab& tab : panel_facet(workspace.scene()).tabs) {
        if (tab.has_content(workspace)) keys.push_back(tab.key), names.emplace_back(tab.name);
    }
    if (const auto index = ui::choice(shown->name, names, ui::row_label("Under it", "What is drawn under the waves.")))
        workspace.document.set(workspace.scene().view(), key::view::drawer, std::string(keys[*index]));
}

}  // namespace

void draw_frame_settings(Workspace& workspace) {
    const Record& film = workspace.scene().film();
    const FrameShape shape = film[key::film::frame];
    const std::string_view help = key::film::frame.help;
    const auto& names = key::film::frame.choices;
    const std::array shapes{ui::Option{names[0], help}, ui::Option{"Square", help}, ui::Option{names[2], help}};
    if (const auto index = ui::button_grid(shapes, static_cast<std::size_t>(shape), shapes.size()))
        workspace.document.set(film, key::film::frame, std::string(names[*index]));
    const Grid& grid = workspace.simulation().grid();
    const Framing framing = framing_of(workspace, shape == FrameShape::tall, workspace.ui.layout);
    const float width = ui::share_of_row(3);
    const auto draw_switch = [&](const Param<bool>& flag, bool is_on, bool is_enabled) {
        if (ui::button(std::string(flag.label), flag.help, is_on, is_enabled, width))
            workspace.document.set(film, flag, !is_on);
    };
    draw_switch(key::film::turn, framing.turns, !grid.is_geographic() && !grid.is_3d());
    ImGui::SameLine(0, px(4));
    draw_switch(key::film::crop, framing.crops, true);
    ImGui::SameLine(0, px(4));
    draw_switch(key::film::loop, film[key::film::loop], true);
}

void draw_film_settings(Workspace& workspace) {
    namespace k = key::film;
    const ui::ScopedId id("film");
    const Clip& clip = workspace.director->clip(workspace);
    draw_chosen(workspace);
    if (ui::heading("Film")) {
        draw_frame_settings(workspace);
        film_control(workspace, k::seconds, rounded(clip.seconds(), 3));
        film_control(workspace, k::from, clip.cut().from());
        film_control(workspace, k::to, clip.cut().to());
        if (clip.runs() > 1 || workspace.scene().film()[k::loop]) film_control(workspace, k::dissolve);
        draw_sweep(workspace);
    }
    if (ui::heading("Overlays")) {
        draw_overlay_switches(workspace);
        draw_tab_choice(workspace);
        film_control(workspace, k::caption_size);
        film_control(workspace, k::caption_place);
    }
    ImGui::Separator();
}

}  // namespace wt
