// The open scene, its run, and the changes that are asked of them.
#pragma once

#include <functional>
#include <memory>

#include "app/state/messages.hpp"
#include "engine/scene/edit.hpp"
#include "engine/session/player.hpp"

namespace wt {

// Panels read a scene that holds still for the whole frame. What they ask for is done by commit(), between frames, and
// whatever fails there becomes a message and leaves the scene as it was.
class Document {
public:
    Document(const Scene& scene, Backend backend, std::optional<HistoryBudget> budget, Messages& messages,
             std::optional<FitGoal> goal);

    const Player& player() const { return *player_; }
    // For use between frames.
    Player& player_to_drive() { return *player_; }
    const Simulation& simulation() const { return player_->simulation(); }
    const Scene& scene() const { return simulation().now(); }
    const Scales& scales() const { return player_->scales(); }
    // Changes each time a scene is opened.
    int generation() const { return generation_; }

    void edit(Edits edits);
    void set(const Record& record, const ParamInfo& param, std::optional<Value> value) {
        edit({set_value(record, param, std::move(value))});
    }
    void control(std::function<void(Player&)> action);
    // For this scene and those opened later; nothing for the usual one.
    void set_budget(std::optional<HistoryBudget> budget);
    // For the scenes that are opened later.
    void set_goal(const FitGoal& goal) { goal_ = goal; }
    void request(std::function<void()> action) { requests_.push_back(std::move(action)); }
    bool has_requests() const { return !requests_.empty(); }
    void commit();

    // Puts another scene in place of this one. It acts at once, so call it only from a request.
    void start(const Scene& scene);
    std::function<void()> on_start = [] {};

private:
    Messages& messages_;
    Backend backend_;
    std::optional<HistoryBudget> budget_;
    std::optional<FitGoal> goal_;
    std::unique_ptr<Player> player_;
    int generation_ = 1;
    std::vector<std::function<void()>> requests_;
};

}  // namespace wt
