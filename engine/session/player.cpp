#include "engine/session/player.hpp"

#include "engine/model/complete.hpp"
#include "engine/scene/difference.hpp"
#include "engine/scene/edit.hpp"
#include "engine/scene/film_keys.hpp"

namespace wt {
namespace {

constexpr std::size_t undo_depth = 200;

// `scene`, with some keys of its view as `other` has them.
Scene with_view_keys(Scene scene, const Scene& other, bool (*is_taken)(const ParamInfo&)) {
    Record& view = scene.records_to_edit("view").front();
    for (const ParamInfo& param : view.section().params) {
        if (is_taken(param)) view.copy(param, other.view());
    }
    return scene;
}

Scene with_camera_of(const Scene& scene, const Scene& other) {
    return with_view_keys(scene, other, [](const ParamInfo& param) { return param.is_camera; });
}

// The edits that make a run last at least so long at its present pace, and those that take them back.
std::pair<Edits, Edits> lengthening(const Scene& scene, double duration) {
    if (duration <= scene.duration()) return {};
    Edits edits{set_value(scene.top(), key::top::duration, duration)},
        back{set_value(scene.top(), key::top::duration, scene.duration())};
    if (!scene.top().has(key::top::playback)) {
        edits.push_back(set_value(scene.top(), key::top::playback, playback_of(scene)));
        back.push_back(set_value(scene.top(), key::top::playback, std::nullopt));
    }
    return {edits, back};
}

}  // namespace

Player::Memory Player::remember(bool with_take) const {
    return {timeline().latest(), with_take ? std::optional(timeline().take()) : std::nullopt, timeline().is_rewound()};
}

void Player::edit(const Edits& edits) {
    Edits of_waves = without_view_edits(edits);
    take_direction(of_waves);
    Memory before = remember(!in_gesture_ && !of_waves.empty());
    apply(edits);
    note(std::move(before));
}

void Player::adopt(const Scene& scene) {
    Memory before = remember(!in_gesture_);
    replace(scene);
    note(std::move(before));
}

void Player::rescript(const std::optional<Event>& old, const std::optional<Event>& fresh) {
    Memory before{film(), std::nullopt, false};
    Scene scene = before.scene;
    std::vector<Event> events = scene.events.list();
    auto place = old ? std::ranges::find(events, *old) : events.end();
    // A live edit may have changed what it does.
    if (old && place == events.end()) place = std::ranges::find(events, old->timing, &Event::timing);
    if (place != events.end()) place = events.erase(place);
    if (fresh) events.insert(place, *fresh);
    scene.events = std::move(events);
    replay_with(complete(std::move(scene)));
    note(std::move(before));
}

Scene Player::performance() const {
    return with_direction(timeline().take().performance(end_time()), simulation().start());
}

Scene Player::earlier_performance() const {
    return with_direction(earlier_take()->performance(0), simulation().start());
}

Scene Player::film() const {
    Scene latest = timeline().latest();
    if (timeline().actions().empty()) return latest;
    const RunState end = timeline().take().end;
    Scene scene = with_direction(end.opening(), latest);
    scene.share_records("", latest);
    scene.steps = latest.steps;
    // A map is part of the run, and has its own events.
    scene = with_view_keys(scene, latest, [](const ParamInfo& param) { return param.effect == Effect::redraw; });
    return with_events(std::move(scene), end.events());
}

void Player::note(Memory before) {
    if (const Scene after = timeline().latest(); in_gesture_ || with_camera_of(before.scene, after) == after) return;
    in_gesture_ = true;
    undo_.push_back(std::move(before));
    if (undo_.size() > undo_depth) undo_.pop_front();
    redo_.clear();
}

void Player::end_gesture() {
    in_gesture_ = false;
    refire();
}

void Player::travel(std::deque<Memory>& from, std::deque<Memory>& to) {
    if (from.empty()) return;
    const Memory& memory = from.back();
    Memory present = remember(true);
    const bool is_other_take =
        memory.take && memory.take->end.run() == simulation().run() && memory.take->actions != timeline().actions();
    if (is_other_take && (memory.was_rewound || present.was_rewound)) {
        switch_to(*memory.take);
        present.was_rewound = true;
    } else {
        replace(with_camera_of(memory.scene, present.scene));
    }
    from.pop_back();
    to.push_back(std::move(present));
    end_gesture();
}

bool Player::has_unsaved_changes() const {
    const Scene latest = timeline().latest();
    return with_camera_of(saved_, latest) != latest;
}

void Player::toggle_reversal() {
    const Record top = simulation().now().top();
    const double duration = top[key::top::duration];
    if (top.has(key::top::reverse)) {
        const double turn = top[key::top::reverse];
        Edits edits = duration == 2 * turn ? unlengthening_[turn] : Edits{};
        edits.push_back(set_value(top, key::top::reverse, std::nullopt));
        edit(edits);
    } else {
        const double turn = rounded(simulation().time(), 4);
        if (turn == 0) throw InputError("there is nothing to reverse yet; let the wave reach the receivers first");
        auto [longer, as_before] = lengthening(simulation().now(), 2 * turn);
        longer.push_back(set_value(top, key::top::reverse, turn));
        edit(longer);
        unlengthening_[turn] = std::move(as_before);
        seek(step_at(turn, simulation().time_step()));
    }
    set_playing(true);
}

}  // namespace wt
