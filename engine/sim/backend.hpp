// Where a scene is computed.
#pragma once

#include <memory>
#include <string_view>

#include "engine/model/model.hpp"

namespace wt {

// "auto", "cuda" or "cpu". Throws if CUDA is asked for by name and cannot be had.
Backend choose_backend(std::string_view name);
std::string_view name_of(Backend backend);

// Throws an InputError, before allocating, if the grid does not fit or cannot be split among the processes.
std::unique_ptr<Solver> make_solver(const Model& model, Backend backend);

}  // namespace wt
