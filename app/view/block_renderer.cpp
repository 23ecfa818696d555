#include "app/view/block_renderer.hpp"

#include "app/view/view_facet.hpp"
#include "kernels/volume/picture.hpp"

namespace wt {
namespace {

constexpr int most_texels = 1024;

// Shaders take places as shares of the model, in the order of Axis: east, down, north.
glm::vec3 share_of(Point place, const Block& block) {
    return glm::dvec3(place.x / block.size.x, place.z / block.size.z, place.y / block.size.y);
}

int longest_side(const Grid& grid) { return std::max({grid.nx(), grid.ny(), grid.nz()}); }

// The whole plane that a face lies in.
Crop crop_of(const Block::Face& face, const Grid& grid) {
    Crop crop{grid.cells(), (longest_side(grid) - 1) / most_texels + 1, 0, grid.ny()};
    const Rect cell = grid.cell_at(face.low);
    if (face.normal == X) crop.cells = {cell.x0, 0, cell.x1, grid.nz()};
    if (face.normal == Z) crop.cells = face.is_top() ? grid.picture().cells : Rect{0, cell.z0, grid.nx(), cell.z1};
    if (face.normal == Y) crop.y1 = (crop.y0 = grid.section_at(face.low)) + 1;
    return crop;
}

glm::ivec3 texels_of(const Crop& crop, Axis normal) {
    return {normal == X ? crop.height() : crop.width(), normal == Y ? crop.height() : crop.breadth(), 1};
}

const Property* shaded_property(const Scene& scene) { return scene.physics().property(scene.view()[key::view::model]); }

bool is_moving(const Scene& scene, BlockLook look) {
    return look == BlockLook::surface && scene.view()[key::view::show] == Show::wavefield && !are_waves_veiled(scene);
}

}  // namespace

BlockRenderer::BlockRenderer(gl::Presenter& presenter, bool live)
    : presenter_(presenter),
      face_program_("face.vert", "face.frag"),
      fronts_program_("fill.vert", "fronts.frag"),
      copy_program_("fill.vert", "copy.frag"),
      is_live_(live),
      is_sparing_(live && gl::is_software_renderer()) {}

void BlockRenderer::draw(const Simulation& simulation, const Scales& scales, const Camera& camera,
                         const ColourScale& scale) {
    const BlockLook look = view_facet(simulation.now()).look(simulation.now());
    const Frame frame{simulation, scales, camera, scale, look, shown_display(simulation)};
    const std::vector<Block::Face>& faces =
        frame.look == BlockLook::fronts ? camera.block().far_faces : camera.block().faces;
    fetch(frame, faces);

    glBindVertexArray(no_vertices_.id());
    glDisable(GL_BLEND);
    set_viewport(camera.picture());
    glEnable(GL_DEPTH_TEST);
    for (std::size_t i = 0; i < faces.size(); ++i) draw_face(frame, faces[i], faces_[i]);
    glDisable(GL_DEPTH_TEST);
    if (frame.look == BlockLook::fronts) draw_fronts(frame);
}

// All in one go, since mapping the pixel buffer costs more than any of these pictures.
void BlockRenderer::fetch(const Frame& frame, const std::vector<Block::Face>& faces) {
    const Scene& scene = frame.simulation.now();
    const Grid& grid = frame.simulation.grid();
    const Property* shaded = shaded_property(scene);
    const bool is_map = frame.display.observable.kind == Observable::Kind::map;
    std::vector<gl::Presenter::Picture> pictures;
    for (std::size_t i = 0; i < faces.size(); ++i) {
        const Crop crop = crop_of(faces[i], grid);
        const auto add = [&](std::optional<Observable> observable, gl::Texture& texture) {
            pictures.push_back(
                observable ? gl::Presenter::Picture{*observable, crop, &texture, texels_of(crop, faces[i].normal)}
                           : gl::Presenter::Picture{{Observable::Kind::mask}, {{0, 0, 1, 1}}, &texture, {1, 1, 1}});
        };
        const bool has_wave =
            frame.look != BlockLook::fronts && !are_waves_veiled(scene) && (!is_map || faces[i].is_top());
        add(has_wave ? std::optional(frame.display.observable) : std::nullopt, faces_[i].field);
        add(has_wave ? frame.display.second : std::nullopt, faces_[i].second);
        add(shaded != nullptr ? std::optional(Observable{Observable::Kind::property, shaded->index}) : std::nullopt,
            faces_[i].property);
        for (int axis = 0; i == 0 && axis < 3; ++axis) {
            const Observable moved{Observable::Kind::map, static_cast<int>(SurfaceMap::east) + axis};
            add(is_moving(scene, frame.look) ? std::optional(moved) : std::nullopt, displacement_[axis]);
        }
    }
    if (frame.look == BlockLook::fronts) {
        const int most_voxels = frame.simulation.backend() == Backend::cuda ? 160 : is_sparing_ ? 64 : 128;
        const Crop crop{grid.cells(), (longest_side(grid) - 1) / most_voxels + 1, 0, grid.ny()};
        const glm::ivec3 size{crop.width(), crop.height(), crop.breadth()};
        pictures.push_back({frame.display.observable, crop, &p_wave_, size});
        pictures.push_back({*frame.display.second, crop, &s_wave_, size});
    }
    presenter_.present(frame.simulation.solver(), pictures);
}

void BlockRenderer::draw_face(const Frame& frame, const Block::Face& face, const FaceTextures& textures) {
    const Scene& scene = frame.simulation.now();
    const Camera& camera = frame.camera;
    const Block& block = camera.block();
    gl::Program& program = colouring_.use(face_program_, frame.simulation, frame.scales, frame.scale);
    program.set("field", textures.field).set("second", textures.second).set("property", textures.property);
    program.set("east", displacement_[X]).set("up", displacement_[Z]).set("north", displacement_[Y]);
    program.set("paired", frame.display.second ? 1 : 0)
        .set("property_scale", tint_scale(frame.simulation, shaded_property(scene)));
    program.set("strength", static_cast<float>(scene.view()[key::view::shading]));

    program.set("camera", camera.matrix() * camera.from_shares()).set("extent", camera.solid_extent());
    program.set("low", share_of(face.low, block))
        .set("high", share_of(face.high, block))
        .set("normal", int{face.normal});
    program.set("corner", share_of(block.corner, block))
        .set("cut", share_of(face.is_slice ? block.corner : block.cut, block));
    program.set("lines", 1.0F / share_of(Point{1, 1, 1} * camera.graticule_step(), block));

    // A pulse at the end of the colour scale moves the ground by about this much.
    const double displacement = frame.scale.amplitude / frame.scales.angular_frequency();
    const bool moves = face.is_top() && is_moving(scene, frame.look);
    const glm::ivec2 quads = moves ? glm::min(2 * textures.field.size(), is_sparing_ ? 96 : 512) : glm::ivec2(1);
    program.set("quads", glm::vec2(quads)).set("travel", static_cast<float>(std::min(1 / displacement, 1e37)));
    program.set("relief", moves ? static_cast<float>(0.02 * scene.view()[key::view::relief]) : 0);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (quads.x + 1), quads.y);
}

