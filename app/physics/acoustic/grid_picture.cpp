#include "app/physics/acoustic/grid_picture.hpp"

namespace wt {

void GridPicture::draw(const ui::AxisMap& across, const ui::AxisMap& down) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImRect area = area_of(across, down);
    list.AddRect(area.Min - ImVec2(1, 1), area.Max + ImVec2(1, 1), colour::line);
    if (empty()) return;
    const auto share = [&](double x, double z) {
        return ImVec2(static_cast<float>(x / covered_.x), static_cast<float>(z / covered_.z));
    };
    list.AddImage(ui::texture_id(texture_.id()), area.Min, area.Max, share(across.from, down.from),
                  share(across.to, down.to));
}

float usual_peak(std::span<const float> values, double share) {
    constexpr std::size_t enough = 20'000;
    std::vector<float> sizes{std::numeric_limits<float>::min()};
    for (std::size_t i = 0; i < values.size(); i += values.size() / enough | 1U) sizes.push_back(std::abs(values[i]));
    const auto nth = sizes.end() - 1 - static_cast<std::ptrdiff_t>(share * static_cast<double>(sizes.size()));
    std::nth_element(sizes.begin(), nth, sizes.end());
    return std::max({*nth, 1e-3F * std::ranges::max(sizes), std::numeric_limits<float>::min()});
}

std::optional<float> value_at_pointer(std::span<const float> values, const Grid& grid, const ui::AxisMap& across,
                                      const ui::AxisMap& down) {
    const ImVec2 pointer = ImGui::GetMousePos();
    if (values.empty() || !ImGui::IsWindowHovered() || !area_of(across, down).Contains(pointer)) return std::nullopt;
    const Rect cell = grid.cell_at({across.value(pointer.x), down.value(pointer.y)});
    return values[static_cast<std::size_t>(cell.z0) * grid.nx() + cell.x0];
}

}  // namespace wt
