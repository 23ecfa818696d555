#include "app/panels/lesson_writer.hpp"

#include <fmt/format.h>

#include "app/panels/controls.hpp"
#include "app/ui/widgets.hpp"
#include "engine/model/library.hpp"
#include "engine/session/lesson_writing.hpp"

namespace wt {
namespace {

using Change = std::function<void(const ParamInfo&, const std::optional<Value>&)>;

void draw_texts(const Record& record, std::initializer_list<const Param<std::string>*> params, const Change& change) {
    for (const Param<std::string>* param : params) {
        if (const auto words = ui::text_box(record.value_or(*param, {}), param->label))
            change(*param, words->empty() ? std::nullopt : std::optional<Value>(*words));
    }
}

// A blank scene says how to begin, which is no description of what has been made of it.
bool has_hint_of_blank(const Workspace& workspace) {
    const std::string name = workspace.files.name();
    return workspace.files.file().empty() && name.starts_with("new-") && is_built_in(name) &&
           workspace.scene().top().value_or(key::top::description, {}) ==
               built_in_scene(name).top()[key::top::description];
}

void draw_step_keys(Workspace& workspace, const Record& step) {
    namespace k = key::step;
    // What was typed in a step is its own, even if the click that ends the typing leads to another.
    const ui::ScopedId id(fmt::format("step {}", workspace.files.lesson().number()));
    const Change change = [&](const ParamInfo& param, const std::optional<Value>& value) {
        workspace.files.rewrite([=, &param](const Lesson& lesson) { return with_key(lesson, param, value); }, false);
    };
    draw_texts(step, {&k::title, &k::text, &k::question, &k::answer}, change);
    const std::string until =
        step.has(k::until) ? "Pauses at " + format_quantity(step[k::until], Unit::second) : "Pause at this time";
    const float half = ui::share_of_row(2);
    if (ui::button(until + "###until", "The step stops here, for the class to look.", step.has(k::until), true, half))
        change(k::until,
               step.has(k::until) ? std::nullopt : std::optional<Value>(rounded(workspace.simulation().time(), 3)));
    ImGui::SameLine(0, px(4));
    if (ui::button("From rest", k::restart.help, step[k::restart], true, half))
        change(k::restart, step[k::restart] ? std::nullopt : std::optional<Value>(true));
    if (ui::button(fmt::format("{}###open", step.has(k::open) ? "Opens " + step[k::open] : "Open another scene…"),
                   "The step starts afresh from a scene of the gallery, or a blank one, of any physics.",
                   step.has(k::open), true, ui::share_of_row(1))) {
        workspace.ui.sheet = Sheet::gallery;
        workspace.ui.is_choosing_for_step = true;
    }
    if (step.has(k::highlight) &&
        ui::button("Drop the highlight", step[k::highlight], false, true, ui::share_of_row(1)))
        change(k::highlight, std::nullopt);
}

}  // namespace

void draw_step_buttons(Workspace& workspace) {
    const Lesson& lesson = workspace.files.lesson();
    const float width = px(84), left = ImGui::GetCursorPosX(), right = left + ImGui::GetContentRegionAvail().x;
    if (ui::button("Back", "The step before (Page Up)", false, lesson.number() > 0, width))
        workspace.opener.go_to_step(lesson.number() - 1);
    const std::string place = lesson.number() > 0 ? fmt::format("Step {} of {}", lesson.number(), lesson.size())
                                                  : fmt::format("{} steps", lesson.size());
    ImGui::SameLine((left + right - ui::text_size(place).x) / 2);
    ui::text(place, colour::dim);
    ImGui::SameLine(right - width);
    const bool goes_on = lesson.number() < lesson.size();
    if (ui::button(lesson.number() == 0 ? "Start###next" : "Next###next", "The next step (Page Down)", goes_on, goes_on,
                   width))
        workspace.opener.go_to_step(lesson.number() + 1);
}

void draw_about(Workspace& workspace) {
    namespace k = key::top;
    const Record& top = workspace.scene().top();
    draw_texts(top, {&k::title, &k::description, &k::question, &k::answer},
               [&](const ParamInfo& param, const std::optional<Value>& value) {
                   workspace.document.set(top, param, value);
                   if (param.key == k::title.key && has_hint_of_blank(workspace))
                       workspace.document.set(top, k::description, std::nullopt);
               });
    control(workspace, top, *top.section().find(k::simple.key));
}

void draw_lesson_writer(Workspace& workspace) {
    SceneFiles& files = workspace.files;
    const Record* step = files.lesson().step();
    ui::paragraph(step == nullptr ? "This is the cover of the lesson. Set its scene up, then add a step."
                                  : "What you now change in the scene is what this step does. A right click on a label "
                                    "highlights its setting.",
                  colour::accent);
    step == nullptr ? draw_about(workspace) : draw_step_keys(workspace, *step);
    draw_step_buttons(workspace);
    const float third = ui::share_of_row(3);
    if (ui::button("Add step", "After this one.", false, true, third)) files.rewrite(with_new_step, false);
    ImGui::SameLine(0, px(4));
    if (ui::button("Delete step", "With its words and its changes. Ctrl+Z brings it back.", false, step != nullptr,
                   third))
        files.rewrite(without_step, true);
    ImGui::SameLine(0, px(4));
    if (ui::button("Done", "Goes to the cover, to try the lesson. Ctrl+S saves it.", true, true, third))
        files.set_writing(false);
    ImGui::Separator();
}

}  // namespace wt
