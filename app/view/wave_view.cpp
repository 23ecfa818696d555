#include "app/view/wave_view.hpp"

#include <fmt/format.h>

#include "app/ui/widget_report.hpp"
#include "app/view/block_frame.hpp"
#include "app/view/colour_bars.hpp"
#include "app/view/map_furniture.hpp"
#include "app/view/markers.hpp"
#include "app/view/outlines.hpp"
#include "app/view/overlays.hpp"
#include "app/view/search_overlay.hpp"
#include "app/view/view_facet.hpp"
#include "app/view/zoomed_scale.hpp"

namespace wt {
namespace {

// With a fixed number of decimals and digits of one width, so that it does not jitter as it runs.
void draw_clock(const Simulation& simulation, double time, ImDrawList& list, ImVec2 right) {
    const double duration = simulation.now().duration();
    const bool in_hours = duration >= 3600;
    const Scale scale = scale_for(in_hours ? 1800 : duration, Unit::second);
    const int decimals = std::clamp(3 - static_cast<int>(std::floor(std::log10(duration / scale.factor))), 0, 3);
    ui::draw_text(list, right, {1, 1}, colour::dim, scale.symbol, Font::title);
    right.x -= ui::text_size(scale.symbol, Font::title).x + px(6);
    const auto minutes = static_cast<std::int64_t>(time / 60 + 1e-6);
    const std::string digits = in_hours ? fmt::format("{} h {:02}", minutes / 60, minutes % 60)
                                        : fmt::format("{:.{}f}", time / scale.factor, decimals);
    ui::note_area("clock", {right - ui::text_size(digits, Font::title), right}, digits);
    for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit) {
        const bool is_digit = std::isdigit(static_cast<unsigned char>(*digit)) != 0;
        const float width = std::round(ui::text_size(is_digit ? "0" : std::string_view(&*digit, 1), Font::title).x);
        ui::draw_text(list, right - ImVec2(width / 2, 0), {0.5F, 1}, *digit == 'h' ? colour::dim : colour::text,
                      {&*digit, 1}, Font::title);
        right.x -= width;
    }
    if (time > simulation.now().top().value_or(key::top::reverse, time))
        return ui::draw_text(list, right - ImVec2(px(18), px(2)), {1, 1}, colour::warning, "Playing backward");
    const int shots = simulation.now().survey()[key::survey::shots];
    if (shots > 1)
        ui::draw_text(list, right - ImVec2(px(18), px(2)), {1, 1}, colour::dim,
                      fmt::format("Shot {} of {}", simulation.shot() + 1, shots));
}

void draw_axes(const Grid& grid, const Camera& camera, ImDrawList& list) {
    const ImRect& picture = camera.picture();
    list.AddRect(picture.Min - ImVec2(1, 1), picture.Max + ImVec2(1, 1), colour::line);
    draw_axis_across(grid, camera, list, picture.Max.y);
    grid.is_geographic()
        ? ui::draw_latitudes(list, camera.axis(Z), picture.Min.x, camera.graticule_step())
        : ui::draw_left_axis(list, camera.axis(camera.is_turned() ? X : Z), picture.Min.x, Unit::metre);
}

// What is left of `area` for the picture. One that is cropped or solid runs out to any edge that has nothing on it.
ImRect plot_within(const ImRect& area, const Simulation& simulation, const ViewStyle& style) {
    const Scene& scene = simulation.now();
    const bool is_round =
        view_facet(scene).map_style(scene).is_globe || scene.view().value_or(key::view::surface, false);
    // The axes of a block lie within its picture, if that is cropped.
    const bool has_axes = style.axes && !(style.framing.crops && (is_round || simulation.grid().is_3d())) &&
                          !(style.is_upright && is_round);
    const float spare = (style.framing.crops || is_round || simulation.grid().is_3d()) && !has_axes ? 0 : px(24),
                axis = has_axes ? px(30) : spare;
    const ImRect usual = WaveView::between_margins(area);
    const ImVec2 corner{has_axes ? usual.Min.x : area.Min.x + spare,
                        area.Min.y + (style.title || style.clock ? px(46) : spare)};
    const ImVec2 far{style.colour_bar && !style.is_upright ? usual.Max.x : area.Max.x - spare,
                     area.Max.y - axis - (style.colour_bar && style.is_upright ? level_bar_room() : 0)};
    return {corner, ImMax(far, corner + ImVec2(8, 8))};
}

void draw_heading(const Simulation& simulation, const Camera& camera, const ImRect& area, const ViewStyle& style,
                  ImDrawList& list) {
    // A narrow model leaves the title the room of a wider one.
    const ImRect& picture = camera.picture();
    const float width = std::min(px(560), plot_within(area, simulation, style).GetWidth()),
                spare = std::max(0.0F, width - picture.GetWidth()) / 2,
                baseline = picture.Min.y - camera.headroom() - px(11),
                left = std::max(picture.Min.x - spare, area.Min.x + px(24)),
                right = std::min(picture.Max.x + spare, area.Max.x - px(24));
    list.PushClipRect(area.Min, {right - (style.clock ? px(130) : 0), picture.Min.y}, true);
    if (style.title)
        ui::draw_text(list, {left, baseline}, {0, 1}, colour::text, simulation.now().top()[key::top::title],
                      Font::title);
    list.PopClipRect();
    if (style.clock) draw_clock(simulation, style.time.value_or(simulation.time()), list, {right, baseline});
}

void draw_over_waves(const Simulation& simulation, const Camera& camera, const ViewStyle& style, ImDrawList& list) {
    view_facet(simulation.now()).draw_overlay(simulation, camera, list);
    draw_search(simulation, camera, list);
    std::vector<ImRect> taken;
    if (style.markers && simulation.now().view()[key::view::markers]) taken = draw_markers(simulation, camera, list);
    draw_measures(simulation, camera, list);
    draw_theory(simulation, camera, list);
    if (const std::string words = view_facet(simulation.now()).small_print(simulation.now()); !words.empty()) {
        const ImVec2 corner = camera.picture().GetBL() + ImVec2(px(4), -px(4));
        taken.push_back(ui::draw_label(list, corner, {0, 1}, colour::dim, words, Font::small));
    }
    draw_map_furniture(simulation.model(), camera, std::move(taken), list, style.axes, style.markers);
}

// For the instruments that stand on the top of the model.
float headroom_for(const Simulation& simulation, const ImRect& plot, bool crops) {
    const Grid& grid = simulation.grid();
    const auto needed = [&](float given) {
        const auto [whole, filling] =
            std::minmax({plot.GetWidth() / grid.size.x, (plot.GetHeight() - given) / grid.size.z});
        return view_facet(simulation.now()).headroom(simulation, crops ? filling : whole);
    };
    // The more room a tall wedge is given, the smaller it is drawn.
    float room = std::min(needed(0), plot.GetHeight() / 4);
    while (room < plot.GetHeight() / 2 && needed(room) > room) room += 2;
    return std::round(room);
}

}  // namespace