void BlockRenderer::draw_fronts(const Frame& frame) {
    const Camera& camera = frame.camera;
    // Fog has no fine detail, so a live view follows fewer rays than it has pixels.
    const ImVec2 whole = camera.picture().GetSize() * pixel_ratio();
    const float most_rays = is_sparing_ ? 6e4F : 1.6e5F;
    const ImVec2 pixels = whole * (is_live_ ? std::min(1.0F, std::sqrt(most_rays / (whole.x * whole.y))) : 1);
    const glm::mat4 to_shares = glm::inverse(camera.from_shares());
    fronts_.resize(glm::max(glm::ivec2(pixels.x, pixels.y), 1));
    {
        const gl::DrawInto into(target_, fronts_);
        gl::Program& program = colouring_.use(fronts_program_, frame.simulation, frame.scales, frame.scale);
        program.set("p_wave", p_wave_).set("s_wave", s_wave_).set("window", glm::vec4(-1, -1, 1, 1));
        program.set("unproject", to_shares * glm::inverse(camera.matrix()))
            .set("eye", glm::vec3(to_shares * glm::vec4(camera.eye(), 1)));
        const Point wavelengths = camera.block().size * (frame.scales.frequency / frame.scales.speed);
        program.set("wavelengths", glm::vec3(wavelengths.x, wavelengths.z, wavelengths.y))
            .set("stride", is_live_ ? 1.0F : 0.6F);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    set_viewport(camera.picture());
    gl::blend_over();
    copy_program_.use().set("field", fronts_).set("window", glm::vec4(0, 0, 1, 1));
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace wt
