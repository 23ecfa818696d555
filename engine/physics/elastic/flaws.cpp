#include "engine/physics/elastic/flaws.hpp"

#include "engine/model/complete.hpp"
#include "engine/model/materials.hpp"
#include "engine/model/physics.hpp"
#include "engine/model/shapes.hpp"

namespace wt {
namespace {

using enum FlawKind;

template <class T>
T setting(const Record& flaw, const Param<T>& param, const Grid& grid) {
    return flaw.has(param) ? flaw[param] : std::get<T>(flaw_default(flaw, param, grid).value());
}

void lay_along_cut(Record& shape, const Record& flaw, const Grid& grid) {
    const Point tip = flaw[key::place::to], run = tip - flaw[key::place::from];
    const double width = setting(flaw, key::flaw::width, grid);
    // A slanted notch that only just met the surface would leave a skin over one side of its mouth.
    const double length = run.length() + (flaw[key::flaw::kind] == notch ? width : 0);
    shape.set(key::shape::at, tip - run.unit() * (length / 2))
        .set(key::shape::size, Point{std::clamp(length, 1e-9, 1e9), width})
        .set(key::shape::angle, degrees(std::atan2(run.z, run.x)));
}

Speckle speckle_of(const Record& flaw, const Grid& grid) {
    const auto seed = static_cast<std::uint32_t>(flaw[key::flaw::seed]);
    if (flaw[key::flaw::kind] == grain) {
        return {Speckle::Kind::grains, static_cast<float>(setting(flaw, key::flaw::grain_size, grid) / grid.spacing),
                static_cast<float>(flaw[key::flaw::contrast]), seed};
    }
    if (flaw[key::flaw::kind] != porosity) return {};
    const double radius = setting(flaw, key::flaw::pore_size, grid) / 2 / grid.spacing;
    const double share = std::sqrt(flaw[key::flaw::porosity] / std::numbers::pi);
    return {Speckle::Kind::pores, static_cast<float>(radius / share), static_cast<float>(share), seed};
}

}  // namespace

void complete_flaws(Scene& scene, const Grid& grid) {
    for (Record& flaw : scene.records_to_edit("flaw")) {
        fill(flaw, key::shape::at, grid.centre());
        if (flaw[key::flaw::kind] == grain) fill(flaw, key::shape::size, grid.size);
        for (const char* key : {"diameter", "size", "from", "to"}) require(flaw, *flaw.section().find(key));
        if (key::place::is_line(flaw) && flaw[key::place::from] == flaw[key::place::to])
            throw InputError(flaw.origin(key::place::to), "this flaw has no length: from and to are the same place");
        check_on_grid(flaw, grid);
        material_of(scene, flaw);
    }
}

std::optional<Value> flaw_default(const Record& flaw, const ParamInfo& param, const Grid& grid) {
    const auto length = [](double metres) { return std::clamp(rounded(metres, 2), 1e-9, 1e9); };
    if (param.key == key::medium::material.key)
        return std::string(flaw[key::flaw::kind] == inclusion ? "tungsten" : "air");
    if (param.key == key::flaw::pore_size.key) return length(grid.size.z / 70);
    if (param.key == key::flaw::grain_size.key) return length(grid.size.z / 50);
    if (param.key != key::flaw::width.key) return std::nullopt;
    return length(flaw[key::flaw::kind] == crack ? grid.spacing
                                                 : (flaw[key::place::to] - flaw[key::place::from]).length() / 5);
}

Record shape_of_flaw(const Record& flaw, const Scene& scene, const Grid& grid) {
    const FlawKind kind = flaw[key::flaw::kind];
    Record shape(scene.schema().section("shape"), flaw.origin());
    shape.set(key::shape::kind, std::string(kind == hole || kind == inclusion || kind == porosity ? "ellipse" : "box"));
    shape.set(key::medium::material, setting(flaw, key::medium::material, grid));
    if (key::place::is_line(flaw)) {
        lay_along_cut(shape, flaw, grid);
        return shape;
    }
    const Point size = kind == hole ? Point{1, 1} * flaw[key::flaw::diameter] : flaw[key::shape::size];
    // Among whole cells, a disc any narrower than the diagonal of one can lie between their centres, and vanish.
    const double least = grid.cuts_cells() ? 0 : 1.42 * grid.spacing;
    return shape.set(key::shape::at, flaw[key::shape::at])
        .set(key::shape::size, Point{std::max(size.x, least), std::max(size.z, least)})
        .set(key::shape::angle, flaw[key::shape::angle]);
}

void paint_flaws(const Scene& scene, const Grid& grid, unsigned speeds, Painting& painting) {
    for (const Record& flaw : scene.records("flaw")) {
        for (Mark& mark : painted_marks(shape_of_flaw(flaw, scene, grid), scene, grid, speckle_of(flaw, grid))) {
            mark.role = flaw[key::flaw::hidden] ? Role::hidden_flaw : Role::flaw;
            if (flaw[key::flaw::kind] == grain) mark.sets = speeds;
            painting.marks.push_back(std::move(mark));
        }
    }
}

bool has_hidden_flaw(const Scene& scene) {
    return std::ranges::any_of(scene.records("flaw"), [](const Record& flaw) { return flaw[key::flaw::hidden]; });
}

}  // namespace wt
