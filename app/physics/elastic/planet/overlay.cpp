#include "app/physics/elastic/planet/overlay.hpp"

#include <fmt/format.h>

#include "app/view/labels.hpp"
#include "app/view/palette.hpp"
#include "engine/scene/locating_keys.hpp"

namespace wt {
namespace {

using Stretch = std::vector<ImVec2>;

void stroke(const Stretch& line, ImU32 tint, float width, ImDrawList& list) {
    list.AddPolyline(line.data(), static_cast<int>(line.size()), tint, 0, width);
}

float length_of(const Stretch& line) {
    float length = 0;
    for (std::size_t i = 1; i < line.size(); ++i) length += std::sqrt(ImLengthSqr(line[i] - line[i - 1]));
    return length;
}

ImVec2 point_along(const Stretch& line, float share) {
    float left = share * length_of(line);
    for (std::size_t i = 1; i < line.size(); ++i) {
        const float step = std::sqrt(ImLengthSqr(line[i] - line[i - 1]));
        if (left < step) return ImLerp(line[i - 1], line[i], left / step);
        left -= step;
    }
    return line.back();
}

class PlanetPainter {
public:
    PlanetPainter(const Simulation& simulation, const Planet& planet, const Camera& camera, ImDrawList& list)
        : model_(simulation.model()), planet_(planet), camera_(camera), list_(list) {}

    // The names stand on the side away from the fronts' own.
    void draw_layers(double angle) {
        for (const PlanetLayer& layer : planet_.layers()) {
            const double depth = planet_.radius() - layer.top, thickness = layer.top - layer.bottom;
            if (depth > length_of_pixels(3)) stroke(arc(depth, 0, 360), colour::faded(colour::text, 60), px(1), list_);
            if (thickness < length_of_pixels(12)) continue;
            const Point middle = layer.bottom == 0 ? planet_.centre : planet_.place(depth + thickness / 2, angle);
            write(camera_.to_screen(middle), {0.5F, 0.5F}, colour::dim, layer.name);
        }
    }

    void draw_degrees(double origin) {
        for (int angle = -170; angle <= 180; angle += 10) {
            const bool is_named = angle % 30 == 0;
            list_.AddLine(outside(1, origin + angle), outside(is_named ? 6 : 4, origin + angle), colour::faint, px(1));
            if (is_named && angle >= 30 && angle < 180)
                write_outside(origin + angle, colour::dim, fmt::format("{}°", angle));
        }
    }

    void draw_shadows(const Earthquake& earthquake, double origin) {
        for (const Shadow& shadow : earthquake.shadows) {
            const float height = shadow.wave == Wave::p ? 15 : 9;
            const ImU32 tint = colour_of(shadow.wave, model_);
            for (const double side : {1, -1})
                stroke(arc(-length_of_pixels(height), origin + side * shadow.from, origin + side * shadow.to), tint,
                       px(3), list_);
            name_shadow(shadow, origin, tint);
        }
    }

    // On the clockwise side alone, which leaves the waves on the other bare.
    void draw_fronts(const Earthquake& earthquake, double time) {
        std::vector<std::pair<Stretch, const NamedPhase*>> longest;
        for (const TracedPhase& traced : earthquake.phases) {
            std::vector<Stretch> lines = front_of(earthquake, traced, time, true);
            // Until it meets the core, what will be reflected there is part of the direct wave.
            for (const TracedPhase& other : earthquake.phases) {
                if (traced.phase.is_direct() && other.phase.wave == traced.phase.wave &&
                    other.phase.bottom == NamedPhase::Bottom::core_boundary)
                    std::ranges::move(front_of(earthquake, other, time, false), std::back_inserter(lines));
            }
            for (const Stretch& line : lines) stroke(line, colour::faded(colour::text, 170), px(1), list_);
            if (!lines.empty()) longest.emplace_back(std::ranges::max(lines, {}, length_of), &traced.phase);
        }
        for (const auto& [line, phase] : longest) name_front(line, *phase);
    }

    void draw_rays(const Earthquake& earthquake, double time) {
        constexpr double apart = 9;  // degrees between their ends
        for (const TracedPhase& traced : earthquake.phases) {
            const NamedPhase& phase = traced.phase;
            if (!phase.is_direct() && (phase.bottom < NamedPhase::Bottom::core || phase.in_core != phase.wave))
                continue;
            const int side = phase.wave == Wave::p ? 1 : 0;
            for (const Branch& branch : *traced.sides[side]) {
                const Ray* last = nullptr;
                for (const Ray& ray : branch) {
                    const bool is_edge = &ray == &branch.front() && &branch == &traced.sides[side]->front();
                    const bool is_clear = last == nullptr || (std::abs(ray.degrees() - last->degrees()) >= apart &&
                                                              ray.take_off - last->take_off > 0.3);
                    if ((is_edge || is_clear) && ray.degrees() > apart)
                        draw_ray(earthquake, *(last = &ray), side, time);
                }
            }
        }
    }

private:
    double length_of_pixels(float pixels) const { return px(pixels) / camera_.pixels_per_metre(); }
    ImVec2 outside(float pixels, double angle) const {
        return camera_.to_screen(planet_.place(-length_of_pixels(pixels), angle));
    }

    Stretch arc(double depth, double from, double to) const {
        const int pieces = static_cast<int>(std::abs(to - from)) + 1;
        Stretch line;
        for (int i = 0; i <= pieces; ++i)
            line.push_back(camera_.to_screen(planet_.place(depth, std::lerp(from, to, 1.0 * i / pieces))));
        return line;
    }