void draw_axis_across(const Grid& grid, const Camera& camera, ImDrawList& list, float y) {
    grid.is_geographic() ? ui::draw_longitudes(list, camera.axis(X), y, camera.graticule_step())
                         : ui::draw_bottom_axis(list, camera.axis(camera.is_turned() ? Z : X), y, Unit::metre);
}

void clear_canvas(bool is_transparent) {
    const ImVec4 canvas = ImGui::ColorConvertU32ToFloat4(is_transparent ? 0 : colour::canvas);
    glClearColor(canvas.x, canvas.y, canvas.z, canvas.w);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

Camera WaveView::camera_for(const Simulation& simulation, const ImRect& area, const ViewStyle& style) {
    const ImRect plot = plot_within(area, simulation, style);
    const bool needs_headroom = style.markers && !style.framing.turns;
    return {simulation.model(), plot, needs_headroom ? headroom_for(simulation, plot, style.framing.crops) : 0,
            style.framing};
}

ColourScale WaveView::colour_scale(const Simulation& simulation, const Scales& scales, const Camera& camera,
                                   double elapsed) {
    const Record& view = simulation.now().view();
    const Show show = view[key::view::show];
    if (show == Show::arrival) return {simulation.now().duration()};
    const ViewFacet& facet = view_facet(simulation.now());
    const double usual = show == Show::peak ? facet.peak_range : 1,
                 headroom = simulation.step() == 0 ? facet.start_range.value_or(usual) : usual;
    const double expected =
        view.value_or(key::view::clip, facet.usual_clip(simulation, scales).value_or(headroom * scales.field));
    if (view[key::view::follow]) {
        const Display display = shown_display(simulation);
        double largest = simulation.solver().largest(display.observable);
        if (display.second) largest = std::max<double>(largest, simulation.solver().largest(*display.second));
        if (display.is_rate) largest /= scales.angular_frequency();
        const double peak = largest * std::sqrt(show == Show::intensity ? 2 : 1);
        // It rises at once and sinks slowly, so that it does not flicker with each cycle.
        clip_ = std::max({0.7 * peak, clip_ * std::exp(-elapsed / 0.5), 1e-6 * expected});
    } else {
        clip_ = facet.fits_zoom && !view.has(key::view::clip) ? zoomed_clip(simulation, camera, expected) : expected;
    }
    const double limit = clip_ * from_decibels(-view[key::view::gain]);
    const bool squared = show == Show::intensity;
    const double range = view[key::view::decibels] ? view[key::view::range] * (squared ? 2 : 1) : 0;
    return {squared ? limit * limit / 2 : limit, limit, view[key::view::compress] ? 10.0F : 0.0F,
            static_cast<float>(range)};
}

void WaveView::follow_physics(const Scene& scene) {
    const ViewFacet& facet = view_facet(scene);
    if (std::exchange(facet_, &facet) != &facet) own_renderer_ = facet.make_renderer(presenter_, live_);
}

ColourScale WaveView::draw_field(const Simulation& simulation, const Scales& scales, const Camera& camera,
                                 double elapsed) {
    const ColourScale scale = colour_scale(simulation, scales, camera, elapsed);
    if (camera.is_3d() && !block_renderer_) block_renderer_.emplace(presenter_, live_);
    follow_physics(simulation.now());
    const auto draw = [&] {
        if (own_renderer_) return own_renderer_->draw(simulation, scales, camera, scale);
        camera.is_3d() ? block_renderer_->draw(simulation, scales, camera, scale)
                       : renderer_.draw(simulation, scales, camera, scale);
    };
    // Fronts leave a live view no time for it, and their faint walls hardly need it.
    const bool has_fronts = camera.is_3d() && view_facet(simulation.now()).look(simulation.now()) == BlockLook::fronts;
    const bool is_smoothed = camera.is_orbiting() && !(live_ && (has_fronts || gl::is_software_renderer()));
    if (is_smoothed && !multisampler_) multisampler_.emplace();
    is_smoothed ? multisampler_->draw(camera.picture(), draw) : draw();
    return scale;
}

void WaveView::draw(const Simulation& simulation, const Scales& scales, const ImRect& area, ImDrawList& list,
                    double elapsed, const ViewStyle& style) {
    const Camera camera = camera_for(simulation, area, style);
    const ColourScale scale = draw_field(simulation, scales, camera, elapsed);
    const ImRect& picture = camera.picture();
    const ViewFacet& facet = view_facet(simulation.now());
    ui::note_area("picture", picture);
    if (camera.is_flat() && style.axes) draw_axes(simulation.grid(), camera, list);
    if (camera.is_3d()) draw_block_frame(simulation.now(), camera, list, style.axes);
    const bool is_lifelike = facet.is_lifelike(simulation.now()) && !presenter_.is_subtracting();
    if (style.colour_bar && !are_waves_veiled(simulation.now()) && !is_lifelike) {
        const float below =
            picture.Max.y + (style.axes && (camera.is_flat() || (camera.is_3d() && !style.framing.crops)) ? px(30) : 0);
        draw_colour_bars(simulation, scale, list,
                         style.is_upright ? ImRect(picture.Min, {picture.Max.x, below}) : picture, style.is_upright);
    }
    if (camera.is_flat() && simulation.now().view()[key::view::outlines] && !facet.hides_medium(simulation.now()))
        draw_outlines(simulation, camera, list);

    draw_heading(simulation, camera, area, style, list);
    if (own_renderer_ && style.markers && simulation.now().view()[key::view::markers])
        own_renderer_->annotate(simulation, camera, list);
    draw_over_waves(simulation, camera, style, list);
    if (!style.is_film && !simulation.caption().empty()) {
        ui::draw_label(list, {picture.GetCenter().x, picture.Max.y - px(18)}, {0.5F, 1}, colour::text,
                       simulation.caption(), Font::title, 0.85F * camera.area().GetWidth());
    }
}

}  // namespace wt
