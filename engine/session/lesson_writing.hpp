// Writing a lesson step by step. Each of these gives the lesson that results, at the step that is then in hand.
#pragma once

#include "engine/session/lesson.hpp"

namespace wt {

// As the present step leaves it, with the later steps as its own, so that they follow what is renamed or scaled in it.
Scene scene_to_write(const Lesson& lesson);
// The present step leaves that scene like this. Later steps forget the edits that they can no longer make.
Lesson with_scene(const Lesson& lesson, const Scene& scene);
// A key of the present step.
Lesson with_key(const Lesson& lesson, const ParamInfo& param, const std::optional<Value>& value);
// The present step starts afresh from another scene.
Lesson with_opening(const Lesson& lesson, const std::string& file_or_name);
// After the present one.
Lesson with_new_step(const Lesson& lesson);
Lesson without_step(const Lesson& lesson);

}  // namespace wt
