// Thins out markers that would only hide each other.
#pragma once

#include <set>
#include <utility>

#include "app/ui/theme.hpp"

namespace wt {

// Up to 200 are all drawn. Of more, each small square of the picture gets the first that falls in it.
class Crowd {
public:
    Crowd(std::size_t count, const ImRect& picture) : is_thinned_(count > 200), picture_(picture) {
        picture_.Expand(px(16));
    }

    bool admits(ImVec2 at) {
        if (!is_thinned_) return true;
        const ImVec2 square = (at - picture_.Min) / px(14);
        return picture_.Contains(at) && taken_.emplace(static_cast<int>(square.x), static_cast<int>(square.y)).second;
    }

private:
    bool is_thinned_;
    ImRect picture_;
    std::set<std::pair<int, int>> taken_;
};

}  // namespace wt
