#include "engine/physics/elastic/pieces/weld_flaws.hpp"

#include <fmt/format.h>

#include "engine/physics/elastic/pieces/exercise.hpp"
#include "engine/scene/item_keys.hpp"

namespace wt {
namespace {

bool is_welded(const Record& shape) {
    return shape[key::piece::kind] == PieceKind::butt_weld || shape[key::piece::kind] == PieceKind::t_joint;
}

// Of a line that runs downward.
double x_at(const Points& line, double depth) {
    for (std::size_t i = 1; i < line.size(); ++i) {
        const Point a = line[i - 1], b = line[i];
        if (depth <= b.z && b.z > a.z) return std::lerp(a.x, b.x, std::max(depth - a.z, 0.0) / (b.z - a.z));
    }
    return line.back().x;
}

// Null for the kinds that have a depth of their own.
const Weld::Site* site_of(const Weld& weld, FlawKind kind) {
    return kind == FlawKind::root_crack            ? &weld.root
           : kind == FlawKind::toe_crack           ? &weld.toe
           : kind == FlawKind::lack_of_penetration ? &weld.land
                                                   : nullptr;
}

double extent_of(const Weld& weld) { return weld.face.back().z - weld.face.front().z; }

void derive_defaults(const TestPiece& piece, Record& flaw) {
    namespace k = key::flaw;
    const Weld& weld = *piece.weld;
    const FlawKind kind = flaw[k::kind];
    const bool is_land = kind == FlawKind::lack_of_penetration && weld.root_face > 0;
    flaw.derive(k::height, std::max(is_land ? weld.root_face : rounded(extent_of(weld) / 5, 2), k::height.range.low));
    if (site_of(weld, kind) != nullptr) return;
    const Point foot = weld.face[1].z > weld.face[0].z ? weld.face[1] : weld.face.back();
    flaw.derive(k::depth, rounded((weld.face.front().z + foot.z) / 2, 3));
    if (kind == FlawKind::lack_of_fusion) return;
    const bool is_central = piece.kind == PieceKind::butt_weld && kind != FlawKind::slag;
    flaw.derive(k::offset, is_central ? 0 : -rounded(x_at(weld.middle, flaw[k::depth]), 2));
}

// From the datum, as if it were on the right. A flaw stays within its weld, however thin that is made.
std::pair<Point, Point> ends_in(const TestPiece& piece, const Record& flaw) {
    namespace k = key::flaw;
    const Weld& weld = *piece.weld;
    const FlawKind kind = flaw[k::kind];
    if (const Weld::Site* site = site_of(weld, kind)) {
        const double height = std::min(flaw[k::height], piece.thickness);
        const Point run = site->way * (site->way.z == 0 ? height : height / std::abs(site->way.z));
        const Point from = site->is_buried ? site->at - run * 0.5 : site->at;
        return {from, from + run};
    }
    const double height = std::min(flaw[k::height], extent_of(weld)),
                 top =
                     std::max(weld.face.front().z, std::min(flaw[k::depth] - height / 2, weld.face.back().z - height));
    const auto at = [&](double depth) {
        return Point{kind == FlawKind::lack_of_fusion ? x_at(weld.face, depth) : flaw[k::offset], depth};
    };
    return {at(top), at(top + height)};
}

Record plain_in(const TestPiece& piece, const Record& flaw) {
    namespace k = key::flaw;
    const FlawKind kind = flaw[k::kind];
    const double side = flaw.uses(k::side) && flaw[k::side] == WeldSide::left ? -1 : 1;
    auto [from, to] = ends_in(piece, flaw);
    for (Point* end : {&from, &to}) *end = piece.datum + Point{side * end->x, end->z};
    Record plain = flaw;
    plain.unset(k::depth);
    if (kind != FlawKind::slag && kind != FlawKind::porosity) {
        if (kind == FlawKind::lack_of_penetration && !flaw.has(k::width) && piece.weld->root_gap > 0)
            plain.set(k::width, std::max(piece.weld->root_gap, k::width.range.low));
        return plain.set(k::kind, std::string("crack")).set(key::place::from, from).set(key::place::to, to);
    }
    const double height = std::max(to.z - from.z, k::height.range.low);
    plain.set(k::kind, std::string(kind == FlawKind::slag ? "inclusion" : "porosity"));
    if (kind == FlawKind::slag && !flaw.has(key::medium::material))
        plain.set(key::medium::material, std::string("glass"));
    if (kind == FlawKind::porosity && !flaw.has(k::pore_size))
        plain.set(k::pore_size, std::max(height / 8, k::pore_size.range.low));
    return plain.set(key::shape::at, between(from, to, 0.5)).set(key::shape::size, Point{height, height});
}

}  // namespace

const Record* piece_with(const Scene& scene, const Record& flaw) {
    const bool names_one = flaw.has(key::flaw::piece), needs_weld = is_weld_flaw(flaw);
    if (!names_one && !needs_weld) return nullptr;
    const std::string wanted = flaw.value_or(key::flaw::piece, {});
    const Record* found = nullptr;
    for (const Record& shape : scene.shapes()) {
        if (!is_piece(shape) || (needs_weld && !is_welded(shape))) continue;
        if (names_one && shape[key::name] != wanted && kind_of_item(shape) != wanted) continue;
        if (found == nullptr || (is_off(*found) && !is_off(shape))) found = &shape;
    }
    if (found != nullptr) return found;
    const std::string name = flaw.value_or(key::name, {});
    if (!names_one) {
        throw InputError(
            flaw.origin(key::flaw::kind),
            fmt::format(R"(flaw "{}" is in a weld, so it needs a [[shape]] with kind = "butt-weld" or "t-joint")",
                        name));
    }
    throw InputError(flaw.origin(key::flaw::piece),
                     fmt::format(R"(flaw "{}" is in "{}", and no {} has that name or kind)", name, wanted,
                                 needs_weld ? "weld" : "test piece"));
}

void complete_in_piece(const Scene& scene, Record& flaw) {
    const Record* shape = piece_with(scene, flaw);
    // In an exercise it would be taken for the hidden one.
    const bool is_left_out =
        (shape != nullptr && is_off(*shape)) || (has_exercise(scene) && flaw[key::flaw::kind] != FlawKind::grain);
    if (is_left_out && !is_off(flaw)) flaw.unset(key::item::off);
    flaw.derive(key::item::off, is_left_out ? std::optional<Value>(true) : std::nullopt);
    if (is_weld_flaw(flaw)) place_in_weld(piece_from(*shape), flaw);
}

void place_in_weld(const TestPiece& piece, Record& flaw) {
    derive_defaults(piece, flaw);
    Record plain = plain_in(piece, flaw);
    if (const auto held = flaw.content<Record>(key::flaw::kind); !held || *held != plain)
        flaw.hold(key::flaw::kind, std::make_shared<const Record>(std::move(plain)));
}

const Record& plain_flaw(const Record& flaw) {
    const Record* plain = is_weld_flaw(flaw) ? flaw.content<Record>(key::flaw::kind).get() : nullptr;
    return plain != nullptr ? *plain : flaw;
}

std::pair<Point, Point> tips_of(const Record& flaw) {
    const Record& plain = plain_flaw(flaw);
    if (key::place::is_line(plain)) return {plain[key::place::from], plain[key::place::to]};
    const Point half{0, plain[key::shape::size].z / 2};
    return {plain[key::shape::at] - half, plain[key::shape::at] + half};
}

Record fitted_to_weld(const TestPiece& piece, Record flaw, Point from, Point to) {
    namespace k = key::flaw;
    const auto tidied = [&](double length) { return rounded_to(length, decade_of(piece.thickness) / 100); };
    const Weld& weld = *piece.weld;
    const Weld::Site* site = site_of(weld, flaw[k::kind]);
    const Point middle = between(from, to, 0.5) - piece.datum;
    if (site == nullptr) flaw.set(k::depth, tidied(std::clamp(middle.z, weld.face.front().z, weld.face.back().z)));
    if (flaw.uses(k::side)) flaw.set(k::side, std::string(middle.x < 0 ? "left" : "right"));
    if (flaw.uses(k::offset)) flaw.set(k::offset, tidied(middle.x));
    if (from == to) return flaw;
    double height = std::abs(to.z - from.z);
    if (site != nullptr && site->way.z == 0) height = std::abs(to.x - from.x);
    if (site != nullptr && !site->is_buried) {
        const auto reach = [&](Point end) { return (end.z - piece.datum.z - site->at.z) * (site->way.z > 0 ? 1 : -1); };
        height = std::max(reach(from), reach(to));
    }
    return flaw.set(k::height, std::max(tidied(height), rounded(piece.thickness / 40, 1)));
}

bool is_in_weld(const TestPiece& piece, Point place, double slack) {
    if (!piece.weld) return false;
    const Weld& weld = *piece.weld;
    const Point own = place - piece.datum;
    const double face = x_at(weld.face, own.z), other = 2 * x_at(weld.middle, own.z) - face;
    return own.z > weld.face.front().z - slack && own.z < weld.face.back().z + slack &&
           std::abs(own.x) > std::min(face, other) - slack && std::abs(own.x) < std::max(face, other) + slack;
}

std::string title_of(FlawKind kind) {
    std::string title(key::flaw::kind.choices[static_cast<std::size_t>(kind)]);
    std::ranges::replace(title, '-', ' ');
    title.front() = static_cast<char>(title.front() - 'a' + 'A');
    return title;
}

}  // namespace wt
