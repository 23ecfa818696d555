#include "app/tools/additions.hpp"

#include "app/tools/item_tools.hpp"
#include "app/tools/tool_facet.hpp"
#include "engine/model/complete.hpp"
#include "engine/model/materials.hpp"

namespace wt {
namespace {

enum class Stuff { barrier, glass };

Record empty_shape(const Scene& scene, std::string_view kind) {
    return Record(scene.schema().section("shape")).set(key::shape::kind, std::string(kind));
}

// Not the present paint, so that a lens is never a wall.
void paint_with(Stuff stuff, Record& shape, const Document& document) {
    const Paint paint(document);
    const std::vector<Swatch>& presets = paint.presets();
    const auto names = stuff == Stuff::glass ? std::array{"Glass", "Slow", "Slow", "Slow"}
                                             : std::array{"Wall", "Mirror", "Air", "Fast"};
    const auto chosen = std::ranges::find_first_of(presets, names, std::equal_to<std::string_view>(), &Swatch::name);
    for (const auto& [param, value] : (chosen != presets.end() ? *chosen : presets.front()).values)
        shape.set(*param, value);
}

double wavelength_in(const Workspace& workspace) {
    const Model& model = workspace.simulation().model();
    const auto sources = model.scene().sources();
    const Record like = sources.empty() || !sources.back().has(key::source::frequency)
                            ? tool_facet(model.scene()).new_plane_wave(workspace)
                            : sources.back();
    return std::min(background_speed(model.scene()) / like[key::source::frequency], model.grid().size.z / 8);
}

void add_and_select(Workspace& workspace, const Record& item, std::string_view stem, const std::string& before = {}) {
    workspace.add(item, stem, before);
    workspace.ui.tool = tool::select;
}

// At a share of the width, where a plane wave from the left leaves room to see what it does.
Addition part(std::string_view name, std::string_view help, std::string_view kind, Stuff stuff, double across,
              void (*adapt)(Record&, const Workspace&) = nullptr) {
    return {name, help, [=](Workspace& workspace) {
                const Grid& grid = workspace.simulation().grid();
                Record shape = empty_shape(workspace.scene(), kind);
                shape.set(key::shape::at, Point{rounded(across * grid.size.x, 2), grid.size.z / 2});
                paint_with(stuff, shape, workspace.document);
                if (adapt != nullptr) adapt(shape, workspace);
                fill(shape, key::shape::thickness, rounded(grid.size.x / 150, 1));
                fill(shape, key::shape::hollow, stuff == Stuff::barrier);
                add_and_select(workspace, shape, kind == "waveguide" && stuff == Stuff::glass ? "fibre" : kind);
            }};
}

void size_slits(Record& shape, const Workspace& workspace) {
    const double wavelength = wavelength_in(workspace);
    if (shape[key::shape::kind] == ShapeKind::slits) shape.set(key::shape::count, 2.0);
    shape.set(key::shape::width, rounded(0.8 * wavelength, 1));
    shape.set(key::shape::separation, rounded((shape.has(key::shape::count) ? 4 : 2) * wavelength, 2));
}

void size_fibre(Record& shape, const Workspace& workspace) {
    shape.set(key::shape::width, rounded(wavelength_in(workspace), 1));
}

// With one of its equal sides toward the wave.
void turn_prism(Record& shape, const Workspace& /*workspace*/) { shape.set(key::shape::angle, -45.0); }

bool is_layer(const Record& shape) { return kind_of_item(shape) == "layer"; }

// Parallel to the deepest, and listed straight after the last, so that it buries nothing and any fault cuts it too.
void add_layer(Workspace& workspace) {
    namespace k = key::shape;
    const Scene& scene = workspace.scene();
    const Model& model = workspace.simulation().model();
    const Point centre = model.grid().centre();
    // In the middle of the model.
    const auto depth_of = [&](const Record& layer) {
        return layer.value_or(k::bottom, layer[k::top]) +
               (model.grid().is_3d() ? 0 : centre.x * std::tan(radians(layer[k::dip])));
    };
    const Record* deepest = nullptr;
    auto next = scene.shapes().begin();
    for (auto shape = next; shape != scene.shapes().end(); ++shape) {
        if (!is_layer(*shape)) continue;
        if (deepest == nullptr || depth_of(*shape) >= depth_of(*deepest)) deepest = &*shape;
        next = shape + 1;
    }
    Record layer = empty_shape(scene, "layer");
    for (const std::string_view key : {"dip", "strike", "fold", "fold_length", "fold_crest"}) {
        const ParamInfo* param = layer.section().find(key);
        if (param != nullptr && deepest != nullptr && deepest->has(*param)) layer.set(*param, *deepest->value(*param));
    }
    const double last = deepest != nullptr ? std::max(depth_of(*deepest), 0.0) : 0, floor = 2 * centre.z;
    const double depth = deepest != nullptr && deepest->has(k::bottom)
                             ? last
                             : last + std::max(rounded((floor - last) * 0.3, 2), model.grid().spacing);
    layer.set(k::top, tidy(depth - depth_of(layer), model.grid()));

    // A quarter faster than the layer above, or than the background there, whatever else is painted.
    std::vector<Record> layers;
    std::ranges::copy_if(scene.shapes(), std::back_inserter(layers), is_layer);
    Scene bare = scene;
    bare.replace_records("shape", std::move(layers));
    const Model strata = model.with(bare, true);
    const Material above = strata.material({centre.x, depth - model.grid().spacing / 2, centre.y}, Role::part);
    for (const auto& [param, index] : scene.physics().properties()) {
        if (param.unit != Unit::speed) continue;
        const Value* given = deepest != nullptr ? given_property(scene, *deepest, param) : nullptr;
        const auto [key, value] = scene.physics().setup().reading_of(
            scene, param, 1.25 * (given != nullptr ? as_number(*given) : above[index]));
        layer.set(*key, std::clamp(rounded(value, 3), key->range.low, key->range.high));
    }
    add_and_select(workspace, layer, "layer", next == scene.shapes().end() ? "" : (*next)[key::name]);
}

void add_plane_wave(Workspace& workspace) {
    workspace.add(tool_facet(workspace.scene()).new_plane_wave(workspace), "wave");
}

// Across from the plane wave of a tank, or else along the top.
void add_receiver_line(Workspace& workspace) {
    const Model& model = workspace.simulation().model();
    const ToolFacet& facet = tool_facet(workspace.scene());
    const Point size = model.grid().size;
    const bool is_screen = facet.line_drawer(workspace.scene()) == "screen";
    const double x = rounded(0.97 * size.x, 3);
    Record line(workspace.scene().schema().section("receiver"));
    line.set(key::place::from, facet.live_place(model, {is_screen ? x : 0, 0})).set(key::receiver::count, 200.0);
    line.set(key::place::to, facet.live_place(model, is_screen ? Point{x, size.z} : Point{size.x, 0}));
    workspace.add(line, is_screen ? "screen" : "line");
    show_in_drawer(workspace.document, true);
}

}  // namespace

std::vector<Addition> additions_for(const Workspace& workspace) {
    const Scene& scene = workspace.scene();
    const Grid& grid = workspace.simulation().grid();
    const Addition layer{"Layer", "Below the last one, and faster.", add_layer, true};
    if (grid.is_geographic() || !tool_facet(scene).offers_parts(scene)) return tool_facet(scene).additions(workspace);
    if (grid.is_3d()) return {layer};
    const bool has_screens = tool_facet(scene).line_drawer(scene) == "screen";
    using enum Stuff;
    std::vector<Addition> additions{
        {plane_wave, "A source from edge to edge.", add_plane_wave},
        {has_screens ? "Screen" : "Line of receivers", "Records the wave from edge to edge.", add_receiver_line},
        part("Slits", "A barrier with two slits, or as many as you like.", "slits", barrier, 0.2, size_slits),
        part("Grating", "A barrier with slits all along it.", "grating", barrier, 0.2, size_slits),
        part("Parabolic mirror", "Gathers a plane wave at its focus.", "parabola", barrier, 0.8),
        part("Circular mirror", "Hollow, flat or bulging, by its radius.", "arc", barrier, 0.8),
        part("Lens", "Gathers or spreads waves, by the radius of its faces.", "lens", glass, 0.25),
        part("Prism", "Turns waves, or reflects them inside.", "prism", glass, 0.45, turn_prism),
        part("Waveguide", "A channel between two sides, which can bend.", "waveguide", barrier, 0.5),
        part("Fibre", "A slow core that traps waves, and can bend.", "waveguide", glass, 0.5, size_fibre),
        part("Graded region", "Its speed changes little by little.", "graded", glass, 0.5),
        layer,
        {"Fault", "Offsets the layers that it cuts.",
         [](Workspace& own) { add_and_select(own, empty_shape(own.scene(), "fault"), "fault"); }}};
    additions[2].starts_group = true;
    std::ranges::move(tool_facet(scene).additions(workspace), std::back_inserter(additions));
    return additions;
}

}  // namespace wt
