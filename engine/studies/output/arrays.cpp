#include "engine/studies/output/arrays.hpp"

#include <fmt/format.h>

#include "engine/base/file.hpp"
#include "engine/files/geographic.hpp"
#include "engine/files/madagascar.hpp"
#include "engine/files/npy.hpp"
#include "engine/files/vtk.hpp"
#include "engine/sim/map_rule.hpp"

namespace wt {
namespace {

constexpr const char* overflowed = "the wavefield overflowed; lower the amplitudes";

// From the fastest axis to the slowest.
std::vector<LabelledSide> sides_of(const Grid& grid, bool is_whole) {
    const auto side = [&](int count) { return Samples::Side{count, grid.spacing / 2, grid.spacing, "m"}; };
    if (grid.is_geographic()) {
        const Point first = grid.centre_of(0, 0);
        return {{"Longitude", {grid.nx(), first.x, grid.cell().x, "deg"}},
                {"Latitude", {grid.nz(), first.z, -grid.cell().z, "deg"}}};
    }
    if (!grid.is_3d()) return {{"Distance", side(grid.nx())}, {"Depth", side(grid.nz())}};
    std::vector<LabelledSide> sides{{"East", side(grid.nx())}, {"North", side(grid.ny())}};
    if (is_whole) sides.push_back({"Depth", side(grid.nz())});
    return sides;
}

// One array on its way into a NumPy file, and a raw one with a Madagascar header.
class ArrayFiles {
public:
    ArrayFiles(const Destination& to, const std::string& stem, const std::vector<LabelledSide>& sides,
               std::string_view unit)
        : npy_(to.file(stem, ".npy")) {
        const auto count = [&](int axis) { return sides[axis].side.count; };
        npy_.write(sides.size() > 2 ? npy_header({count(2), count(1), count(0)}) : npy_header({count(1), count(0)}));
        if (!to.wants("raw")) return;
        raw_.emplace(to.file(stem, ".bin"));
        header_.emplace(to.file(stem, ".rsf"));
        header_->write(madagascar_header(to.file(stem, ".bin"), sides, unit == "kg/m³" ? "kg/m3" : unit));
    }

    void write(std::span<const float> values, bool has_gaps = false) {
        if (std::ranges::any_of(values,
                                [&](float value) { return std::isinf(value) || (std::isnan(value) && !has_gaps); }))
            throw std::runtime_error(overflowed);
        npy_.write(bytes_of(values));
        if (raw_) raw_->write(bytes_of(values));
    }

