#include "app/view/field_renderer.hpp"

#include "app/view/cropping.hpp"

namespace wt {
namespace {

using Format = gl::Texture::Format;

// For the part of the globe that the region leaves out. Its last column is the first again.
void upload_world(const GeoGrid& world, gl::Texture& texture) {
    constexpr int stride = 3;
    std::vector<float> heights;
    for (int y = 0; y < world.ny; y += stride) {
        for (int x = 0; x <= world.nx; x += stride) heights.push_back(world.at(x % world.nx, y));
    }
    texture.upload({world.nx / stride + 1, (world.ny - 1) / stride + 1}, heights.data());
}

// Two corners of the part of a model that may be masked.
std::array<Point, 2> bounds_of_walls(const Model& model) {
    const Grid& grid = model.grid();
    const Property* wall = model.physics().wall();
    Rect cells = wall == nullptr || model.painting().background[wall->index].raster ? grid.cells() : Rect{};
    for (const Mark& mark : model.painting().marks) {
        if (wall != nullptr && (mark.sets & bit(wall->index)) != 0)
            cells = cells.joined(mark.bounds.cut_to(grid.cells()));
    }
    return {Point{cells.x0 * grid.spacing, cells.z0 * grid.spacing},
            Point{cells.x1 * grid.spacing, cells.z1 * grid.spacing}};
}

}  // namespace

FieldRenderer::FieldRenderer(gl::Presenter& presenter, bool is_live)
    : presenter_(presenter),
      flat_program_("fill.vert", "flat.frag"),

