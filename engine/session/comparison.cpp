#include "engine/session/comparison.hpp"

#include "engine/scene/edit.hpp"
#include "engine/sim/time_step.hpp"

namespace wt {

Edits view_like(const Scene& scene, const Scene& other) {
    Edits edits;
    const Record& view = other.view();
    if (view == scene.view()) return edits;
    for (const ParamInfo& param : view.section().params)
        edits.emplace_back(set_value(view, param, view.has(param) ? std::optional(*view.value(param)) : std::nullopt));
    return edits;
}

Comparison::Comparison(const Player& live, Scene frozen) : Study(1), frozen_(std::move(frozen)) {
    frozen_.records_to_edit("output").front().unset(key::output::interval);
    player_.emplace(frozen_, live.simulation().backend(), HistoryBudget::of(live.budget().total() / 2));
}

// It takes the live step, or a whole fraction of it. Any other would make a difference of its own.
void Comparison::match_run(const Player& live) {
    const double step = live.simulation().time_step();
    const int shot = std::min(live.simulation().shot(), frozen_.survey()[key::survey::shots] - 1);
    player_->restart(shot);
    ratio_ = static_cast<std::int64_t>(std::ceil(step / stable_step(simulation().stats(), simulation().grid())));
    if (const double own = step / static_cast<double>(ratio_); own != simulation().time_step()) {
        player_->edit({set_value(frozen_.top(), key::top::time_step, own)});
        if (shot > 0) player_->restart(shot);
    }
    run_ = live.simulation().run();
}

void Comparison::follow(const Player& live, double budget) {
    if (run_ != live.simulation().run()) match_run(live);
    aim_ = live.simulation().step() * ratio_;
    if (const Edits edits = view_like(simulation().now(), live.simulation().now()); !edits.empty())
        player_->edit(edits);
    if (aim_ != simulation().step()) player_->seek(aim_);  // from the nearest checkpoint
    resume();
    advance_for(budget);
}

std::string_view Comparison::obstacle_to_difference(const Simulation& live) const {
    const Grid &own = simulation().grid(), &other = live.grid();
    if (own.size != other.size || own.spacing != other.spacing || own.north_west != other.north_west)
        return "A and B have different grids, so they cannot be subtracted.";
    const Display& display = live.physics().display(live.now().view());
    const bool is_linear = live.now().view()[key::view::show] == Show::wavefield &&
                           (display.is_signed || (display.second && !other.is_3d()));
    return is_linear ? "" : "Only a field with a sign can be subtracted: show the wavefield, or one of its components.";
}

ComparisonLayout Comparison::layout_for(const Simulation& live, ComparisonLayout wanted) const {
    return wanted == ComparisonLayout::difference && !obstacle_to_difference(live).empty() ? ComparisonLayout::beside
                                                                                           : wanted;
}

}  // namespace wt
