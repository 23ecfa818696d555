// The settings of test pieces, of the flaws in a weld, and of the exercise. keys.cpp describes them.
#pragma once

#include "engine/physics/elastic/keys.hpp"
#include "engine/scene/schema.hpp"

namespace wt {

enum class PieceKind : int { plate, butt_weld, t_joint, pipe, step_wedge, v1_block, v2_block, hole_block };

constexpr bool is_calibration_block(PieceKind kind) {
    return kind == PieceKind::v1_block || kind == PieceKind::v2_block;
}
enum class Groove : int { single_v, double_v };
enum class Penetration : int { fillet, full };
enum class WeldSide : int { left, right };

namespace key {

// A test piece is a kind of [[shape]]. It also has the shared `at`, `thickness` and `length`.
namespace piece {
extern const Param<PieceKind> kind;  // the shape's own key, read as a piece's
extern const Param<Groove> groove;
extern const Param<Penetration> penetration;
extern const Param<double> bevel, root_gap, root_face, cap, root_bead, overlap, web, leg, diameter, wall, arc, thinnest,
    tread;
extern const Param<int> steps, holes;
extern const Param<Texts> depths;
extern const Param<bool> whole;
}  // namespace piece

namespace flaw {
extern const Param<std::string> piece;
extern const Param<WeldSide> side;
extern const Param<double> depth, height, offset;
}  // namespace flaw

namespace exercise {
extern const Param<int> seed;
extern const Param<Points> answer;
extern const Param<std::string> kind;
extern const Param<double> across_tolerance, depth_tolerance, height_tolerance;
extern const Param<bool> marked;
}  // namespace exercise

}  // namespace key

bool is_piece(const Record& item);
// Whether a [[flaw]] is placed by its weld, and has no place of its own.
bool is_weld_flaw(const Record& flaw);

void add_piece_keys(Schema& schema);

}  // namespace wt
