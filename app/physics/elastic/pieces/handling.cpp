#include "app/physics/elastic/pieces/handling.hpp"

#include "app/tools/tool_facet.hpp"
#include "engine/physics/elastic/pieces/bench.hpp"
#include "engine/physics/elastic/pieces/drawings.hpp"
#include "engine/physics/elastic/pieces/exercise.hpp"
#include "engine/physics/elastic/pieces/weld_flaws.hpp"

namespace wt {
namespace {

// The grid follows a piece, and the picture follows the grid. So these handles go by the pixels that the pointer has
// moved, at the scale of the moment when it took hold: the place under it would run away.
class DimensionHandles {
public:
    DimensionHandles(const Record& shape, const Camera& camera)
        : shape_(shape), piece_(piece_from(shape)), scale_(camera.pixels_per_metre()) {}

    std::vector<Handle> all() && {
        const double thickness = piece_.thickness;
        if (piece_.kind == PieceKind::pipe) add_pipe();
        if (piece_.kind == PieceKind::step_wedge) add_steps();
        if (!shape_.has(key::shape::length)) return std::move(handles_);
        const bool is_block = piece_.kind == PieceKind::hole_block;
        add_length(key::shape::thickness, {0.7 * piece_.low.x, thickness}, {0, 1});
        add_length(key::shape::length, {piece_.low.x, thickness / 2}, {is_block ? -1.0 : -2.0, 0});
        if (is_block) add_holes();
        if (piece_.kind == PieceKind::butt_weld) add_groove();
        if (piece_.kind == PieceKind::t_joint) {
            add_length(key::piece::leg, piece_.weld->toe.at, {1, 0});
            add_length(key::piece::web, piece_.weld->face.back(), {2, 0});
        }
        return std::move(handles_);
    }

private:
    void add(Point at, const Drag& drag) {
        handles_.push_back({piece_.datum + at, [drag, scale = scale_](Point /*moved*/) {
                                const ImVec2 pixels = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 0);
                                return drag(Point{pixels.x, pixels.y} * (1 / scale));
                            }});
    }

    // To half a millimetre, on a piece of the usual size.
    static double tidied(double length, double grain, bool may_vanish) {
        return rounded_to(std::max(length, may_vanish ? 0 : grain), grain);
    }
    double grain() const { return margin_for(piece_.thickness) / 2; }

    void add_length(const Param<double>& param, Point at, Point direction) {
        add(at, [shape = shape_, &param, direction, grain = grain()](Point moved) {
            return Edits{
                set_value(shape, param, tidied(shape[param] + moved.dot(direction), grain, param.range.low == 0))};
        });
    }

    void add_pipe() {
        add_length(key::piece::wall, {0, piece_.thickness}, {0, 1});
        if (piece_.high.z > 2 * piece_.radius) add_length(key::piece::diameter, {0, 2 * piece_.radius}, {0, 1});
    }

    void add_steps() {
        const double tread = shape_[key::piece::tread], steps = shape_[key::piece::steps];
        add_length(key::shape::thickness, {(steps - 0.5) * tread, piece_.thickness}, {0, 1});
        add_length(key::piece::thinnest, {tread / 2, shape_[key::piece::thinnest]}, {0, 1});
        add_length(key::piece::tread, {steps * tread, piece_.thickness / 2}, {1 / steps, 0});
    }

    void add_groove() {
        namespace k = key::piece;
        add_length(k::cap, {0, -shape_[k::cap]}, {0, -1});
        if (shape_.uses(k::root_bead)) add_length(k::root_bead, {0, piece_.thickness + shape_[k::root_bead]}, {0, 1});
        const Point mouth = piece_.weld->face[0], foot = piece_.weld->face[1];
        add(mouth, [shape = shape_, mouth, foot](Point moved) {
            const double bevel = std::round(degrees(std::atan2(mouth.x + moved.x - foot.x, foot.z)));
            return Edits{set_value(shape, k::bevel, std::clamp(bevel, 0.0, k::bevel.range.high))};
        });
    }

    void add_holes() {
        for (std::size_t i = 0; i < piece_.holes.size(); ++i) {
            add(piece_.holes[i].centre, [shape = shape_, i, grain = grain()](Point moved) {
                std::vector<double> depths = hole_depths(shape);
                const double cover = shape[key::piece::diameter] / 2 + grain;
                depths[i] = tidied(std::max(cover, std::min(depths[i] + moved.z, shape[key::shape::thickness] - cover)),
                                   grain, false);
                return Edits{set_value(shape, key::piece::depths, depths_in_words(depths)),
                             set_value(shape, key::shape::thickness, shape[key::shape::thickness])};
            });
        }
    }

