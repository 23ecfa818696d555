// What a film of a sound scene sounds like: the same as listening in the window.
#pragma once

#include <memory>

#include "app/services/soundtrack.hpp"

namespace wt {

std::unique_ptr<Soundtrack> tank_soundtrack();

}  // namespace wt
