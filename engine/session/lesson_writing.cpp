#include "engine/session/lesson_writing.hpp"

#include "engine/model/complete.hpp"
#include "engine/scene/difference.hpp"
#include "engine/scene/edit.hpp"
#include "engine/scene/pins.hpp"

namespace wt {
namespace {

bool can_make(const Scene& scene, const Edits& edits) {
    const auto is_foreign = [&](const Edit& edit) {
        const Section* section = subject_of(edit).section;
        return !scene.schema().has(section->name) || &scene.schema().section(section->name) != section;
    };
    try {
        if (std::ranges::any_of(edits, is_foreign)) return false;
        complete(edited(scene, edits));
        return true;
    } catch (const InputError&) {
        return false;
    }
}

void drop_what_cannot_be(Event& step, const Scene& before) {
    if (!can_make(before, step.edits)) {
        for (const Edit& edit : std::exchange(step.edits, {})) {
            step.edits.push_back(edit);
            if (!can_make(before, step.edits)) step.edits.pop_back();
        }
    }
    try {
        if (step.timing.has(key::step::highlight)) pin_of(before.schema(), step.timing[key::step::highlight]);
    } catch (const InputError&) {
        step.timing.unset(key::step::highlight);
    }
}

// With these steps, of which those after `number` are mended up to the next that opens a scene.
Lesson rewritten(Scene cover, std::vector<Event> steps, int number) {
    cover.steps = steps;
    for (int later = number + 1; later <= std::ssize(steps) && !steps[later - 1].timing.has(key::step::open); ++later) {
        drop_what_cannot_be(steps[later - 1], Lesson(cover).scene_before(later));
        cover.steps = steps;
    }
    return Lesson(std::move(cover), number);
}

}  // namespace

Scene scene_to_write(const Lesson& lesson) {
    Scene scene = lesson.scene_at(lesson.number());
    scene.steps = std::vector(lesson.cover().steps.begin() + lesson.number(), lesson.cover().steps.end());
    return scene;
}

Lesson with_scene(const Lesson& lesson, const Scene& scene) {
    std::vector<Event> steps(lesson.cover().steps.begin(), lesson.cover().steps.begin() + lesson.number());
    steps.insert(steps.end(), scene.steps.begin(), scene.steps.end());
    if (lesson.number() == 0) return rewritten(scene, steps, 0);
    steps[lesson.number() - 1].edits = edits_between(lesson.scene_before(lesson.number()), scene, Effect::restart);
    return rewritten(lesson.cover(), steps, lesson.number());
}

Lesson with_key(const Lesson& lesson, const ParamInfo& param, const std::optional<Value>& value) {
    Scene cover = lesson.cover();
    std::vector<Event> steps = cover.steps.list();
    Record& step = steps[lesson.number() - 1].timing;
    step.set_or_unset(param, value);
    cover.steps = steps;
    return Lesson(std::move(cover), lesson.number());
}

Lesson with_opening(const Lesson& lesson, const std::string& file_or_name) {
    std::vector<Event> steps = lesson.cover().steps.list();
    Event& step = steps[lesson.number() - 1];
    step.edits.clear();
    step.timing.set(key::step::open, file_or_name).unset(key::step::highlight);
    return rewritten(lesson.cover(), steps, lesson.number());
}

Lesson with_new_step(const Lesson& lesson) {
    Scene cover = lesson.cover();
    std::vector<Event> steps = cover.steps.list();
    steps.insert(steps.begin() + lesson.number(), Event{Record(key::step::section())});
    cover.steps = steps;
    return Lesson(std::move(cover), lesson.number() + 1);
}

Lesson without_step(const Lesson& lesson) {
    std::vector<Event> steps = lesson.cover().steps.list();
    steps.erase(steps.begin() + lesson.number() - 1);
    return rewritten(lesson.cover(), steps, lesson.number() - 1);
}

}  // namespace wt
