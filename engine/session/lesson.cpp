#include "engine/session/lesson.hpp"

#include <fmt/format.h>

#include "engine/base/paths.hpp"
#include "engine/model/complete.hpp"
#include "engine/model/library.hpp"
#include "engine/scene/edit.hpp"
#include "engine/scene/pins.hpp"

namespace wt {
namespace {

Scene opened_by(const Record& step, const Scene& cover) {
    const std::string name = step[key::step::open];
    try {
        return names_a_file(name) ? open_scene(path_named(name, cover.folder)) : built_in_scene(name);
    } catch (const InputError& error) {
        throw InputError(step.origin(key::step::open), error.what());
    }
}

bool only_adds(const Event& step) {
    return std::ranges::all_of(step.edits, [](const Edit& edit) {
        const Add* add = std::get_if<Add>(&edit);
        return add != nullptr && add->before.empty() && add->item.section().is_placed();
    });
}

}  // namespace

Scene Lesson::scene_at(int number) const {
    if (number == 0) return cover_;
    int first = number;
    while (first > 1 && !step_at(first).timing.has(key::step::open)) --first;
    Scene scene = step_at(first).timing.has(key::step::open) ? opened_by(step_at(first).timing, cover_) : cover_;
    scene.steps = {};
    for (Edits edits; first <= number; ++first) {
        std::ranges::copy(step_at(first).edits, std::back_inserter(edits));
        // Steps that only add items are taken together, since each change copies the list.
        if (edits.empty() || (first < number && only_adds(step_at(first)) && only_adds(step_at(first + 1)))) continue;
        scene = scene.events.empty() ? complete_after(scene, edits) : complete(edited(std::move(scene), edits));
        edits.clear();
    }
    return scene;
}

Scene Lesson::scene_before(int number) const {
    const Record& step = step_at(number).timing;
    Scene scene = step.has(key::step::open) ? opened_by(step, cover_) : scene_at(number - 1);
    scene.steps = {};
    return scene;
}

void Lesson::check() const {
    for (int number = 1, first = 1; number <= size(); ++number) {
        if (number < size() && !step_at(number + 1).timing.has(key::step::open)) continue;
        const Schema& schema = scene_at(number).schema();
        for (; first <= number; ++first) {
            const Record& step = step_at(first).timing;
            if (step.has(key::step::highlight))
                pin_of(schema, step[key::step::highlight], step.origin(key::step::highlight));
        }
    }
}

bool Lesson::edit_into(int number, Player& player) const {
    const Event& step = step_at(number);
    if (number_ == 0 || number != number_ + 1 || step.timing.has(key::step::open)) return false;
    try {
        player.set_playing(true);
        if (!step.edits.empty()) player.edit(step.edits);
    } catch (const InputError&) {
        return false;
    }
    player.end_gesture();
    if (step.timing[key::step::restart]) player.restart();
    return true;
}

void Lesson::go_to(int number, Player& player, const std::function<Player&(const Scene&)>& open) {
    if (number < 0 || number > size()) return;
    Player& running = number > 0 && edit_into(number, player) ? player : open(scene_at(number));
    number_ = number;
    running.set_playing(true);
    running.pause_at(number > 0 && step()->has(key::step::until) ? std::optional((*step())[key::step::until])
                                                                 : std::nullopt);
}

}  // namespace wt
