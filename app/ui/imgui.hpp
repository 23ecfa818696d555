// Dear ImGui, from 1.86 to 1.92. Differences between its versions are kept here.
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
inline bool has_queued_input() { return false; }
#else
inline void report_key(int /*key*/, bool /*down*/) {}
inline void report_click_at(ImVec2 /*place*/) {}
inline bool has_queued_input() { return !ImGui::GetCurrentContext()->InputEventsQueue.empty(); }
#endif

// From 1.92 on, a font has no one size, and its glyphs are drawn into the atlas as they are needed.
#if IMGUI_VERSION_NUM < 19200
inline float height_of(const ImFont& font) { return font.FontSize; }
inline bool has_glyph(ImFont& font, ImWchar character) { return font.FindGlyphNoFallback(character) != nullptr; }
#else
inline float height_of(const ImFont& font) { return font.LegacySize; }
inline bool has_glyph(ImFont& font, ImWchar character) { return font.IsGlyphInFont(character); }
#endif

}  // namespace wt::ui
