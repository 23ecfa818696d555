// Marching squares. Each piece runs with the higher values on one hand, so the pieces join end to start.
#include "engine/studies/locating/contours.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace wt {
namespace {

using NodePair = std::pair<int, int>;  // that a line passes between: the lower, and the higher
using ContourPieces = std::map<NodePair, NodePair>;

// `corners` are in order round a square.
void add_pieces(std::span<const float> values, const std::array<int, 4>& corners, double level, ContourPieces& pieces) {
    if (std::ranges::any_of(corners, [&](int node) { return std::isnan(values[node]); })) return;
    const auto is_high = [&](int i) { return values[corners[i % 4]] > level; };
    for (int in = 0; in < 4; ++in) {
        if (is_high(in) || !is_high(in + 1)) continue;
        int out = in + 1;
        while (is_high(out + 1)) ++out;
        pieces[{corners[in], corners[(in + 1) % 4]}] = {corners[(out + 1) % 4], corners[out % 4]};
    }
}

}  // namespace

std::vector<Points> contours_of(std::span<const float> values, int nx, double level) {
    ContourPieces pieces;
    for (int node = 0; node + nx + 1 < std::ssize(values); ++node) {
        if ((node + 1) % nx != 0) add_pieces(values, {node, node + 1, node + nx + 1, node + nx}, level, pieces);
    }
    const auto crossing = [&](NodePair pair) {
        const auto place = [&](int node) { return Point{1.0 * (node % nx), std::floor(1.0 * node / nx)}; };
        const auto [low, high] = pair;
        return between(place(low), place(high), (level - values[low]) / (values[high] - values[low]));
    };
    std::vector<Points> lines;
    const auto follow = [&](NodePair from) {
        Points& line = lines.emplace_back(1, crossing(from));
        while (const auto piece = pieces.extract(from)) line.push_back(crossing(from = piece.mapped()));
    };
    // The open lines first, each from its start. What is left are rings.
    std::set<NodePair> starts;
    for (const auto& piece : pieces) starts.insert(piece.first);
    for (const auto& piece : pieces) starts.erase(piece.second);
    std::ranges::for_each(starts, follow);
    while (!pieces.empty()) follow(pieces.begin()->first);
    return lines;
}

}  // namespace wt
