#include <stb_image_write.h>

#include "app/commands/commands.hpp"
#include "app/gl/offscreen.hpp"
#include "app/view/wave_view.hpp"
#include "engine/files/file.hpp"
#include "engine/scene/library.hpp"

namespace wt {
namespace {

double time_of_still(const Scene& scene, const std::string& option) {
    if (option.empty()) return poster_time(scene);
    const Origin origin{"--time " + option};
    const double time = parse_quantity(option, Unit::second, origin);
    if (time < 0) throw InputError(origin, "the time cannot be negative");
    return time;
}

std::string to_png(const std::vector<std::uint8_t>& pixels, PixelSize size) {
    std::string png;
    const auto append = [](void* text, void* bytes, int count) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), count);
    };
    if (stbi_write_png_to_func(append, &png, size.width, size.height, 3, pixels.data(), 0) == 0)
        throw std::runtime_error("cannot encode the picture");
    return png;
}

}  // namespace

void render(const CommonOptions& common, const RenderOptions& options) {
    if (std::filesystem::path(options.output).extension() != ".png")
        throw InputError(Origin{"-o " + options.output}, "render writes stills; name a .png file");
    const PixelSize size = parse_size(options.size);
    const Scene scene = open_scene(common.scene, common.overrides);
    const double time = time_of_still(scene, options.time);
    const Backend backend = choose_backend(common.backend);
    OutputFile file(options.output);

    const gl::OffscreenContext context;
    gl::Presenter presenter(backend, !common.no_interop);
    Simulation simulation(scene, backend);
    const Scales scales(simulation.stage());
    run_until(simulation, time, console_observer());

    // Type and lines keep their proportion to the picture, down to a size that can still be read.
    const ImVec2 pixels(static_cast<float>(size.width), static_cast<float>(size.height));
    const ui::Theme theme(std::max(0.65F, std::min(pixels.x / 1280, pixels.y / 640)));
    const gl::OffscreenTarget target({size.width, size.height});
    WaveView view(presenter, false);
    ImGui::GetIO().DisplaySize = pixels;
    ui::Theme::begin_frame();
    clear_canvas();
    view.draw(simulation, scales, {{0, ui::px(4)}, pixels - ImVec2(0, ui::px(4))}, *ImGui::GetBackgroundDrawList(), 0);
    ui::Theme::end_frame();

    file.write(to_png(target.read(), size));
    file.commit();
}

}  // namespace wt
