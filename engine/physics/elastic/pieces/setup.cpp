#include "engine/physics/elastic/pieces/setup.hpp"

#include "engine/model/complete.hpp"
#include "engine/model/materials.hpp"
#include "engine/model/shapes.hpp"
#include "engine/physics/elastic/medium.hpp"
#include "engine/physics/elastic/pieces/drawings.hpp"
#include "engine/physics/elastic/pieces/sampling.hpp"
#include "engine/physics/elastic/planet/planet.hpp"
#include "engine/physics/elastic/surroundings.hpp"
#include "engine/scene/item_keys.hpp"
#include "kernels/equations/elastic.hpp"

namespace wt {
namespace {

constexpr double usual_probe_width = 10e-3, usual_pitch = 0.8e-3;

void fill_dimensions(Record& shape) {
    namespace k = key::piece;
    const PieceKind kind = shape[k::kind];
    if (shape[key::shape::erase]) throw InputError(shape.origin(key::shape::erase), "a test piece cannot erase");
    shape.derive(key::medium::material, std::string("steel"));
    fill(shape, k::diameter, kind == PieceKind::pipe ? 100e-3 : 3e-3);
    if (shape.has(k::depths)) {
        const double deepest = hole_depths(shape).front();
        shape.derive(key::shape::thickness, raised_to(deepest * 4 / 3, margin_for(deepest)));
    } else if (!shape.gives(key::shape::thickness)) {
        shape.unset(key::shape::thickness);
    }
    fill(shape, key::shape::thickness,
         kind == PieceKind::hole_block   ? 40e-3
         : kind == PieceKind::step_wedge ? 25e-3
                                         : 20e-3);
    if (shape.uses(k::thinnest)) shape.derive(k::thinnest, rounded(shape[key::shape::thickness] / shape[k::steps], 12));
}

// Below the pieces that came before it, which reach down to `floor`. In a grid that is given it stands in the middle,
// and a block that does not fit loses its left end.
Point usual_datum(const Scene& scene, const TestPiece& piece, double floor) {
    const double gap = floor > 0 || !hangs_in_space(scene) ? 20 * margin_for(piece.thickness) : 0;
    Point datum{-piece.low.x, rounded(floor + gap - piece.low.z, 12)};
    if (!scene.grid().gives(key::grid::size)) return datum;
    const double width = scene.grid()[key::grid::size].x;
    datum.x = (width - piece.low.x - piece.high.x) / 2;
    if (piece.low.x != -piece.high.x) datum.x = std::min(datum.x, width - piece.high.x);
    return {rounded(datum.x, 12), datum.z};
}

// Gives each piece its dimensions and its place, and returns the size of a model that holds those that are on.
Point lay_out_pieces(Scene& scene) {
    Point size;
    for (std::size_t i = 0; i < scene.shapes().size(); ++i) {
        Record shape = scene.shapes()[i];
        if (!is_piece(shape)) continue;
        fill_dimensions(shape);
        const TestPiece piece = piece_from(shape);
        if (shape.uses(*shape.section().find(key::shape::length.key)))
            shape.derive(key::shape::length, rounded(piece.high.x - piece.low.x, 12));
        shape.derive(key::shape::at, usual_datum(scene, piece, is_off(shape) ? 0 : size.z));
        const Point corner = shape[key::shape::at] + piece.high;
        if (!is_off(shape)) size = {std::max(size.x, rounded(corner.x, 12)), std::max(size.z, rounded(corner.z, 12))};
        if (!shape.is_copy_of(scene.shapes()[i])) scene.record_to_edit("shape", i) = shape;
    }
    return size;
}

// Where a piece runs on, it is drawn out beyond the edge of the model. Only a length that is given ends it sooner.
Points outline_in(const Record& shape, const Scene& scene, const Grid& grid) {
    const TestPiece piece = piece_from(shape);
    const bool is_endless = shape.has(key::shape::length) && !shape.gives(key::shape::length);
    const double cell = grid.spacing;
    Points outline;
    for (const Point own : piece.outline) {
        Point place = piece.datum + own;
        if (own.x == piece.low.x && (is_endless || place.x < cell)) place.x = std::min(place.x, -2 * cell);
        if (own.x == piece.high.x && (is_endless || place.x > grid.size.x - cell))
            place.x = std::max(place.x, grid.size.x + 2 * cell);
        if (own.z == piece.high.z && (scene.grid().gives(key::grid::size) || place.z > grid.size.z - cell))
            place.z = std::max(place.z, grid.size.z + 2 * cell);
        outline.push_back(place);
    }
    return outline;
}

void hold_figures(Scene& scene, const Grid& grid) {
    for (std::size_t i = 0; i < scene.shapes().size(); ++i) {
        const Record& shape = scene.shapes()[i];
        if (!is_piece(shape)) continue;
        Figure figure{outline_in(shape, scene, grid)};
        if (const auto held = shape.content<Figure>(key::shape::kind); !held || held->outline != figure.outline)
            scene.record_to_edit("shape", i).hold(key::shape::kind, std::make_shared<const Figure>(std::move(figure)));
    }
}

// Empty space needs no absorber, unless a piece runs out through it.
void derive_edges(Scene& scene, const Grid& grid) {
    Point low, high;
    for (const Record& shape : scene.shapes()) {
        if (!is_piece(shape) || is_off(shape)) continue;
        for (const Point place : shape.content<Figure>(key::shape::kind)->outline) {
            low = {std::min(low.x, place.x), std::min(low.z, place.z)};
            high = {std::max(high.x, place.x), std::max(high.z, place.z)};
        }
    }
    for (const auto& [edge, beyond] : {std::pair(&key::edges::left, -low.x),
                                       {&key::edges::right, high.x - grid.size.x},
                                       {&key::edges::top, -low.z},
                                       {&key::edges::bottom, high.z - grid.size.z}}) {
        if (beyond < 1e-3 * grid.spacing) derive_in(scene, "edges", *edge, std::string("free"));
    }
}

// Its sizes are written in, since a probe stays the same from piece to piece.
void suit_probe(Record& probe, const TestPiece& piece, const Scene& scene, const Grid& grid) {
    namespace k = key::probe;
    const ProbeKind kind = probe[k::kind];
    const double width = std::min(usual_probe_width, rounded(grid.size.x / 4, 1));
    fill(probe, k::width, kind == ProbeKind::tofd ? 0.6 * width : width);
    fill(probe, k::pitch, usual_pitch);
    // A pair's beams of 60° cross at two thirds of the thickness.
    fill(probe, k::separation, rounded(2.3 * piece.thickness, 2));
    if (!probe.has(key::source::frequency) && !probe.has(key::source::file))
        probe.derive(key::source::frequency, usual_probe_frequency(scene, grid, probe));
    if (kind == ProbeKind::immersion || key::place::is_line(probe)) return;
    const Point start =
        kind == ProbeKind::tofd ? piece.datum : piece.start(beam_angle_of(probe), probe_width_of(probe));
    probe.derive(key::place::at, grid.nearest_inside(tidy(piece.top_at(start.x).value_or(start), grid)));
}

}  // namespace

void load_pieces(Scene& scene) {
    if (std::ranges::none_of(scene.shapes(), is_piece)) return;
    const Record* first = shape_of_piece(scene);
    const auto is_planet_on = [](const Record& shape) { return is_planet(shape) && !is_off(shape); };
    if (first != nullptr && std::ranges::any_of(scene.shapes(), is_planet_on))
        throw InputError(first->origin(), "a scene has a planet or test pieces, but not both");
    const bool has_piece = first != nullptr;
    if (has_piece && leaves_background_open(scene)) derive_in(scene, "medium", key::elastic::density, 0.0);
    const Point size = lay_out_pieces(scene);
    if (has_piece) {
        if (!scene.grid().gives(key::grid::size) && std::min(size.x, size.z) <= 0)
            throw InputError(shape_of_piece(scene)->origin(key::shape::at), "this piece is off the grid");
        if (!scene.grid().gives(key::grid::size)) derive_in(scene, "grid", key::grid::size, size);
        derive_in(scene, "grid", key::grid::spacing, usual_piece_spacing(scene));
        // An echo is far weaker than the pulse that is sent.
        derive_in(scene, "view", key::view::compress, true);
    }
    const Grid grid = grid_of(scene);
    hold_figures(scene, grid);
    if (has_piece && hangs_in_space(scene)) derive_edges(scene, grid);
}

void suit_probes_to_piece(Scene& scene, const Grid& grid) {
    const std::optional<TestPiece> piece = piece_of(scene);
    if (planet_of(scene)) return;
    // An angle beam has no back wall to show, and the flaws of a product echo far less than one would.
    const auto is_slanted = [](const Record& source) {
        return !is_off(source) && key::probe::is_probe(source) && beam_angle_of(source) != 0;
    };
    const bool is_block = piece && is_calibration_block(piece->kind);
    const bool needs_gain = piece && !is_block && std::ranges::any_of(scene.sources(), is_slanted);
    derive_in(scene, "view", key::view::trace_gain, needs_gain ? std::optional<Value>(12.0) : std::nullopt);
    for (Record& source : scene.records_to_edit("source")) {
        piece&& key::probe::is_probe(source) ? suit_probe(source, *piece, scene, grid)
                                             : source.derive(key::place::at, std::nullopt);
    }
}

void derive_piece_duration(Scene& scene) {
    if (shape_of_piece(scene) != nullptr) derive_in(scene, "", key::top::duration, usual_piece_duration(scene));
}

bool hangs_in_space(const Scene& scene) {
    const Value* density = given_property(scene, scene.medium(), key::elastic::density);
    return density != nullptr && as_number(*density) < Elastic::lightest;
}

bool has_solid_background(const Scene& scene) {
    const Value* vs = given_property(scene, scene.medium(), key::elastic::vs);
    return !hangs_in_space(scene) && (vs == nullptr || as_number(*vs) > 0);
}

}  // namespace wt
