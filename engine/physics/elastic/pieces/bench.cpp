#include "engine/physics/elastic/pieces/bench.hpp"

#include "engine/model/model_file.hpp"
#include "engine/model/physics.hpp"
#include "engine/physics/elastic/pieces/sampling.hpp"
#include "engine/physics/elastic/pieces/setup.hpp"
#include "engine/physics/elastic/pieces/weld_flaws.hpp"
#include "engine/physics/elastic/planet/planet.hpp"
#include "engine/scene/edit.hpp"
#include "engine/scene/item_keys.hpp"

namespace wt {
namespace {

// A scene that is so many times larger than a piece was about other waves.
constexpr double other_scale = 20;

void face_other_way(const Scene& scene, const Record& probe, Edits& edits) {
    namespace k = key::probe;
    if (probe[k::kind] == ProbeKind::angle || probe.has(k::angle))
        edits.emplace_back(set_value(probe, k::angle, -beam_angle_of(probe)));
    if (probe[k::wedge] != 0) edits.emplace_back(set_value(probe, k::wedge, -probe[k::wedge]));
    const Record& scan = scene.table("scan");
    for (const Param<double>* end : {&key::scan::first_angle, &key::scan::last_angle}) {
        if (scan.gives(*end)) edits.emplace_back(set_value(scan, *end, -scan[*end]));
    }
}

class Changeover {
public:
    Changeover(const Scene& scene, const Record& shape)
        : scene_(scene), shape_(shape), outgoing_(shape_of_piece(scene)) {}

    Edits edits() && {
        swap_pieces();
        if (outgoing_ == nullptr) clear_old_part();
        reset(scene_.grid(), {&key::grid::size});
        reset(scene_.table("edges"),
              {&key::edges::left, &key::edges::right, &key::edges::top, &key::edges::bottom, &key::edges::run_out});
        reset(scene_.view(), {&key::view::zoom, &key::view::centre});
        reset(scene_.table("scan"), {&key::scan::from, &key::scan::to});
        reset(scene_.top(), {&key::top::time_step});

        Scene after = edited(scene_, edits_);
        after.physics().setup().load_medium(after);
        const Grid old = grid_of(scene_), grid = grid_of(after);
        for (const auto items : {scene_.sources(), scene_.receivers()}) {
            for (const Record& item : items) bring_along(item, *piece_of(after), old, grid);
        }
        if (scene_.duration() < usual_piece_duration(after)) reset(scene_.top(), {&key::top::duration});
        return std::move(edits_);
    }

private:
    void reset(const Record& record, std::initializer_list<const ParamInfo*> params) {
        for (const ParamInfo* param : params) {
            if (record.gives(*param)) edits_.emplace_back(set_value(record, *param, std::nullopt));
        }
    }
    void turn_off(const Record& item) {
        if (!is_off(item)) edits_.emplace_back(set_value(item, key::item::off, true));
    }

    // The flaws of the piece that goes stay with it.
    void swap_pieces() {
        const bool is_new = scene_.find("shape", shape_[key::name]) == nullptr;
        if (is_new) {
            edits_.emplace_back(Add{shape_});
        } else {
            reset(shape_, {&key::item::off});
        }
        for (const Record& other : scene_.shapes()) {
            if (other[key::name] != shape_[key::name] && (is_piece(other) || outgoing_ == nullptr)) turn_off(other);
        }
        for (const Record& flaw : scene_.records("flaw")) {
            if (flaw.has(key::flaw::piece)) continue;
            const Record* owner = is_weld_flaw(flaw) ? piece_with(scene_, flaw) : outgoing_;
            if (owner != nullptr) {
                edits_.emplace_back(set_value(flaw, key::flaw::piece, reference_to(scene_, *owner)));
            } else {
                turn_off(flaw);
            }
        }
    }

    // The background was the part, unless it is a tank of fluid.
    void clear_old_part() {
        reset(scene_.grid(), {&key::grid::spacing});
        reset(scene_.top(), {&key::top::duration, &key::top::playback, &key::top::poster});
        reset(scene_.table("gate"), {&key::gate::from, &key::gate::to});
        if (!has_solid_background(scene_)) return;
        for (const ParamInfo& param : scene_.medium().section().params) reset(scene_.medium(), {&param});
    }

    void bring_along(const Record& item, const TestPiece& piece, const Grid& old, const Grid& grid) {
        const bool is_source = item.section().name == "source";
        if (is_source && old.size.length() > other_scale * grid.size.length() && outgoing_ == nullptr) {
            reset(item,
                  {&key::source::frequency, &key::source::wavelength, &key::source::amplitude, &key::source::delay,
                   &key::source::repeat, &key::probe::width, &key::probe::pitch, &key::probe::separation});
        }
        if (is_source && key::probe::is_probe(item) && item[key::probe::kind] != ProbeKind::immersion) {
            const PieceKind kind = shape_[key::piece::kind];
            const bool faces_right = kind == PieceKind::v1_block || kind == PieceKind::hole_block;
            if (faces_right && beam_angle_of(item) < 0) face_other_way(scene_, item, edits_);
            return reset(item, {&key::place::at});
        }
        const std::vector<const Param<Point>*> places = place_keys_of(item);
        if (std::ranges::all_of(places, [&](const Param<Point>* own) { return grid.contains(item[*own]); })) return;
        for (const Param<Point>* own : places) {
            Point place{item[*own].x * grid.size.x / old.size.x, item[*own].z * grid.size.z / old.size.z};
            // Only an immersion probe works off the piece.
            if (!is_source || !key::probe::is_probe(item))
                place = piece.top_at(place.x).value_or(piece.datum) + Point{0, grid.spacing};
            edits_.emplace_back(set_value(item, *own, grid.nearest_inside(tidy(place, grid))));
        }
    }

