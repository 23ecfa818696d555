#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/files/awp.hpp"
#include "engine/physics/quake/import.hpp"
#include "engine/physics/quake/keys.hpp"

namespace wt {
namespace {

Plan plan_for_mesh(const Input& file) {
    const auto mesh = std::make_shared<const AwpMesh>(read_awp_mesh(file, values_per_node(file)));
    Texts shapes;
    for (const std::array<int, 3>& shape : likely_shapes(*mesh))
        shapes.push_back(fmt::format("{}", fmt::join(shape, " x ")));
    return [=](ImportWizard& wizard) {
        wizard.start("quake");
        const std::vector<int> counts = wizard.ask_for_counts(
            3, {"shape", "Shape", "Nodes east, north and down: NX, NY and NZ. A wrong one makes stripes.",
                shapes.empty() ? "" : shapes.front(), shapes});
        const double spacing =
            wizard.ask_for(Unit::metre, {"spacing", "Spacing", "The distance between nodes: DH.", "100 m"});
        const Point shape = Point::xyz(counts[0], counts[1], counts[2]);
        if (shape.x * shape.y * shape.z != static_cast<double>(mesh->nodes()))
            file.fail(fmt::format("has {} nodes, which is not {}", mesh->nodes(), fmt::join(counts, " x ")));
        wizard.preview() = shaded(counts[0], counts[2], [&](int x, int z) {
            return mesh->values[((static_cast<std::size_t>(z) * counts[1] + counts[1] / 2) * counts[0] + x) *
                                    mesh->properties +
                                1];
        });
        wizard.preview().caption =
            fmt::format("AWP-ODC mesh, {} Q; the S speed from west to east", mesh->properties > 3 ? "with" : "without");
        if (mesh->properties == 3)
            wizard.note("The mesh has no Q, so nothing is lost until the medium is given a Q of S.");
        wizard.set("mesh", key::mesh::file, wizard.path_to(file.path));
        wizard.set("mesh", key::mesh::shape, shape);
        wizard.set("mesh", key::mesh::spacing, spacing);
        keep_playable(wizard);
        add_source(wizard, {0.5, 0.4});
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
    return [=](ImportWizard& wizard) {
        wizard.preview().caption = caption;
        const Texts choices = wizard.has_open("quake") ? Texts{"this scene", "quake"} : Texts{"quake"};
        const bool is_new = wizard.ask({"physics", "Open in", "The scene that is open, or a new one.", choices.front(),
                                        choices}) == "quake";
        const double usual =
            is_new ? 100 : wizard.open()->table("mesh").value_or(key::mesh::spacing, grid_of(*wizard.open()).spacing);
        const double spacing = wizard.ask_for(Unit::metre, {"spacing", "Spacing", "The distance between its nodes: DH.",
                                                            format_quantity(usual, Unit::metre, 7)});
        const double interval =
            wizard.ask_for(Unit::second, {"interval", "Interval", "The time between its samples: DT.",
                                          format_quantity(rounded(spacing / 20000, 2), Unit::second)});
        if (is_new) {
            wizard.start("quake");
            wizard.set(
                "grid", key::grid::size,
                Point::xyz(std::max(2 * reach.x, 40.0), std::max(2 * reach.y, 40.0), std::max(reach.z + 14, 24.0)) *
                    spacing);
            wizard.set("grid", key::grid::spacing, spacing);
            wizard.set("view", key::view::look, std::string("block"));
            keep_playable(wizard);
        }
        wizard.add(wizard.item("source")
                       .set(key::source::kind, std::string("awp"))
                       .set(key::source::file, wizard.path_to(file.path))
                       .set(key::quake::interval, interval)
                       .set(key::quake::spacing, spacing));
    };
}

class QuakeImporter final : public Importer {
public:
    Plan plan_for(const Input& file, FileFormat format) const override {
        if (format == FileFormat::mesh) return plan_for_mesh(file);
        return format == FileFormat::moments ? plan_for_moments(file) : nullptr;
    }
};

}  // namespace

const Importer& quake_importer() { return *part<QuakeImporter>(); }

}  // namespace wt
