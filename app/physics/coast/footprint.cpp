#include "app/physics/coast/footprint.hpp"

#include <algorithm>
#include <numbers>

namespace wt {
namespace {

std::vector<glm::ivec2> joined_cells(const Landscape& landscape, glm::ivec2 seed, std::vector<bool>& is_taken) {
    const auto is_alike = [&, stands = landscape.stands_on_ground(landscape.index(seed))](std::size_t i) {
        return landscape.is_built(i) && landscape.stands_on_ground(i) == stands;
    };
    std::vector cells{seed};
    is_taken[landscape.index(seed)] = true;
    for (std::size_t next = 0; next < cells.size(); ++next) {
        for (int i = 0; i < 9; ++i) {
            const glm::ivec2 cell = cells[next] + glm::ivec2(i % 3, i / 3) - 1;
            if (!landscape.contains(cell) || is_taken[landscape.index(cell)] || !is_alike(landscape.index(cell)))
                continue;
            is_taken[landscape.index(cell)] = true;
            cells.push_back(cell);
        }
    }
    return cells;
}

Oblong oblong_around(const std::vector<glm::ivec2>& cells, float angle) {
    const glm::mat2 axes{std::cos(angle), std::sin(angle), -std::sin(angle), std::cos(angle)};
    glm::vec2 low(INFINITY), high(-INFINITY);
    for (const glm::ivec2 cell : cells) {
        const glm::vec2 turned = (glm::vec2(cell) + 0.5F) * axes;
        low = glm::min(low, turned);
        high = glm::max(high, turned);
    }
    const glm::vec2 centre = axes * (low + high) / 2.0F, half = (high - low + 1.0F) / 2.0F;
    return half.x >= half.y ? Oblong{centre, axes[0] * half.x, axes[1] * half.y}
                            : Oblong{centre, axes[1] * half.y, -axes[0] * half.x};
}

float area_of(const Oblong& oblong) { return 4 * glm::length(oblong.along) * glm::length(oblong.across); }

}  // namespace

Footprint::Footprint(std::vector<glm::ivec2> cells) : cells_(std::move(cells)), first_(cells_.front()) {
    glm::ivec2 last = first_;
    for (const glm::ivec2 cell : cells_) {
        first_ = glm::min(first_, cell);
        last = glm::max(last, cell);
    }
    first_ -= 1;
    size_ = last + 2 - first_;
    corners_.resize(static_cast<std::size_t>(size_.x) * size_.y);
    for (const glm::ivec2 cell : cells_) corners_[index(cell)].is_covered = true;
    trace_outline();
    smooth_outline();
}

std::optional<Oblong> Footprint::as_oblong() const {
    constexpr int turns = 18;
    Oblong best = oblong_around(cells_, 0);
    for (int turn = 1; turn < turns; ++turn) {
        const Oblong own = oblong_around(cells_, std::numbers::pi_v<float> / 2 * static_cast<float>(turn) / turns);
        if (area_of(own) < area_of(best)) best = own;
    }
    const float fullness = static_cast<float>(cells_.size()) / area_of(best);
    if (fullness < 0.62F || glm::length(best.along) > 3 * glm::length(best.across)) return std::nullopt;
    return Oblong{best.centre, best.along * std::sqrt(fullness), best.across * std::sqrt(fullness)};
}

int Footprint::cells_at(glm::ivec2 corner) const {
    return static_cast<int>(std::ranges::count_if(cell_corners, [&](glm::ivec2 own) { return covers(corner - own); }));
}

void Footprint::trace_outline() {
    for (const glm::ivec2 cell : cells_) {
        for (std::size_t i = 0; i < cell_corners.size(); ++i) {
            const glm::ivec2 from = cell_corners[i], to = cell_corners[(i + 1) % cell_corners.size()];
            if (!covers(cell + from + to - 1)) outline_.push_back({cell + from, cell + to});
        }
    }
}

// Where the outline turns one way and at once turns back, it is a stair. Any other turn is a true corner, and stays.
void Footprint::smooth_outline() {
    std::vector<bool> is_on_stair(corners_.size());
    for (const auto& [from, to] : outline_) {
        if (cells_at(from) != 2 && cells_at(from) + cells_at(to) == 4)
            is_on_stair[index(from)] = is_on_stair[index(to)] = true;
    }
    if (std::ranges::count(is_on_stair, true) == 0) return;
    std::vector<glm::vec2> runs(outline_.size());
    const auto pull = [&](glm::ivec2 corner, glm::vec2 by) {
        if (cells_at(corner) == 2 || is_on_stair[index(corner)]) corners_[index(corner)].shift += 0.25F * by;
    };
    for (int round = 8; round > 0; --round) {
        std::ranges::transform(outline_, runs.begin(),
                               [&](Side side) { return place_of(side[1]) - place_of(side[0]); });
        for (std::size_t i = 0; i < outline_.size(); ++i) {
            pull(outline_[i][0], runs[i]);
            pull(outline_[i][1], -runs[i]);
        }
    }
}

std::vector<Footprint> footprints_in(const Landscape& landscape) {
    std::vector<Footprint> footprints;
    std::vector<bool> is_taken(landscape.built.size());
    const auto width = static_cast<std::size_t>(landscape.size().x);
    for (std::size_t i = 0; i < is_taken.size(); ++i) {
        if (landscape.is_built(i) && !is_taken[i])
            footprints.emplace_back(joined_cells(landscape, {i % width, i / width}, is_taken));
    }
    return footprints;
}

}  // namespace wt