    void commit() {
        npy_.commit();
        if (raw_) raw_->commit(), header_->commit();
    }

private:
    OutputFile npy_;
    std::optional<OutputFile> raw_, header_;
};

void read_level(const Simulation& simulation, Observable observable, int z, std::span<float> values) {
    const Grid& grid = simulation.grid();
    simulation.solver().read(observable, {{0, z, grid.nx(), z + 1}, 1, 0, grid.ny()}, values);
}

// In three dimensions a depth at a time, so that no process holds it all.
void write_property(const Simulation& simulation, const Property& property, const Destination& to) {
    const Grid& grid = simulation.grid();
    const Observable observable{Observable::Kind::property, property.index};
    const std::string stem(property.param.key);
    if (!grid.is_3d()) return write_picture(grid, simulation.read(observable), symbol(property.param.unit), to, stem);
    ArrayFiles files(to, stem, sides_of(grid, true), symbol(property.param.unit));
    std::vector<float> values(grid.picture().pixels());
    for (int z = 0; z < grid.nz(); ++z) {
        read_level(simulation, observable, z, values);
        files.write(values);
    }
    files.commit();
}

// VTK's axes are right-handed, so z is up and the deepest level comes first. A map has latitude for its y.
VtkImage image_of(const Grid& grid) {
    const Point lowest = grid.centre_of(0, grid.nz() - 1), cell = grid.cell();
    if (grid.is_geographic())
        return {{grid.nx(), grid.nz(), 1}, {lowest.x, lowest.z, 0}, {cell.x, cell.z, 1}, grid.nz()};
    return {{grid.nx(), grid.ny(), grid.nz()},
            {lowest.x, grid.is_3d() ? lowest.x : 0, -lowest.z},
            {cell.x, cell.x, cell.x},
            grid.nz()};
}

VtkArray array_of(const Simulation& simulation, std::string_view name, const std::vector<Observable>& observables) {
    const auto read = [&simulation, observables](int level, std::span<float> values) {
        std::vector<float> own(values.size() / observables.size());
        for (std::size_t component = 0; component < observables.size(); ++component) {
            read_level(simulation, observables[component], simulation.grid().nz() - 1 - level, own);
            for (std::size_t i = 0; i < own.size(); ++i) values[i * observables.size() + component] = own[i];
        }
    };
    return {std::string(name), static_cast<int>(observables.size()), read};
}

std::string snapshot_stem(const Physics& physics, const std::string& stem, const RecordedField& field) {
    return physics.traits().fields.size() > 1 ? fmt::format("{}-{}", stem, field.name) : stem;
}

// Empty if the view shows no map, or the physics keeps maps of its own.
std::string shown_map(const Scene& scene) {
    const Show show = scene.view()[key::view::show];
    if (show == Show::wavefield || scene.physics().medium().map_rule(scene).on()) return {};
    return show == Show::peak ? "peak" : "intensity";
}

}  // namespace

void check_finite(const Simulation& simulation) {
    const Observable first{Observable::Kind::field, simulation.physics().traits().fields.front().index};
    if (!std::isfinite(simulation.solver().largest(first))) throw std::runtime_error(overflowed);
}

void write_snapshot(const Simulation& simulation, const Destination& to, const std::string& stem) {
    const Physics& physics = simulation.physics();
    VtkImage image = image_of(simulation.grid());
    std::vector<Observable> observables;
    for (const RecordedField& field : physics.traits().fields) {
        observables.push_back(physics.display(field.name).observable);
        write_picture(simulation.grid(), simulation.read(observables.back()), field.unit, to,
                      snapshot_stem(physics, stem, field));
        image.arrays.push_back(array_of(simulation, field.name, {observables.back()}));
    }
    if (simulation.grid().is_3d()) image.arrays = {array_of(simulation, "velocity", observables)};
    if (to.wants("vtk")) write_vti(to.file(stem, ".vti"), image);
}

void write_model(const Simulation& simulation, const Destination& to) {
    VtkImage image = image_of(simulation.grid());
    for (const Property& property : simulation.physics().properties()) {
        write_property(simulation, property, to);
        image.arrays.push_back(
            array_of(simulation, property.param.key, {{Observable::Kind::property, property.index}}));
    }
    if (to.wants("vtk")) write_vti(to.file("model", ".vti"), image);
}

void write_picture(const Grid& grid, std::vector<float> values, std::string_view unit, const Destination& to,
                   const std::string& stem, bool has_gaps) {
    ArrayFiles files(to, stem, sides_of(grid, false), unit);
    files.write(values, has_gaps);
    files.commit();
    if (to.wants("geotiff") && grid.is_geographic())
        write_geotiff(to.file(stem, ".tif"), on_the_map(grid, std::move(values)));
}

void write_peaks(const Simulation& simulation, Observable map, const Destination& to, const std::string& stem) {
    write_picture(simulation.grid(), simulation.read(root_of_map(map.index)),
                  simulation.physics().traits().fields.front().unit, to, stem);
}

void write_shown_map(const Simulation& simulation, const Destination& to) {
    const std::string stem = shown_map(simulation.now());
    if (stem == "peak") write_peaks(simulation, {Observable::Kind::map}, to, stem);
    if (stem != "intensity") return;
    std::vector<float> values = simulation.read(root_of_map());
    for (float& value : values) value *= value;
    write_picture(simulation.grid(), std::move(values), "", to, stem);
}

Texts snapshot_files(const Simulation& simulation, const Destination& to, const std::string& stem) {
    Texts files = to.wants("vtk") ? Texts{stem + ".vti"} : Texts{};
    for (const RecordedField& field : simulation.physics().traits().fields)
        add_files(files, picture_files(simulation.grid(), to, snapshot_stem(simulation.physics(), stem, field)));
    return files;
}

Texts model_files(const Simulation& simulation, const Destination& to) {
    Texts files = to.wants("vtk") ? Texts{"model.vti"} : Texts{};
    for (const Property& property : simulation.physics().properties())
        add_files(files, picture_files(simulation.grid(), to, std::string(property.param.key)));
    return files;
}

Texts picture_files(const Grid& grid, const Destination& to, const std::string& stem) {
    Texts files{stem + ".npy"};
    if (to.wants("raw")) add_files(files, {stem + ".bin", stem + ".rsf"});
    if (to.wants("geotiff") && grid.is_geographic()) files.push_back(stem + ".tif");
    return files;
}

Texts shown_map_files(const Scene& scene, const Grid& grid, const Destination& to) {
    const std::string stem = shown_map(scene);
    return stem.empty() ? Texts{} : picture_files(grid, to, stem);
}

GeoGrid on_the_map(const Grid& grid, std::vector<float> values) {
    const Point first = grid.centre_of(0, 0);
    return {grid.nx(), grid.nz(), first.x, first.z, grid.cell().x, grid.cell().z, std::move(values)};
}

}  // namespace wt
