#include "app/ui/plot.hpp"

#include <algorithm>
#include <vector>

namespace wt::ui {

void draw_curve(ImDrawList& list, std::span<const float> samples, float left, float right, const AxisMap& up,
                ImU32 colour) {
    if (samples.size() < 2) return;
    const float step = (right - left) / static_cast<float>(samples.size() - 1);
    const auto group = static_cast<std::size_t>(std::clamp(1.5F / step, 1.0F, static_cast<float>(samples.size())));
    std::vector<ImVec2> points;
    const auto add = [&](const float* sample) {
        points.emplace_back(left + step * static_cast<float>(sample - samples.data()),
                            up.pixel(std::clamp<double>(*sample, up.from, up.to)));
    };
    for (std::size_t i = 0; i < samples.size(); i += group) {
        const auto [low, high] = std::minmax_element(&samples[i], samples.data() + std::min(i + group, samples.size()));
        add(std::min(low, high));
        if (low != high) add(std::max(low, high));
    }
    list.AddPolyline(points.data(), static_cast<int>(points.size()), colour, 0, 0.65F * px(2));
}

float largest_of(std::span<const float> samples) {
    float largest = 1e-36F;
    for (const float sample : samples) largest = std::max(largest, std::abs(sample));
    return largest;
}

}  // namespace wt::ui
