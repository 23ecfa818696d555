// Sources and receivers that events add. Each addition lays them all out again, so a run in which every step brings one
// would cost the square of their number. They can instead be laid out together, ahead of time, and wait for their step.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>

#include "engine/model/model.hpp"

namespace wt {

// The first of `events`, for as long as they add nothing but what can wait without changing a bit of the run.
std::span<const Event> bringing_newcomers(std::span<const Event> events, const Model& model, double time_step);

// The step of each item that events add to a list, by its name.
using FirstSteps = std::map<std::string, std::int64_t>;
FirstSteps first_steps(std::span<const Event> events, std::string_view section, double time_step);

}  // namespace wt