    void write(ImVec2 at, ImVec2 anchor, ImU32 tint, std::string_view words) {
        draw_haloed_text(list_, at, anchor, tint, words);
    }

    bool is_free(const ImRect& plate) const {
        return std::ranges::none_of(names_, [&](const ImRect& other) { return other.Overlaps(plate); });
    }

    // Beyond the bands of the shadows. False if there is no room, as there is little but in the corners.
    bool write_outside(double angle, ImU32 tint, std::string_view words) {
        const Point up = Planet::upward(angle);
        const auto anchor = [](double part) { return static_cast<float>(0.5 - std::clamp(part, -0.5, 0.5)); };
        const ImVec2 size = ui::text_size(words, Font::small),
                     corner = outside(19, angle) - size * ImVec2(anchor(up.x), anchor(up.z));
        const ImRect plate{corner, corner + size};
        if (!camera_.picture().Contains(plate) || !is_free(plate)) return false;
        write(names_.emplace_back(plate).Min, {}, tint, words);
        return true;
    }

    void name_shadow(const Shadow& shadow, double origin, ImU32 tint) {
        const std::string words = fmt::format("{}\n{:.0f}° to {:.0f}°", name_of(shadow), shadow.from, shadow.to);
        const double first_side = shadow.wave == Wave::p ? -1 : 1;
        for (const double side : {first_side, -first_side}) {
            for (const double share : {0.5, 0.6, 0.4, 0.7, 0.3, 0.8, 0.2, 0.9, 0.1}) {
                if (write_outside(origin + side * std::lerp(shadow.from, shadow.to, share), tint, words)) return;
            }
        }
    }

    // Of the rays that have earned the phase its name by then, or of those that have not.
    std::vector<Stretch> front_of(const Earthquake& earthquake, const TracedPhase& traced, double time,
                                  bool named) const {
        std::vector<Stretch> lines;
        for (const Branch& branch : traced.clockwise()) {
            lines.emplace_back();
            for (const Ray& ray : branch) {
                const std::optional<RayPoint> point = ray.is_named_at(time) == named ? ray.at(time) : std::nullopt;
                if (point) lines.back().push_back(camera_.to_screen(earthquake.place_of(*point)));
                if (!point && !lines.back().empty()) lines.emplace_back();
            }
        }
        std::erase_if(lines, [](const Stretch& line) { return line.size() < 2; });
        return lines;
    }

    // Where it covers no other name.
    void name_front(const Stretch& line, const NamedPhase& phase) {
        if (length_of(line) < px(14)) return;
        const ImVec2 half = size_of_phase_name(phase.name) * 0.5F;
        for (const float share : {0.5F, 0.65F, 0.35F, 0.8F, 0.2F, 0.95F, 0.05F}) {
            const ImVec2 at = point_along(line, share);
            const ImRect plate{at - half, at + half};
            if (!is_free(plate)) continue;
            draw_phase_name(list_, names_.emplace_back(plate), colour_of(phase.wave, model_), phase.name);
            return;
        }
    }

    void draw_ray(const Earthquake& earthquake, const Ray& ray, int side, double time) {
        Stretch whole, run;
        for (const RayPoint& point : ray.path) {
            whole.push_back(camera_.to_screen(earthquake.place_of(point, side)));
            if (point.time <= time) run.push_back(whole.back());
        }
        if (const auto tip = ray.at(time)) run.push_back(camera_.to_screen(earthquake.place_of(*tip, side)));
        const ImU32 tint = colour_of(ray.path.back().wave, model_);
        stroke(whole, colour::faded(tint, 45), px(1), list_);
        stroke(run, colour::faded(tint, 190), px(1), list_);
    }

    const Model& model_;
    const Planet& planet_;
    const Camera& camera_;
    ImDrawList& list_;
    std::vector<ImRect> names_;
};

}  // namespace

ImU32 colour_of(Wave wave, const Model& model) { return palette_of(model, true).at(wave == Wave::p ? 0.75F : -0.75F); }

ImVec2 size_of_phase_name(std::string_view name) { return ui::text_size(name, Font::small) + ImVec2(px(8), px(2)); }

void draw_phase_name(ImDrawList& list, const ImRect& plate, ImU32 tint, std::string_view name) {
    list.AddRectFilled(plate.Min, plate.Max, colour::faded(colour::canvas, 215), px(4));
    ui::draw_text(list, plate.GetCenter(), {0.5F, 0.5F}, tint, name, Font::small);
}

std::string_view name_of(const Shadow& shadow) { return shadow.wave == Wave::p ? "P shadow" : "S shadow"; }

void draw_planet(const Simulation& simulation, const Camera& camera, ImDrawList& list) {
    const Scene& scene = simulation.now();
    const auto planet = planet_of(scene);
    if (!planet) return;
    const bool has_phases = is_chosen(scene, theory::planet_phases), has_rays = is_chosen(scene, theory::planet_rays);
    const auto earthquake = (has_phases || has_rays) && !hides_source(scene) ? earthquake_of(simulation) : nullptr;
    const double origin = earthquake ? planet->degrees_of(earthquake->focus) : 0;
    PlanetPainter painter(simulation, *planet, camera, list);
    list.PushClipRect(camera.picture().Min, camera.picture().Max, true);
    if (scene.view()[key::view::outlines]) painter.draw_layers(origin + 180);
    if (earthquake) {
        const double time = simulation.time() - origin_time(simulation);
        painter.draw_shadows(*earthquake, origin);
        painter.draw_degrees(origin);
        if (has_rays) painter.draw_rays(*earthquake, time);
        if (has_phases) painter.draw_fronts(*earthquake, time);
    }
    list.PopClipRect();
}

}  // namespace wt