      dots_program_("dots.vert", "dots.frag"),
      map_program_("fill.vert", "map.frag"),
      backdrop_(presenter),
      field_(Format::number),
      second_(Format::number),
      world_(Format::number),
      is_live_(is_live) {}

void FieldRenderer::draw(const Simulation& simulation, const Scales& scales, const Camera& camera,
                         const ColourScale& scale) {
    const Grid& grid = simulation.grid();
    const Crop crop = crop_for(camera, grid);
    const ViewFacet& facet = view_facet(simulation.now());
    const Frame frame{simulation,
                      scales,
                      camera,
                      scale,
                      shown_display(simulation),
                      facet.map_style(simulation.now()),
                      crop,
                      window_of(camera, grid, crop)};
    const double texel_pixels = pixels_per_texel(camera, grid, crop);
    const glm::dvec2 pixels = glm::ceil(glm::dvec2(crop.width(), crop.height()) * std::max(texel_pixels, 1.0));

    glBindVertexArray(no_vertices_.id());
    glDisable(GL_BLEND);
    backdrop_.update(simulation, scales, crop, glm::clamp(pixels, 1.0, static_cast<double>(largest_detail())));
    const bool veiled = are_waves_veiled(simulation.now()), paired = frame.display.second && !veiled;
    const float zero = 0;
    veiled ? field_.upload({1, 1}, &zero)
           : presenter_.present(simulation.solver(), simulation.grid().nx(), frame.display.observable, crop, field_);
    const std::optional<Observable> second = paired                           ? frame.display.second
                                             : frame.map.contour_interval > 0 ? std::optional(arrival_map)
                                                                              : std::nullopt;
    second ? presenter_.present(simulation.solver(), simulation.grid().nx(), *second, crop, second_)
           : second_.resize({1, 1});
    set_viewport(camera.picture());
    if (camera.is_orbiting()) return draw_surface(frame);
    if (grid.is_geographic()) return draw_map(frame, texel_pixels > 1.5);

    use(flat_program_, frame).set("second", second_).set("paired", paired ? 1 : 0);
    flat_program_.set("window", frame.window).set("magnified", texel_pixels > 1.5 ? 1 : 0);
    flat_program_.set("is_turned", camera.is_turned() ? 1 : 0);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    if (simulation.now().view()[key::view::dots] && !veiled) draw_dots(frame);
}

gl::Program& FieldRenderer::use(gl::Program& program, const Frame& frame) {
    return colouring_.use(program, frame.simulation, frame.scales, frame.scale)
        .set("field", field_)
        .set("backdrop", backdrop_.texture());
}

void FieldRenderer::draw_surface(const Frame& frame) {
    if (!water_) water_.emplace(is_live_);
    const Point size = frame.simulation.grid().size;
    const double wavelength = frame.scales.speed / (frame.scales.frequency * shortening_of(frame.simulation.now()));
    water_->draw({frame.camera,
                  [&](gl::Program& program) -> gl::Program& { return use(program, frame); },
                  {frame.crop.width(), frame.crop.height()},
                  backdrop_.walls(),
                  bounds_of_walls(frame.simulation.model()),
                  frame.simulation.now().view()[key::view::relief],
                  wavelength / std::max(size.x, size.z)});
}

void FieldRenderer::draw_map(const Frame& frame, bool magnified) {
    const Grid& grid = frame.simulation.grid();
    const Camera& camera = frame.camera;
    const bool shows_world = camera.is_globe() && frame.map.world != nullptr;
    if (world_.size().x <= 1) shows_world ? upload_world(frame.map.world(), world_) : world_.resize({1, 1});

    const glm::dvec2 cell(grid.cell().x, grid.cell().z),
        span = glm::dvec2(frame.crop.width(), frame.crop.height()) * cell * double(frame.crop.block);
    const Point corner = grid.place_of({frame.crop.cells.x0 * cell.x, frame.crop.cells.z0 * cell.y});
    const glm::vec2 disc =
        glm::dvec2(camera.picture().GetWidth(), camera.picture().GetHeight()) / (2 * camera.globe_radius());
    gl::Program& program = use(map_program_, frame).set("arrival", second_).set("world", world_);
    program.set("window", camera.is_globe() ? glm::vec4(-disc, disc) : frame.window)
        .set("patch_degrees", glm::vec4(corner.x, corner.z, span));
    program.set("globe", camera.is_globe() ? 1 : 0).set("axes", glm::mat4(glm::mat3(camera.globe_axes())));
    program.set("shows_world", shows_world ? 1 : 0).set("magnified", magnified ? 1 : 0);
    program.set("is_arrival", frame.display.observable == arrival_map ? 1 : 0)
        .set("contour", static_cast<float>(frame.map.contour_interval));
    program.set("graticule", static_cast<float>(frame.map.has_graticule ? camera.graticule_step() : 0));
    gl::blend_over();
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

// The dots rest at the centres of cells, the same ones however the view is panned.
void FieldRenderer::draw_dots(const Frame& frame) {
    const Simulation& simulation = frame.simulation;
    const Crop& crop = frame.crop;
    presenter_.present(simulation.solver(), simulation.grid().nx(), {Observable::Kind::map, 1}, crop, field_);
    presenter_.present(simulation.solver(), simulation.grid().nx(), {Observable::Kind::map, 2}, crop, second_);
    const double cell_pixels = simulation.grid().spacing * frame.camera.pixels_per_metre();
    const int stride = static_cast<int>(std::clamp(std::ceil(px(7) / cell_pixels), 1.0, 1e6));
    const glm::ivec2 corner(crop.cells.x0, crop.cells.z0), first = (corner + stride / 2) / stride * stride + stride / 2;
    const glm::ivec2 count = (glm::ivec2(crop.cells.x1, crop.cells.z1) - first + stride - 1) / stride;
    const glm::vec2 cells = glm::ivec2(crop.width(), crop.height()) * crop.block;
    // A wave at the end of the colour scale moves them most of the way to their neighbours.
    const double displacement = frame.scale.amplitude / frame.scales.angular_frequency();
    const double travel = 0.8 * simulation.now().view()[key::view::dot_gain] / displacement;

    dots_program_.use().set("across", field_).set("down", second_).set("backdrop", backdrop_.texture());
    dots_program_.set("lattice", glm::vec4((glm::vec2(first - corner) + 0.5F) / cells,
                                           glm::vec2(static_cast<float>(stride)) / cells));
    dots_program_.set("window", frame.window)
        .set("columns", count.x)
        .set("travel", static_cast<float>(std::min(travel, 1e37)));
    dots_program_.set("diameter", px(2) * pixel_ratio()).set("is_turned", frame.camera.is_turned() ? 1 : 0);
    glEnable(GL_PROGRAM_POINT_SIZE);
    gl::blend_over();
    glDrawArrays(GL_POINTS, 0, count.x * count.y);
}

}  // namespace wt
