// Dear ImGui, from 1.86 on. Differences between its versions are kept here.
#pragma once

#define IMGUI_DEFINE_MATH_OPERATORS
#include <imgui.h>
#include <imgui_internal.h>

#include <cstdint>

namespace wt::ui {

// A pointer in older versions and an integer in newer ones, so only this cast fits both.
inline ImTextureID texture_id(unsigned name) { return (ImTextureID) static_cast<std::intptr_t>(name); }  // NOLINT

}  // namespace wt::ui