    const Record& shape_;
    TestPiece piece_;
    double scale_;
    std::vector<Handle> handles_;
};

Edits refitted(const TestPiece& piece, const Record& flaw, Point from, Point to) {
    namespace k = key::flaw;
    const Record fitted = fitted_to_weld(piece, flaw, from, to);
    // The first is the one that is shown beside the pointer.
    std::array<const ParamInfo*, 4> params{&k::height, &k::depth, &k::offset, &k::side};
    if (from == to) std::rotate(params.begin(), params.begin() + 1, params.end());
    Edits edits;
    for (const ParamInfo* param : params) {
        if (fitted.gives(*param)) edits.emplace_back(set_value(flaw, *param, *fitted.value(*param)));
    }
    return edits;
}

}  // namespace

std::vector<Handle> piece_handles(const Record& shape, const Camera& camera) {
    return DimensionHandles(shape, camera).all();
}

bool is_fixed_piece(const Scene& scene, const Record& item) {
    return is_piece(item) && !scene.grid().gives(key::grid::size);
}

std::vector<Handle> weld_flaw_handles(const Scene& scene, const Record& flaw) {
    const TestPiece piece = piece_from(*piece_with(scene, flaw));
    const auto handle = [&](Point tip, Point other) {
        return Handle{tip, [=](Point moved) { return refitted(piece, flaw, other, tip + moved); }};
    };
    const auto [from, to] = tips_of(flaw);
    if (!flaw.has(key::flaw::depth)) return {handle(to, from)};
    return {handle(from, to), handle(to, from)};
}

Drag weld_flaw_drag(const Scene& scene, const Record& flaw) {
    const auto [from, to] = tips_of(flaw);
    return [flaw, piece = piece_from(*piece_with(scene, flaw)), middle = between(from, to, 0.5)](Point moved) {
        return refitted(piece, flaw, middle + moved, middle + moved);
    };
}

std::optional<Record> new_weld_flaw(const Scene& scene, FlawKind kind, Point from, Point to) {
    const std::optional<TestPiece> piece = piece_of(scene);
    if (!piece || !piece->weld) return std::nullopt;
    const bool is_cluster = kind == FlawKind::porosity && is_in_weld(*piece, from, piece->thickness / 20);
    if (kind <= FlawKind::grain && !is_cluster) return std::nullopt;
    Record flaw(scene.schema().section("flaw"));
    flaw.set(key::flaw::kind, std::string(key::flaw::kind.choices[static_cast<std::size_t>(kind)]));
    return fitted_to_weld(*piece, flaw, from, to);
}

std::vector<Handle> answer_handles(const Scene& scene) {
    const auto answer = is_exercise_open(scene) ? answer_of(scene) : std::nullopt;
    if (!answer) return {};
    const auto handle = [&](Point tip, Point other) {
        return Handle{.at = tip,
                      .drag = [=](Point moved) { return answer_between(scene, other, tip + moved); },
                      .pivot = other,
                      .measures = true};
    };
    return {handle(answer->second, answer->first), handle(answer->first, answer->second)};
}

void mark_answer(Gesture& gesture, const Pointer& pointer) {
    Workspace& workspace = pointer.workspace;
    const Grid& grid = workspace.simulation().grid();
    gesture.spanning = gesture.spanning || pointer.pressed;
    if (!gesture.spanning) return;
    const Point from = grid.nearest_inside(gesture.start),
                to = gesture.has_moved(pointer) ? grid.nearest_inside(pointer.place) : from;
    if (from != to) gesture.readout = describe_line(from, to, grid);
    if (std::exchange(gesture.last, to) != to || pointer.pressed)
        workspace.document.edit(answer_between(workspace.scene(), from, to));
    // The next drag is likely to be of the probe.
    if (pointer.released) workspace.ui.tool = tool::select;
}

std::vector<Addition> piece_additions(const Scene& scene) {
    std::vector<Addition> additions;
    for (std::size_t i = 0; i < key::piece::kind.choices.size() && has_bench(scene); ++i) {
        const auto kind = static_cast<PieceKind>(i);
        const auto add = [kind](Workspace& workspace) {
            const Record shape = standard_piece(workspace.scene(), kind);
            workspace.document.edit(add_piece(workspace.scene(), shape));
            workspace.selection.select(shape);
            workspace.ui.tool = tool::select;
        };
        additions.push_back({title_of(kind), purpose_of(kind), add, i == 0});
    }
    return additions;
}

}  // namespace wt
