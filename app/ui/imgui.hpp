// Dear ImGui, from 1.86 on. Differences between its versions are kept here.
#pragma once

#define IMGUI_DEFINE_MATH_OPERATORS
#include <imgui.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <cstdint>

namespace wt::ui {

// A pointer in older versions and an integer in newer ones, so only this cast fits both.
inline ImTextureID texture_id(unsigned name) { return (ImTextureID) static_cast<std::intptr_t>(name); }  // NOLINT

inline ImVec2 unit(ImVec2 run) { return run * ImInvLength(run, 0); }

// ImGui's own WantTextInput lags two frames behind.
inline bool is_typing() {
    return ImGui::IsAnyItemActive() && ImGui::GetInputTextState(ImGui::GetActiveID()) != nullptr;
}

// Before 1.87, ImGui looks at the keys and the pointer once a frame, so it misses a tap that falls between two frames
// and places a quick click where the pointer ended up. These put that right; later versions queue their input.
#if IMGUI_VERSION_NUM < 18700
inline void report_key(int key, bool down) { ImGui::GetIO().KeysDown[key] = down; }
inline void report_click_at(ImVec2 place) { ImGui::GetIO().MousePos = place; }
#else
inline void report_key(int /*key*/, bool /*down*/) {}
inline void report_click_at(ImVec2 /*place*/) {}
#endif

}  // namespace wt::ui
