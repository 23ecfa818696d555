// AWP-ODC's meshes and sources.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/files/awp.hpp"
#include "engine/studies/import/wizard.hpp"
#include "engine/physics/quake/keys.hpp"

namespace wt {

Plan plan_for_mesh(const Input& file) {
    const auto mesh = std::make_shared<const AwpMesh>(read_awp_mesh(file, values_per_node(file)));
    Texts shapes;
    for (const std::array<int, 3>& shape : likely_shapes(*mesh))
        shapes.push_back(fmt::format("{}", fmt::join(shape, " x ")));
    return [=](Interview& interview) {
        interview.start("quake");
        const std::vector<int> counts = interview.ask_for_counts(
            3, {"shape", "Shape", "Nodes east, north and down: NX, NY and NZ. A wrong one makes stripes.",
                shapes.empty() ? "" : shapes.front(), shapes});
        const double spacing =
            interview.ask_for(Unit::metre, {"spacing", "Spacing", "The distance between nodes: DH.", "100 m"});
        const Point shape = Point::xyz(counts[0], counts[1], counts[2]);
        if (shape.x * shape.y * shape.z != static_cast<double>(mesh->nodes()))
            file.fail(fmt::format("has {} nodes, which is not {}", mesh->nodes(), fmt::join(counts, " x ")));
        interview.preview() = shaded(counts[0], counts[2], [&](int x, int z) {
            return mesh->values[((static_cast<std::size_t>(z) * counts[1] + counts[1] / 2) * counts[0] + x) *
                                    mesh->properties +
                                1];
        });
        interview.preview().caption =
            fmt::format("AWP-ODC mesh, {} Q; the S speed from west to east", mesh->properties > 3 ? "with" : "without");
        if (mesh->properties == 3)
            interview.note("The mesh has no Q, so nothing is lost until the medium is given a Q of S.");
        interview.set("mesh.file", interview.path_to(file.path));
        interview.set("mesh.shape", shape);
        interview.set("mesh.spacing", spacing);
        keep_playable(interview);
        add_source(interview, {0.5, 0.4});
    };
}

Plan plan_for_moments(const Input& file) {
    const std::vector<MomentPoint> points = read_awp_source(file);
    Point reach;
    for (const MomentPoint& point : points)
        reach = Point::xyz(std::max<double>(reach.x, point.node[0]), std::max<double>(reach.y, point.node[1]),
                           std::max<double>(reach.z, point.node[2]));
    const std::string caption =
        fmt::format("AWP-ODC source: {} x {} samples", points.size(), points.front().rates.size());
    return [=](Interview& interview) {
        interview.preview().caption = caption;
        const Texts choices = interview.has_open("quake") ? Texts{"this scene", "quake"} : Texts{"quake"};
        const bool is_new = interview.ask({"physics", "Open in", "The scene that is open, or a new one.",
                                           choices.front(), choices}) == "quake";
        const double usual =
            is_new ? 100
                   : interview.open()->table("mesh").value_or(key::mesh::spacing, grid_of(*interview.open()).spacing);
        const double spacing = interview.ask_for(
            Unit::metre,
            {"spacing", "Spacing", "The distance between its nodes: DH.", format_quantity(usual, Unit::metre, 7)});
        const double interval =
            interview.ask_for(Unit::second, {"interval", "Interval", "The time between its samples: DT.",
                                             format_quantity(rounded(spacing / 20000, 2), Unit::second)});
        if (is_new) {
            interview.start("quake");
            interview.set("grid.size", Point::xyz(std::max(2 * reach.x, 40.0), std::max(2 * reach.y, 40.0),
                                                  std::max(reach.z + 14, 24.0)) *
                                           spacing);
            interview.set("grid.spacing", spacing);
            interview.set("view.look", std::string("block"));
            keep_playable(interview);
        }
        interview.add(interview.item("source")
                          .set(key::source::kind, std::string("awp"))
                          .set(key::source::file, interview.path_to(file.path))
                          .set(key::quake::interval, interval)
                          .set(key::quake::spacing, spacing));
    };
}

}  // namespace wt
