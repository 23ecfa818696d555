#include "engine/physics/quake/awp_input.hpp"

#include <fmt/format.h>

#include "engine/model/complete.hpp"
#include "engine/physics/quake/keys.hpp"
#include "engine/scene/attachments.hpp"
#include "kernels/volume/ground.hpp"

namespace wt {
namespace {

std::string manner_of(const Record& table) {
    const Point shape = table.value_or(key::mesh::shape, {});
    return fmt::format("{} {} {} {}", shape.x, shape.y, shape.z, table[key::mesh::clamp]);
}

// In the order that AWP-ODC applies them.
void clamp(float* rock) {
    float &vp = rock[Ground::vp], &vs = rock[Ground::vs];
    vs = std::min(vs, vp / 1.45F);
    if (vs < 200) vp = 600, vs = 200;
    if (vp > 6500) vp = 6500, vs = 3752;
    rock[Ground::density] = std::max(rock[Ground::density], 1700.0F);
}

Mesh read_mesh(const Record& table, const Input& file) {
    const Point shape = table[key::mesh::shape];
    const std::size_t bytes = sizeof(float) * file.count({shape.x, shape.y, shape.z}), each = file.size() / bytes;
    if (file.size() % bytes != 0 || (each != 3 && each != 5 && each != 8)) {
        file.fail(fmt::format("has {} bytes, but {} x {} x {} nodes of 3, 5 or 8 float32 values take {}, {} or {}",
                              file.size(), shape.x, shape.y, shape.z, 3 * bytes, 5 * bytes, 8 * bytes));
    }
    AwpMesh stored = read_awp_mesh(file, static_cast<int>(each), table[key::mesh::clamp] ? clamp : nullptr);
    // AWP-ODC has no such limit, and lets that rock gain energy.
    for (std::size_t i = 0; table[key::mesh::clamp] && stored.properties > Ground::qs && i < stored.values.size();
         i += stored.properties) {
        Material rock{};
        std::copy_n(&stored.values[i], stored.properties, rock.begin());
        stored.values[i + Ground::qp] = std::min(rock[Ground::qp], Ground::most_q_ratio(rock) * rock[Ground::qs]);
    }
    Mesh mesh{{static_cast<int>(shape.x), static_cast<int>(shape.y), static_cast<int>(shape.z), stored.properties},
              std::move(stored.values)};
    mesh.slowest[Ground::vs] = INFINITY;
    for (std::size_t i = 0; i < mesh.values.size(); i += stored.properties) {
        if (mesh.values[i + Ground::vs] < mesh.slowest[Ground::vs])
            std::copy_n(&mesh.values[i], stored.properties, mesh.slowest.begin());
    }
    return mesh;
}

std::vector<Sample> scalar_rate(const std::vector<MomentPoint>& points, double interval) {
    std::vector<Sample> total(points.front().rates.size());
    for (const MomentPoint& point : points) {
        for (std::size_t i = 0; i < total.size(); ++i) {
            double squares = 0;
            for (int c = 0; c < 6; ++c) squares += (c < 3 ? 0.5 : 1) * std::pow(point.rates[i][c], 2);
            total[i] = {static_cast<double>(i) * interval, total[i].value + std::sqrt(squares)};
        }
    }
    return total;
}

Point centre_of(const MomentPoint& point) {
    return Point::xyz(point.node[0] - 0.5, point.node[1] - 0.5, point.node[2] - 0.5);
}

}  // namespace

void load_mesh(Scene& scene) {
    const Record& table = scene.table("mesh");
    if (table.empty()) return;
    for (const ParamInfo* param :
         std::initializer_list<const ParamInfo*>{&key::mesh::file, &key::mesh::shape, &key::mesh::spacing})
        require(table, *param);
    const auto mesh = attach(
        scene, table, key::mesh::file, [&](const Input& file) { return read_mesh(table, file); }, manner_of(table));
    for (const auto& [param, index] : scene.physics().properties()) {
        if (index < mesh->layout.properties && scene.medium().has(param))
            throw InputError(scene.medium().origin(param),
                             fmt::format("the mesh gives {}; paint a shape to change it", param.key));
    }
}

std::shared_ptr<const Mesh> mesh_of(const Scene& scene) {
    const Record& table = scene.table("mesh");
    return table.empty() ? nullptr : attached<Mesh>(scene, table, key::mesh::file, manner_of(table));
}

Moments::Moments(const std::vector<MomentPoint>& points, double interval, const Input& file)
    : WaveletTable(scalar_rate(points, interval), file), first(centre_of(points.front())) {
    constexpr std::array<std::pair<Axis, Axis>, 6> components{{{X, X}, {Y, Y}, {Z, Z}, {X, Z}, {Y, Z}, {X, Y}}};
    for (const MomentPoint& point : points) {
        const Point offset = centre_of(point) - first;
        least = {std::min(least.x, offset.x), std::min(least.z, offset.z), std::min(least.y, offset.y)};
        most = {std::max(most.x, offset.x), std::max(most.z, offset.z), std::max(most.y, offset.y)};
        for (std::size_t c = 0; c < components.size(); ++c) {
            if (std::ranges::all_of(point.rates, [&](const auto& rates) { return rates[c] == 0; })) continue;
            const auto [a, b] = components[c];
            const double sign = (a == Z) == (b == Z) ? 1 : -1;  // the file has z up
            std::vector<Sample> samples(point.rates.size());
            for (std::size_t i = 0; i < samples.size(); ++i)
                samples[i] = {static_cast<double>(i) * interval, sign * point.rates[i][c]};
            parts.push_back({offset, a, b, Signal(std::move(samples))});
        }
    }
}

void load_moments(Scene& scene, Record& source, const Grid& grid) {
    namespace q = key::quake;
    for (const ParamInfo* param : std::initializer_list<const ParamInfo*>{&key::source::file, &q::interval})
        require(source, *source.section().find(param->key));
    if (source.has(key::source::wavelet))
        throw InputError(source.origin(key::source::wavelet), "its file gives this source its wavelet");
    const auto read = [&](const Input& file) { return Moments(read_awp_source(file), source[q::interval], file); };
    const auto moments = attach(scene, source, key::source::file, read, fmt::format("{}", source[q::interval]));
    source.hold(key::source::file, std::shared_ptr<const WaveletTable>(moments));
    fill(source, key::source::frequency, moments->frequency);
    fill(source, q::spacing, scene.table("mesh").value_or(key::mesh::spacing, grid.spacing * detail_of(scene)));
    fill(source, key::place::at, moments->first * source[q::spacing]);
    for (const Point offset : {moments->least, moments->most}) {
        const Point corner = source[key::place::at] + offset * source[q::spacing];
        if (grid.contains(corner)) continue;
        input_of(scene, source, key::source::file)
            .fail(fmt::format("reaches {}, which is off the grid: {}", grid.format(corner), grid.describe_extent()));
    }
}

const Moments& moments_of(const Record& source) {
    return static_cast<const Moments&>(*source.content<WaveletTable>(key::source::file));
}

}  // namespace wt
