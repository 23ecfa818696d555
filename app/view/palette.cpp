#include "app/view/palette.hpp"

#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>
#include <map>

#include "app/ui/theme.hpp"
#include "engine/model/physics.hpp"
#include "engine/sim/scales.hpp"

namespace wt {
namespace {

// Lightness, chroma and hue (degrees) in Oklab (Ottosson 2020), where equal steps look equal.
using Lch = glm::vec3;

// From the quiet colour outward, through two others.
using Ramp = std::array<Lch, 4>;

struct Recipe {
    Ramp negative, positive, magnitude;
};

Recipe recipe_of(Colours colours) {
    const Ramp fire{{{0.17, 0.015, 270}, {0.43, 0.14, 375}, {0.69, 0.18, 412}, {0.96, 0.08, 458}}};
    const Ramp ice{{{0.17, 0.015, 270}, {0.43, 0.14, 263}, {0.69, 0.14, 235}, {0.96, 0.05, 200}}};
    const Ramp green{{{0.17, 0.015, 240}, {0.43, 0.09, 185}, {0.69, 0.16, 160}, {0.96, 0.11, 120}}};
    const Ramp violet{{{0.17, 0.015, 240}, {0.43, 0.16, 295}, {0.69, 0.18, 315}, {0.96, 0.04, 335}}};
    const Ramp red{{{0.97, 0.004, 80}, {0.77, 0.12, 48}, {0.57, 0.18, 32}, {0.36, 0.13, 15}}};
    const Ramp blue{{{0.97, 0.004, 220}, {0.77, 0.09, 235}, {0.57, 0.14, 250}, {0.36, 0.13, 265}}};
    switch (colours) {
        case Colours::ember:
            return {ice, fire, {{{0.15, 0.02, 285}, {0.42, 0.17, 320}, {0.69, 0.19, 398}, {0.97, 0.09, 462}}}};
        case Colours::aurora: return {violet, green, green};
        case Colours::paper: return {blue, red, red};
        case Colours::ocean:
            return {{{{0.46, 0.10, 243}, {0.35, 0.10, 253}, {0.25, 0.08, 262}, {0.14, 0.05, 268}}},
                    {{{0.46, 0.10, 243}, {0.63, 0.11, 222}, {0.80, 0.10, 203}, {0.97, 0.03, 190}}},
                    {{{0.15, 0.04, 268}, {0.42, 0.11, 250}, {0.70, 0.12, 212}, {0.97, 0.03, 190}}}};
        case Colours::spectral:
        case Colours::grey: break;
    }
    return {{{{0.55, 0, 0}, {0.40, 0, 0}, {0.25, 0, 0}, {0.10, 0, 0}}},
            {{{0.55, 0, 0}, {0.70, 0, 0}, {0.85, 0, 0}, {1.00, 0, 0}}},
            {{{0.13, 0, 0}, {0.42, 0, 0}, {0.71, 0, 0}, {1.00, 0, 0}}}};
}

glm::vec3 to_lab(Lch colour) {
    return {colour.x, colour.y * std::cos(glm::radians(colour.z)), colour.y * std::sin(glm::radians(colour.z))};
}

// A Bezier curve has no corners to show as false fronts. Its controls are set so that it meets all four colours.
glm::vec3 along(const Ramp& ramp, float t) {
    const glm::vec3 a = to_lab(ramp[0]), b = to_lab(ramp[1]), c = to_lab(ramp[2]), d = to_lab(ramp[3]);
    const glm::vec3 first = (-5.0F * a + 18.0F * b - 9.0F * c + 2.0F * d) / 6.0F,
                    second = (2.0F * a - 9.0F * b + 18.0F * c - 5.0F * d) / 6.0F;
    const float s = 1 - t;
    return s * s * s * a + 3 * s * s * t * first + 3 * s * t * t * second + t * t * t * d;
}

glm::vec3 to_srgb(glm::vec3 lab) {
    // By rows, so the vector goes on the left.
    const glm::mat3 to_cones{1, 0.3963377774F,  0.2158037573F, 1, -0.1055613458F, -0.0638541728F,
                             1, -0.0894841775F, -1.2914855480F};
    const glm::mat3 to_rgb{4.0767416621F,  -3.3077115913F, 0.2309699292F,  -1.2684380046F, 2.6097574011F,
                           -0.3413193965F, -0.0041960863F, -0.7034186147F, 1.7076147010F};
    const glm::vec3 root = lab * to_cones;
    return glm::convertLinearToSRGB(glm::clamp(root * root * root * to_rgb, 0.0F, 1.0F));
}

Palette make_palette(const Recipe& recipe, bool diverging) {
    Palette palette{diverging};
    const float lightens = (diverging ? recipe.positive : recipe.magnitude)[0].x < 0.7F ? 1 : 0;
    for (int i = 0; i < Palette::size; ++i) {
        const float share = static_cast<float>(i) / (Palette::size - 1), level = 2 * share - 1;
        const Ramp& arm = level < 0 ? recipe.negative : recipe.positive;
        const glm::vec3 rgb = to_srgb(diverging ? along(arm, std::abs(level)) : along(recipe.magnitude, share));
        palette.colours[i] = ImGui::ColorConvertFloat4ToU32({rgb.r, rgb.g, rgb.b, lightens});
    }
    return palette;
}

// By the fit of Wyman, Sloan and Shirley (2013) to the CIE 1931 observer, at full brightness. What no eye sees is grey.
glm::vec3 linear_colour_of(int nanometres) {
    if (nanometres < 380 || nanometres > 780) return glm::vec3(0.6F);
    const auto lobe = [at = static_cast<float>(std::clamp(nanometres, 410, 645))](float peak, float below,
                                                                                  float above) {
        return std::exp(-0.5F * std::pow((at - peak) / (at < peak ? below : above), 2.0F));
    };
    const glm::vec3 xyz{
        1.056F * lobe(599.8F, 37.9F, 31.0F) + 0.362F * lobe(442.0F, 16.0F, 26.7F) - 0.065F * lobe(501.1F, 20.4F, 26.2F),
        0.821F * lobe(568.8F, 46.9F, 40.5F) + 0.286F * lobe(530.9F, 16.3F, 31.1F),
        1.217F * lobe(437.0F, 11.8F, 36.0F) + 0.681F * lobe(459.0F, 26.0F, 13.8F)};
    const glm::mat3 to_rgb{3.2406F, -1.5372F, -0.4986F, -0.9689F, 1.8758F, 0.0415F, 0.0557F, -0.2040F, 1.0570F};
    const glm::vec3 rgb = glm::max(xyz * to_rgb, 0.0F);
    return rgb / std::max({rgb.r, rgb.g, rgb.b});
}

// Of the first source that has a wavelet, or of the one that a click would give.
int nanometres_of(const Model& model) {
    const auto sources = model.scene().sources();
    const auto first = std::ranges::find_if(sources, key::source::has_wavelet);
    const double frequency = (first != sources.end() ? *first : plain_source(model, {}))[key::source::frequency];
    return static_cast<int>(std::lround(
        std::clamp(1e9 * model.physics().setup().speed_for_wavelengths(model.scene()) / frequency, 379.0, 781.0)));
}

// Troughs are dim, so that bright bands are a whole wavelength apart.
const Palette& spectral_palette(int nanometres, bool diverging) {
    static std::map<std::pair<int, bool>, Palette> made;
    const auto [entry, is_new] = made.try_emplace({nanometres, diverging}, Palette{diverging});
    const glm::vec3 dark{0.05F, 0.055F, 0.07F},
        full = glm::convertLinearToSRGB(0.97F * linear_colour_of(nanometres) + 0.03F);
    for (int i = 0; is_new && i < Palette::size; ++i) {
        const float share = static_cast<float>(i) / (Palette::size - 1), level = diverging ? 2 * share - 1 : share;
        const glm::vec3 rgb = glm::mix(dark, full, level < 0 ? -0.22F * level : std::pow(level, 0.75F));
        entry->second.colours[i] = ImGui::ColorConvertFloat4ToU32({rgb.r, rgb.g, rgb.b, 1});
    }
    return entry->second;
}

}  // namespace

const Palette& model_palette() {
    static const Palette dark = make_palette(
        {.magnitude = {{{0.25, 0.06, 295}, {0.37, 0.07, 245}, {0.49, 0.08, 175}, {0.62, 0.10, 95}}}}, false);
    static const Palette light = make_palette(
        {.magnitude = {{{0.68, 0.07, 295}, {0.77, 0.06, 235}, {0.86, 0.08, 165}, {0.95, 0.09, 100}}}}, false);
    return ui::Theme::is_light() ? light : dark;
}

const Palette& palette_of(const Model& model, bool diverging) {
    const Record& view = model.scene().view();
    const std::optional<Value> usual = view.has(key::view::colours)
                                           ? std::nullopt
                                           : model.physics().setup().derived_default(model, view, key::view::colours);
    Colours colours =
        usual ? Record(view).set(key::view::colours, *usual)[key::view::colours] : view[key::view::colours];
    if (colours == Colours::spectral) return spectral_palette(nanometres_of(model), diverging);
    if (ui::Theme::is_light() && colours != Colours::grey) colours = Colours::paper;
    static std::map<std::pair<Colours, bool>, Palette> made;
    const auto [entry, is_new] = made.try_emplace({colours, diverging});
    if (is_new) entry->second = make_palette(recipe_of(colours), diverging);
    return entry->second;
}

}  // namespace wt
