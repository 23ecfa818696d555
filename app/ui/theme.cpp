#include "app/ui/theme.hpp"

#include <backends/imgui_impl_opengl3.h>

#include <array>
#include <cmath>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>

#include "app/ui/widget_report.hpp"
#include "engine/base/embedded.hpp"
#include "engine/base/unit_names.hpp"

namespace wt {

std::span<const EmbeddedFile> font_files();

namespace ui {
namespace {

float current_scale = 0;
float current_density = 1;  // pixels for each of ImGui's units, where Wayland scales the window
std::optional<bool> current_light;
float magnification = 1;

struct LargeType {
    std::vector<ImWchar> ranges;
    float pixels = 0;
} large_type;

struct Shade {
    ImU32& colour;
    unsigned dark, light;  // as 0xRRGGBB
};

// clang-format off
const std::array<Shade, 15> shades{{
    {colour::canvas, 0x0C0E12, 0xFFFFFF}, {colour::panel, 0x16191F, 0xF1F3F6}, {colour::popup, 0x1C2028, 0xFAFBFC},
    {colour::raised, 0x22262F, 0xE0E4EA}, {colour::hovered, 0x2F3541, 0xD0D6DF}, {colour::line, 0x343A46, 0xBCC3CE},
    {colour::faint, 0x68707F, 0x838B99}, {colour::dim, 0x9AA3B2, 0x495260}, {colour::text, 0xE6E9EF, 0x12161D},
    {colour::knob, 0xC4CCD9, 0x3A4350}, {colour::accent, 0x86AEDE, 0x1F5FAE}, {colour::chosen, 0x324866, 0xBBD3F2},
    {colour::warning, 0xE8C178, 0x965A00}, {colour::error, 0xF0968C, 0xB32A1E}, {colour::shadow, 0x0A0C10, 0xFFFFFF},
}};
// clang-format on

void add_face(std::string_view file, float size, const ImWchar* ranges, bool merged) {
    const std::string_view bytes = embedded(font_files(), file);
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.MergeMode = merged;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.1F;
#if IMGUI_VERSION_NUM >= 19000 && IMGUI_VERSION_NUM < 19200  // later versions follow the density by themselves
    config.RasterizerDensity = current_density;
#endif
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                                               px(size), &config, ranges);
}

void load_fonts() {
    // Latin, Greek, Cyrillic, punctuation, arrows, mathematics and signs
    static constexpr std::array<ImWchar, 15> letters{0x20,   0x17F,  0x391,  0x3C9,  0x400,  0x45F,  0x2010, 0x2026,
                                                     0x2190, 0x2193, 0x2202, 0x2265, 0x25A0, 0x2713, 0};
    static constexpr std::array<ImWchar, 3> icons{0xF000, 0xF280, 0};
    ImGui::GetIO().Fonts->Clear();
    add_face("Inter-Regular.otf", 16, letters.data(), false);
    add_face("forkawesome-webfont.ttf", 14, icons.data(), true);
    add_face("Inter-Regular.otf", 14.5F, letters.data(), false);
    add_face("Inter-SemiBold.otf", 16, letters.data(), false);
    // Titles and captions get all that the typeface has.
    static constexpr std::array<ImWchar, 5> everything{0x20, 0x52F, 0x1E00, 0x2BFF, 0};
    add_face("Inter-Medium.otf", 23, everything.data(), false);
    if (large_type.pixels > 0)
        add_face("Inter-Medium.otf", large_type.pixels / current_scale, large_type.ranges.data(), false);
#if IMGUI_VERSION_NUM < 19200
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

// Whether the space at `at` lies within a formula, or between a number and its unit.
bool is_tied(std::string_view text, std::size_t at) {
    const std::string_view before = text.substr(0, at), after = text.substr(at + 1);
    const std::string_view last = before.substr(before.find_last_of(" \n(") + 1),
                           next = after.substr(0, after.find_first_of(" \n,.;:)?"));
    constexpr std::array<std::string_view, 7> signs{"=", "×", "/", "+", "-", "−", "≈"};
    constexpr std::array<std::string_view, 3> functions{"sin", "cos", "tan"};
    if (std::ranges::count(signs, last) + std::ranges::count(signs, next) + std::ranges::count(functions, last) > 0)
        return true;
    return !last.empty() && last.back() >= '0' && last.back() <= '9' && next != "in" && (next == "%" || is_unit(next));
}

float size_of(Font which) { return height_of(*font(which)) * magnification; }

ImFont* face_of(Font which) {
    const bool is_large = which == Font::title && magnification > 1 && large_type.pixels > 0;
    return is_large ? ImGui::GetIO().Fonts->Fonts.back() : font(which);
}

ImGuiStyle make_style() {
    ImGuiStyle style;
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {8, 6};
    style.ItemInnerSpacing = {6, 4};
    style.WindowRounding = style.WindowBorderSize = style.ChildBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.ScrollbarRounding = 4;
    style.PopupRounding = 6;
    style.ScrollbarSize = 10;
    const auto paint = [&](ImU32 value, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(value);
    };
    paint(colour::text, {ImGuiCol_Text});
    paint(colour::dim, {ImGuiCol_TextDisabled});
    paint(colour::panel, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg, ImGuiCol_ScrollbarBg});
    paint(colour::popup, {ImGuiCol_PopupBg});
    paint(colour::raised, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    paint(colour::hovered,
          {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered});
    paint(colour::line, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab});
    paint(colour::faint, {ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    paint(colour::chosen, {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg});
    paint(colour::accent, {ImGuiCol_CheckMark});
    paint(IM_COL32(0, 0, 0, 120), {ImGuiCol_ModalWindowDimBg});
    style.ScaleAllSizes(current_scale);
    style.WindowMinSize = {1, 1};
    return style;
}

}  // namespace

ImU32 colour::series(std::size_t index) {
    constexpr std::array<ImU32, 6> tints{IM_COL32(150, 200, 238, 255), IM_COL32(238, 190, 120, 255),
                                         IM_COL32(130, 208, 182, 255), IM_COL32(222, 165, 200, 255),
                                         IM_COL32(232, 226, 150, 255), IM_COL32(178, 170, 236, 255)};
    const ImU32 tint = tints[index % tints.size()];
    return Theme::is_light() ? (tint >> 1U & 0x7F7F7FU) | IM_COL32_A_MASK : tint;
}

Theme::Theme(float scale) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigInputTextCursorBlink = false;  // a sleeping window could leave it off
    ImGui_ImplOpenGL3_Init("#version 330 core");
    ImGui_ImplOpenGL3_CreateDeviceObjects();
    set_light(is_light());
    set_scale(scale);
}

Theme::~Theme() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
    current_scale = 0;
    large_type = {};
}

void Theme::set_scale(float scale) {
    // In quarters, since the ratio of two whole sizes wavers as the window is resized.
    const float density = std::max(1.0F, std::round(4 * ImGui::GetIO().DisplayFramebufferScale.y) / 4);
    if (scale == current_scale && density == current_density) return;
    current_scale = scale;
    current_density = density;
    ImGui::GetStyle() = make_style();
    load_fonts();
}

void Theme::set_large_type(const std::string& text, float pixels) {
    constexpr float largest = 256;  // or the atlas might not fit a texture
    ImFontGlyphRangesBuilder characters;
    characters.AddText((text + " ?").c_str());
    ImVector<ImWchar> ranges;
    characters.BuildRanges(&ranges);
    large_type = {{ranges.begin(), ranges.end()}, std::min(pixels, largest)};
    load_fonts();
}

void Theme::set_light(bool light) {
    if (std::exchange(current_light, light) == light) return;
    for (const Shade& shade : shades) {
        const unsigned rgb = light ? shade.light : shade.dark;
        shade.colour = IM_COL32(rgb >> 16U, rgb >> 8U & 255U, rgb & 255U, 255);
    }
    colour::shadow = colour::faded(colour::shadow, 238);
    if (current_scale > 0) ImGui::GetStyle() = make_style();
}

bool Theme::is_light() { return current_light.value_or(false); }

void Theme::begin_frame() {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
}

void Theme::end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

Magnified::Magnified(float factor) : before_(std::exchange(magnification, magnification * factor)) {}

Magnified::~Magnified() { magnification = before_; }

float interface_scale() { return current_scale; }

float px(float length) { return std::max(1.0F, std::round(length * current_scale * magnification)); }

ImFont* font(Font which) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)]; }

