// Turning a wave by its arrow, and moving one to another edge.
#include "app/physics/coast/source_marks.hpp"
#include "app/physics/coast/ui.hpp"
#include "engine/physics/coast/keys.hpp"
#include "engine/scene/edit.hpp"

namespace wt {
namespace {

bool is_surge(const Record& item) { return item.section().name == "source"; }

class CoastHandles : public HandleFacet {
    std::vector<Handle> handles_of(const Simulation& simulation, const Camera& camera,
                                   const Record& item) const override {
        std::vector<Handle> handles = HandleFacet::handles_of(simulation, camera, item);
        const auto arrow =
            is_surge(item) && !key::surge::is_at_edge(item) ? arrow_of(simulation.model(), item, camera) : std::nullopt;
        if (!arrow) return handles;
        const Point pivot = item.value_or(key::place::at, arrow->front()), tip = arrow->back();
        const Drag turn = [=, grid = simulation.grid()](Point moved) {
            const Point direction = direction_between(pivot, tip + moved, grid);
            return direction == Point{} ? Edits{} : Edits{set_value(item, key::surge::direction, direction)};
        };
        handles.push_back({.at = tip, .drag = turn, .turns = true, .pivot = pivot});
        return handles;
    }

    Drag drag_of(const Simulation& simulation, const Record& item) const override {
        const Grid& grid = simulation.grid();
        const std::optional<Point> middle = is_surge(item) ? place_on_edge(item, grid) : std::nullopt;
        if (!middle) return HandleFacet::drag_of(simulation, item);
        return [item, grid, from = *middle](Point moved) {
            return Edits{set_value(item, key::surge::edge, nearest_edge(from + moved, grid))};
        };
    }
};

}  // namespace

std::shared_ptr<const HandleFacet> coast_handles() { return std::make_shared<CoastHandles>(); }

}  // namespace wt
