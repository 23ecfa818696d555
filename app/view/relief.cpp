#include "app/view/relief.hpp"

namespace wt {

glm::vec3 landing_of(glm::vec3 eye, glm::vec3 ray, Range heights,
                     const std::function<double(glm::vec3)>& ground_under) {
    constexpr int strides = 48, halvings = 14;
    const auto at = [&](double height) { return eye + ray * (static_cast<float>(height) - eye.y) / ray.y; };
    const auto is_clear = [&](double height) { return height > ground_under(at(height)); };
    double above = std::min<double>(heights.high, eye.y);
    const double stride = (above - heights.low) / strides;
    for (int i = 1; i < strides && is_clear(above - stride); ++i) above -= stride;
    double below = above - stride;
    for (int i = 0; i < halvings; ++i) {
        const double middle = (above + below) / 2;
        (is_clear(middle) ? above : below) = middle;
    }
    return at(below);
}

}  // namespace wt