    const Scene& scene_;
    const Record& shape_;
    const Record* outgoing_;
    Edits edits_;
};

}  // namespace

bool has_bench(const Scene& scene) {
    const auto is_from_file = [&](const Property& own) { return model_file(scene, own.param) != nullptr; };
    return !planet_of(scene) && !scene.table("picture").has(key::picture::file) &&
           std::ranges::none_of(scene.physics().properties(), is_from_file);
}

Record standard_piece(const Scene& scene, PieceKind kind) {
    const std::string word(key::piece::kind.choices[static_cast<std::size_t>(kind)]);
    Record shape(scene.schema().section("shape"));
    shape.set(key::shape::kind, word);
    if (kind == PieceKind::pipe) shape.set(key::piece::arc, 120.0);
    return shape.set(key::name, used_names(scene, "shape").contains(word) ? unused_name(scene, "shape", word) : word);
}

std::string reference_to(const Scene& scene, const Record& shape) {
    const std::string kind = kind_of_item(shape);
    return std::ranges::count(scene.shapes(), kind, kind_of_item) == 1 ? kind : shape[key::name];
}

Edits put_on_bench(const Scene& scene, const Record& shape) { return Changeover(scene, shape).edits(); }

Edits turned_round(const Scene& scene, const Record& probe) {
    const std::optional<TestPiece> piece = piece_of(scene);
    if (!piece || !key::probe::is_probe(probe) || beam_angle_of(probe) == 0) return {};
    const ProbeKind kind = probe[key::probe::kind];
    if (kind == ProbeKind::tofd || kind == ProbeKind::immersion) return {};
    Edits edits;
    face_other_way(scene, probe, edits);
    const Point at = probe[key::place::at], across{piece->weld ? 2 * piece->datum.x - at.x : at.x, at.z};
    const Grid grid = grid_of(scene);
    edits.emplace_back(set_value(probe, key::place::at, grid.nearest_inside(tidy(across, grid))));
    return edits;
}

Edits carried_by_piece(const Scene& scene, const Edits& edits) {
    const Record* shape = shape_of_piece(scene);
    const auto is_edited = [&](const Record& item) {
        return std::ranges::any_of(edits, [&](const Edit& edit) { return subject_of(edit) == address_of(item); });
    };
    if (shape == nullptr || !is_edited(*shape)) return {};
    Scene after = edited(scene, edits);
    after.physics().setup().load_medium(after);
    const Record* changed = after.find("shape", (*shape)[key::name]);
    if (changed == nullptr || is_off(*changed)) return {};
    const Point moved = (*changed)[key::shape::at] - (*shape)[key::shape::at];
    const Grid grid = grid_of(after);
    Edits carried;
    const auto carry = [&](const Record& record, const Param<Point>& param) {
        if (!record.gives(param) || !record.uses(*record.section().find(param.key))) return;
        // A probe at z = 0 is on the top surface, wherever that is.
        const Point place = record[param], shift{moved.x, place.z == 0 ? 0 : moved.z};
        if (shift != Point{} || !grid.contains(place))
            carried.emplace_back(set_value(record, param, grid.nearest_inside(tidy(place + shift, grid))));
    };
    for (const char* section : {"flaw", "source", "receiver", "label"}) {
        for (const Record& item : scene.records(section)) {
            const bool is_elsewhere = item.has(key::flaw::piece) && piece_with(scene, item) != shape;
            if (is_edited(item) || is_elsewhere) continue;
            for (const Param<Point>* param : place_keys_of(item)) carry(item, *param);
        }
    }
    for (const Param<Point>* end : {&key::scan::from, &key::scan::to}) carry(scene.table("scan"), *end);
    return carried;
}

Edits add_piece(const Scene& scene, const Record& shape) {
    Scene after = edited(scene, {Add{shape}});
    after.physics().setup().load_medium(after);
    const TestPiece piece = piece_from(after.shapes().back());
    const double depth = grid_of(after).size.z;
    const bool has_room = scene.grid().gives(key::grid::size)
                              ? piece.datum.z + piece.high.z <= depth && depth < other_scale * piece.high.z
                              : shape_of_piece(scene) != nullptr;
    return has_room && !has_solid_background(scene) ? Edits{Add{shape}} : put_on_bench(scene, shape);
}

}  // namespace wt