bool can_draw(const std::string& text, Font which) {
    for (const char* next = text.c_str(); *next != 0;) {
        unsigned character = 0;
        next += ImTextCharFromUtf8(&character, next, text.c_str() + text.size());
        const bool is_missing =
            character == IM_UNICODE_CODEPOINT_INVALID || !has_glyph(*font(which), static_cast<ImWchar>(character));
        if (character >= ' ' && is_missing) return false;
    }
    return true;
}

// At spaces only: ImGui's own wrapping would also break "6.67" and "scene.toml".
std::string wrapped(std::string_view text, Font which, float width) {
    // ImGui numbers the vertices of one text in 16 bits. This is more than a screen can show.
    constexpr std::size_t longest = 10'000;
    text = text.substr(0, longest);
    std::string lines(text);
    std::size_t line = 0, space = std::string::npos;
    for (std::size_t end = 0; width > 0 && end <= lines.size(); ++end) {
        if (end < lines.size() && (lines[end] != ' ' || is_tied(text, end)) && lines[end] != '\n') continue;
        if (space != std::string::npos && text_size(text.substr(line, end - line), which).x > width) {
            lines[space] = '\n';
            line = space + 1;
        }
        const bool breaks = end < lines.size() && lines[end] == '\n';
        space = breaks ? std::string::npos : end;
        if (breaks) line = end + 1;
    }
    return lines;
}

ImVec2 text_size(std::string_view text, Font which, float wrap) {
    if (text.empty()) return {0, size_of(which)};
    return face_of(which)->CalcTextSizeA(size_of(which), FLT_MAX, wrap, wrapped(text, which, wrap).c_str());
}

void draw_text(ImDrawList& list, ImVec2 at, ImVec2 anchor, ImU32 colour, std::string_view text, Font which,
               float wrap) {
    if (text.empty()) return;
    const ImVec2 size = text_size(text, which, wrap), corner = ImFloor(at - size * anchor);
    list.AddText(face_of(which), size_of(which), corner, colour, wrapped(text, which, wrap).c_str(), nullptr, wrap);
    note_text(text, {corner, corner + size}, colour == colour::error);
}

namespace {
ImVec2 label_padding() { return {px(10), px(6)}; }
}  // namespace

ImVec2 label_size(std::string_view text, Font which, float wrap) {
    return text_size(text, which, wrap) + label_padding() * 2;
}

ImRect draw_label(ImDrawList& list, ImVec2 at, ImVec2 anchor, ImU32 colour, std::string_view text, Font which,
                  float wrap) {
    const ImVec2 size = label_size(text, which, wrap);
    const ImVec2 corner = ImFloor(at - size * anchor);
    list.AddRectFilled(corner, corner + size, colour::shadow, px(6));
    draw_text(list, corner + label_padding(), {}, colour, text, which, wrap);
    return {corner, corner + size};
}

}  // namespace ui
}  // namespace wt
