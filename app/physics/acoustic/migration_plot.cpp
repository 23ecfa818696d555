#include "app/physics/acoustic/migration_plot.hpp"

#include <fmt/format.h>

#include "app/ui/widget_report.hpp"

namespace wt {
namespace {

constexpr ImU32 source_colour = IM_COL32(255, 150, 40, 255), receiver_colour = IM_COL32(50, 190, 255, 255);

glm::vec3 rgb_of(ImU32 colour) {
    const ImVec4 parts = ImGui::ColorConvertU32ToFloat4(colour);
    return {parts.x, parts.y, parts.z};
}

// How strongly a field shows in each cell, from 0 to 1.
class Glow {
public:
    explicit Glow(std::vector<float> field) : field_(std::move(field)), peak_(usual_peak(field_, 0.012)) {}

    float operator()(std::size_t cell) const { return field_.empty() ? 0 : ImSaturate(std::abs(field_[cell]) / peak_); }

private:
    std::vector<float> field_;
    float peak_;
};

std::string words_of_stage(const Migration& migration) {
    switch (migration.stage()) {
        case Migration::Stage::recording: return "is recorded in the true ground";
        case Migration::Stage::forward: return "runs forward in the blurred model";
        case Migration::Stage::backward: break;
    }
    return "runs backward, and meets its echoes";
}

}  // namespace

// One that hurries leaves the last image on show until it has some of its own.
void MigrationPlot::follow(MigrationRun& run, double gain) {
    Migration& migration = run.migration();
    const Grid& grid = migration.simulation().grid();
    const bool shows_fields = migration.is_running() && !run.hurries();
    const bool is_growing = !run.hurries() && migration.stage() == Migration::Stage::backward;
    if (run.hurries() && run.finished() == 0 && image_.size() == grid.cells().area()) return;
    const std::pair now(run.number(), is_growing ? migration.progress() : -1.0 * run.finished());
    const bool is_new = std::exchange(imaged_, now) != now;
    if (is_new) image_ = migration.image();
    scale_ = run.scene().table("imaging")[key::imaging::scale];

    const std::tuple look(run.number(), shows_fields ? migration.progress() : -1, gain, ui::Theme::is_light());
    if (std::exchange(painted_, look) == look && !is_new) return;
    const Glow source(shows_fields ? migration.source_field() : std::vector<float>{}),
        echoes(shows_fields ? migration.receiver_field() : std::vector<float>{});
    const auto factor = static_cast<float>(gain / usual_peak(image_, 0.002));
    const float quiet = ui::Theme::is_light() ? 0.8F : 0.26F;
    const glm::vec3 warm = rgb_of(source_colour), cool = rgb_of(receiver_colour);
    picture_.paint(grid, [&](std::size_t cell) {
        const float level = std::clamp(factor * image_[cell], -1.0F, 1.0F), a = source(cell), b = echoes(cell);
        // A rise in impedance stands out: light on dark, or dark on light.
        const float toward = (level > 0) != (quiet > 0.5F) ? 1 : 0;
        const glm::vec3 grey(ImLerp(quiet, toward, std::abs(level)));
        const glm::vec3 rgb = glm::mix(glm::mix(glm::mix(grey, warm, 0.9F * a), cool, 0.9F * b), glm::vec3(1), a * b);
        return ImGui::ColorConvertFloat4ToU32({rgb.r, rgb.g, rgb.b, 1});
    });
}

void MigrationPlot::draw_legend(MigrationRun& run, const ImRect& picture) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Migration& migration = run.migration();
    const int shots = migration.plan().own_shots();
    std::string words = fmt::format("Image of {} shot{}", run.finished(), run.finished() == 1 ? "" : "s");
    if (migration.is_running()) {
        words = run.hurries() ? "Migrating again…"
                              : fmt::format("Shot {} of {} {}", run.finished() + 1, shots, words_of_stage(migration));
    }
    if (std::abs(scale_ - 1) >= 0.005)
        words += fmt::format("  ·  speeds {:.0f} % too {}", 100 * std::abs(scale_ - 1), scale_ > 1 ? "fast" : "slow");
    const ImVec2 corner = picture.GetBL() + ImVec2(px(6), -px(6));
    ui::note_area("migration", ui::draw_label(list, corner, {0, 1}, colour::text, words), words);
    if (!migration.is_running() || run.hurries() || migration.stage() == Migration::Stage::recording) return;

    const ImVec2 key = picture.GetTR() + ImVec2(px(12), 0);
    ui::draw_text(list, key, {}, colour::text, fmt::format("{:.2f} s", migration.time()), Font::strong);
    ui::draw_text(list, key + ImVec2(0, px(26)), {}, source_colour, "Source's\nfield", Font::small);
    if (migration.stage() == Migration::Stage::backward)
        ui::draw_text(list, key + ImVec2(0, px(66)), {}, receiver_colour, "Receivers'\nfield", Font::small);
}

void MigrationPlot::draw(Session& session, const Camera& camera, const ImRect& area) {
    auto* run = latest<MigrationRun>(session);
    if (run == nullptr) return;
    follow(*run, from_decibels(session.scene().table("imaging")[key::imaging::gain]));

    // It lies under the model, however that is zoomed.
    const Grid& grid = run->migration().simulation().grid();
    const bool is_aligned = camera.is_flat() && !camera.is_turned();
    const ui::AxisMap across = is_aligned ? camera.axis(X) : ui::AxisMap{0, grid.size.x, area.Min.x, area.Max.x};
    ui::AxisMap down = is_aligned ? camera.axis(Z) : ui::AxisMap{0, grid.size.z, area.Min.y, area.Max.y};
    down = {down.from, down.to, area.Min.y, std::min(area.Min.y + down.last_pixel - down.first_pixel, area.Max.y)};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImRect picture = area_of(across, down);
    picture_.draw(across, down);
    ui::note_area("image", picture);
    ui::draw_bottom_axis(list, across, picture.Max.y, Unit::metre);
    ui::draw_left_axis(list, down, picture.Min.x, Unit::metre);
    draw_legend(*run, picture);

    if (!value_at_pointer(image_, grid, across, down)) return;
    // The same place in the model above shows how far out the image is.
    const Point place{across.value(ImGui::GetMousePos().x), down.value(ImGui::GetMousePos().y)};
    if (is_aligned) ImGui::GetForegroundDrawList()->AddCircle(camera.to_screen(place), px(5), colour::text, 0, px(2));
    ui::draw_label(list, picture.Max - ImVec2(px(6), px(6)), {1, 1}, colour::text, format_place(place), Font::small);
}

}  // namespace wt
