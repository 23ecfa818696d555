#include "app/panels/status.hpp"

#include <fmt/format.h>

#include "app/panels/panel_facet.hpp"
#include "app/tools/tool_facet.hpp"
#include "app/ui/axes.hpp"
#include "app/ui/widgets.hpp"
#include "app/view/view_facet.hpp"
#include "engine/base/sphere.hpp"
#include "kernels/processors.hpp"

namespace wt {
namespace {

struct Item {
    std::string words, help;
    ImU32 colour = colour::dim;
};

std::string readout_at(const Simulation& simulation, Point place) {
    const Material material = simulation.model().material(place, Role::flaw);
    const Grid& grid = simulation.grid();
    std::string words = grid.is_geographic()
                            ? fmt::format("{}    {}", format_longitude(place.x), format_latitude(place.z, 4))
                            : fmt::format("x {}{}    z {}", format_quantity(place.x, Unit::metre),
                                          grid.is_3d() ? "    y " + format_quantity(place.y, Unit::metre) : "",
                                          format_quantity(place.z, Unit::metre));
    const auto read = [&](Observable observable) {
        float value = 0;
        Crop cell{grid.cell_at(place), 1, grid.section_at(place), grid.section_at(place) + 1};
        if (grid.is_3d() && place.z == 0) cell.cells = cell.cells.moved(0, Crop::surface);
        simulation.solver().read(observable, cell, {&value, 1});
        return value;
    };
    const PanelFacet& facet = panel_facet(simulation.now());
    if (facet.reads_alone) return words + facet.readings(place, read);
    const Physics& physics = simulation.physics();
    constexpr std::array masks{"", "Wall", "Empty space", "Land"};
    if (physics.medium().is_masked(material))
        return words + "      " + masks[static_cast<std::size_t>(physics.traits().mask)];

    for (const auto& [param, index] : physics.properties()) {
        if (param.type != Type::number || material[index] == 0) continue;
        const auto [shown, value] = physics.setup().reading_of(simulation.now(), param, material[index]);
        words += fmt::format("    {} {}", shown->label,
                             format_quantity(value, shown->unit, shown->unit == Unit::none ? 3 : 4));
    }
    if (are_waves_veiled(simulation.now())) return words;
    const Wording wording = wording_of(simulation.now());
    for (const RecordedField& field : physics.traits().fields) {
        const float value = read(physics.display(field.name).observable);
        words +=
            fmt::format("    {} {}", physics.traits().fields.size() > 1 ? field.name : wording.field,
                        ui::format_amplitude(value, physics.traits().fields.size() > 1 ? field.unit : wording.unit));
    }
    return words + facet.readings(place, read);
}

// Half a figure would read as another, so the readings that do not fit are left out whole.
std::string readings_within(std::string readout, float width) {
    for (std::size_t last = 0;
         ui::text_size(readout, Font::small).x > width && (last = readout.rfind("    ")) != std::string::npos;)
        readout.erase(last);
    return readout;
}

Item path_item(const Simulation& simulation, const gl::Presenter& presenter) {
    const std::string path(presenter.path());
    if (simulation.backend() == Backend::cpu) {
        return {path, fmt::format("Computing on {} threads. Run `wavetank doctor` to see what the GPU could do.",
                                  cpu_info().threads)};
    }
    static const std::string gpu = current_gpu_name();
    if (presenter.interop_problem().empty())
        return {path, gpu + " computes the waves and writes them straight into OpenGL's pixel buffer."};
    return {path,
            fmt::format("{} computes the waves, and each picture is copied through the host: {}.", gpu,
                        presenter.interop_problem()),
            colour::warning};
}

std::vector<Item> items_of(const Workspace& workspace, const gl::Presenter& presenter, const Rates& rates) {
    const Simulation& simulation = workspace.simulation();
    if (workspace.is_simple()) return {{workspace.document.player().playing() ? "" : "Paused", "Space plays on."}};
    const auto [cells, needed] = simulation.resolution();
    std::vector<Item> items{{simulation.grid().format_cells("×"), "Cells in the model. Detail changes them."}};
    if (std::isfinite(cells)) {
        items.push_back({format_number(cells, 2) + " cells/λ",
                         fmt::format("Cells per wavelength, at the highest frequency in the slowest medium. With {}, a "
                                     "wave that crosses the model is within {} % of the true one.",
                                     format_number(needed, 2), 100 * allowed_in_space),
                         simulation.resolution().is_too_coarse() ? colour::warning : colour::dim});
    }
    if (workspace.runs.is_aside())
        items.push_back({workspace.runs.side_run()->status(), "Escape cancels.", colour::accent});
    if (!workspace.document.player().playing()) {
        items.push_back({"Paused", "Space plays on."});
    } else if (!workspace.runs.is_aside()) {
        const double pace = workspace.document.player().pace();
        if (pace < 0.9 && !workspace.director)
            items.push_back({fmt::format("{:.0f} % of set speed", 100 * pace),
                             "This machine cannot keep up, so the waves run slower. Lower the detail or the speed.",
                             colour::warning});
        items.push_back({fmt::format("{:.0f} steps/s", rates.steps_per_second), "Time steps computed each second."});
        items.push_back({fmt::format("{:.0f} fps", rates.frames_per_second), "Frames drawn each second."});
    }
    items.push_back(path_item(simulation, presenter));
    return items;
}

std::vector<Item> notices_of(const Workspace& workspace) {
    std::vector<Item> notices;
    const auto marked = [](const std::string& words) { return fmt::format("{}  {}", icon::warning, words); };
    for (const Message& message : workspace.messages.all())
        notices.push_back(message.is_error ? Item{marked(message.text), {}, colour::error}
                                           : Item{message.text, {}, colour::text});
    for (const std::string& warning : workspace.runs.shown().warnings()) {
        const bool is_jargon = workspace.is_simple() && warning.find("cells per wavelength") != std::string::npos;
        notices.push_back(
            {marked(is_jargon ? "These waves are too short to be shown well. Make them longer." : warning),
             {},
             colour::warning});
    }
    return notices;
}

}  // namespace

void Rates::add_frame(double seconds, std::int64_t steps) {
    seconds_ += seconds;
    frames_ += 1;
    steps_ += static_cast<double>(steps);
    if (seconds_ < 0.5) return;
    frames_per_second = frames_ / seconds_;
    steps_per_second = steps_ / seconds_;
    seconds_ = frames_ = steps_ = 0;
}

void draw_status_bar(const Workspace& workspace, const gl::Presenter& presenter, const Rates& rates,
                     std::optional<Point> hovered, const ImRect& area) {
    const ui::Pane pane("status", area, {px(12), 0});
    ImDrawList& list = *ImGui::GetWindowDrawList();
    ImGui::GetForegroundDrawList()->AddRectFilled(area.Min, {area.Max.x, area.Min.y + px(1)}, colour::raised);
    const std::vector<Item> items = items_of(workspace, presenter, rates);
    float right = area.Max.x - px(12);
    for (auto item = items.rbegin(); item != items.rend(); ++item) {
        // In steps, so that a figure that changes does not shake its neighbours.
        const float width = std::ceil(ui::text_size(item->words, Font::small).x / px(16)) * px(16) + px(12);
        ImGui::SetCursorScreenPos({right - width, area.Min.y});
        ImGui::Dummy({width, area.GetHeight()});
        ui::tooltip(item->help);
        ui::draw_text(list, {right, area.GetCenter().y}, {1, 0.5F}, item->colour, item->words, Font::small);
        right -= width;
    }
    const float left = area.Min.x + px(12);
    if (workspace.is_simple()) hovered.reset();
    const std::string words = hovered ? readings_within(readout_at(workspace.runs.shown(), *hovered), right - left)
                                      : std::string(chosen_tool(workspace).hint);
    list.PushClipRect(area.Min, {right, area.Max.y}, true);
    if (hovered) ui::note_area("read-out", area, words);
    ui::draw_text(list, {left, area.GetCenter().y}, {0, 0.5F}, hovered ? colour::text : colour::dim, words,
                  Font::small);
    list.PopClipRect();
}

float draw_notices(Workspace& workspace, const ImRect& column, double elapsed) {
    const std::vector<Item> notices = notices_of(workspace);
    workspace.messages.age(elapsed);
    if (notices.empty()) return column.Max.y;
    const ImVec2 padding{px(14), px(10)};
    float height = 2 * padding.y - ImGui::GetStyle().ItemSpacing.y;
    for (const Item& notice : notices)
        height += ui::text_size(notice.words, Font::body, column.GetWidth() - 2 * padding.x).y +
                  ImGui::GetStyle().ItemSpacing.y;
    const ImRect area{{column.Min.x, column.Max.y - std::min(height, 0.6F * column.GetHeight())}, column.Max};
    ImGui::PushStyleColor(ImGuiCol_WindowBg, colour::raised);
    const ui::Pane pane("notices", area, padding, ImGuiWindowFlags_NoScrollbar);
    ImGui::PopStyleColor();
    for (const Item& notice : notices) ui::paragraph(notice.words, notice.colour, Font::body);
    return area.Min.y;
}

}  // namespace wt
