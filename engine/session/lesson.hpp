// The steps of a scene, taken one by one.
#pragma once

#include "engine/session/player.hpp"

namespace wt {

// Steps count from 1; at 0 the scene is as it was written.
class Lesson {
public:
    explicit Lesson(Scene scene, int number = 0) : cover_(std::move(scene)), number_(number) {}

    const Scene& cover() const { return cover_; }
    int size() const { return static_cast<int>(cover_.steps.size()); }
    int number() const { return number_; }
    // The keys of key::step; null at 0.
    const Record* step() const { return number_ > 0 ? &step_at(number_).timing : nullptr; }

    // As a step leaves it, and as its edits find it.
    Scene scene_at(int number) const;
    Scene scene_before(int number) const;
    // Throws an InputError for the first step that cannot be taken.
    void check() const;
    // The next step edits the running scene, so the wave and the user's own changes stay. Any other, or one that no
    // longer fits, is built afresh, and `open` must then start that scene and return its player.
    void go_to(int number, Player& player, const std::function<Player&(const Scene&)>& open);

private:
    const Event& step_at(int number) const { return cover_.steps.list()[number - 1]; }

    bool edit_into(int number, Player& player) const;

    Scene cover_;
    int number_;
};

}  // namespace wt
