#include "engine/files/awp.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <cstring>

#include "engine/base/file.hpp"
#include "engine/files/format.hpp"
#include "engine/files/samples.hpp"
#include "engine/files/text.hpp"

namespace wt {
namespace {

using Node = std::array<int, 3>;
using Rates = std::array<float, 6>;

// Empty for rock that can be run.
std::string_view objection_to(const float* rock, int properties) {
    if (!std::all_of(rock, rock + properties, [](float value) { return std::isfinite(value); }))
        return "a value is not a finite number";
    if (rock[0] < 20 || rock[0] > 20000) return "vp is outside 20 to 20000 m/s";
    if (rock[1] < 10) return "vs is below 10 m/s, and water cannot be modelled";
    if (rock[1] >= 0.866F * rock[0]) return "vs is not below 0.866 of vp";
    if (rock[2] < 100 || rock[2] > 30000) return "the density is outside 100 to 30000 kg/m³";
    const auto is_q = [](float q) { return q == 0 || q >= 5; };
    return properties == 3 || (is_q(rock[3]) && is_q(rock[4])) ? "" : "a Q is below 5, and not 0 for no loss";
}

bool is_node(Node node) {
    return std::ranges::all_of(node, [](int index) { return index >= 1 && index <= most_file_side; });
}

template <class T>
T take(std::string_view& bytes) {
    T value{};
    std::memcpy(&value, bytes.data(), sizeof value);
    bytes.remove_prefix(sizeof value);
    return value;
}

void start_point(const Input& file, std::vector<MomentPoint>& points, Node node) {
    if (!is_node(node)) file.fail(fmt::format("has no node at the start of point {}", points.size() + 1));
    if (points.size() == most_moment_points) file.fail(fmt::format("has more than {} points", most_moment_points));
    points.push_back({node});
}

// Three indices would be floats of about 1e-40, which no moment rate is.
std::vector<MomentPoint> binary_points(const Input& file) {
    file.count({std::ceil(static_cast<double>(file.size()) / sizeof(float))});
    const std::string whole = read_file(file.path, file.origin);
    std::vector<MomentPoint> points;
    for (std::string_view bytes = whole; !bytes.empty();) {
        const bool starts =
            points.empty() ||
            (points.size() == 1 ? starts_with_a_node(bytes) : points.back().rates.size() == points[0].rates.size());
        if (bytes.size() < (starts ? sizeof(Node) : sizeof(Rates)))
            file.fail(fmt::format("is cut short within point {}", points.size() + (starts ? 1 : 0)));
        starts ? start_point(file, points, take<Node>(bytes)) : points.back().rates.push_back(take<Rates>(bytes));
    }
    return points;
}

std::vector<MomentPoint> text_points(const Input& file) {
    std::vector<MomentPoint> points;
    for_each_line(read_text_file(file.path, file.origin), file.path, [&](const Line& line) {
        if (line.words.size() == 3) {
            Node node{};
            for (int i = 0; i < 3; ++i) node[i] = static_cast<int>(std::clamp(line.number(i, "index"), 0.0, 1e9));
            return start_point(file, points, node);
        }
        if (line.words.size() != 6 || points.empty())
            throw InputError(line.origin, "each point is a line of three indices, and then lines of six moment rates");
        Rates& rates = points.back().rates.emplace_back();
        for (int i = 0; i < 6; ++i) rates[i] = narrowed(line.number(i, "moment rate"));
    });
    return points;
}

}  // namespace

int values_per_node(const Input& file) {
    constexpr std::size_t telling = 120;  // a whole number of nodes of each kind
    const std::string start = file.start(telling * sizeof(float));
    if (start.size() < telling * sizeof(float)) return 0;
    std::array<float, telling> values{};
    std::memcpy(values.data(), start.data(), start.size());
    for (const int count : {3, 5, 8}) {
        bool is_rock = true;
        for (std::size_t i = count == 8 ? 3 : 0; i < telling; i += count)
            is_rock = is_rock && objection_to(&values[i], 3).empty();
        if (is_rock) return count;
    }
    return 0;
}

AwpMesh read_awp_mesh(const Input& file, int values_per_node, void (*adjust)(float*)) {
    const std::size_t nodes = file.size() / (sizeof(float) * values_per_node);
    if (nodes * sizeof(float) * values_per_node != file.size())
        file.fail(fmt::format("is cut short: it is no whole number of nodes of {} float32 values", values_per_node));
    AwpMesh mesh{std::min(values_per_node, 5),
                 file.values(0, file.count({static_cast<double>(nodes * values_per_node)}))};
    for (std::size_t i = 0; i < nodes; ++i) {
        float* rock = &mesh.values[i * mesh.properties];
        if (values_per_node == 8) std::copy_n(&mesh.values[i * 8 + 3], 5, rock);
        if (adjust != nullptr) adjust(rock);
        if (const std::string_view objection = objection_to(rock, mesh.properties); !objection.empty()) {
            file.fail(fmt::format("has vp {}, vs {} and density {} at node {} (counted from 0): {}", rock[0], rock[1],
                                  rock[2], i, objection));
        }
    }
    mesh.values.resize(nodes * mesh.properties);
    return mesh;
}

// A length that makes rows alike is that of a level, in which the rows are then sought; or that of a row, whose first
// nodes then make a section.
std::vector<Node> likely_shapes(const AwpMesh& mesh) {
    const std::span values(mesh.values);
    const std::vector<int> lengths = likely_lengths(values, mesh.properties);
    std::vector<Node> shapes;
    for (const int length : std::span(lengths).first(std::min<std::size_t>(lengths.size(), 4))) {
        const std::size_t part = static_cast<std::size_t>(length) * mesh.properties;
        const int parts = static_cast<int>(values.size() / part);
        const std::vector<int> within =
            likely_lengths(length > parts ? values.first(part) : values, length > parts ? mesh.properties : part);
        if (within.empty()) continue;
        const Node shape =
            length > parts ? Node{within[0], length / within[0], parts} : Node{length, within[0], parts / within[0]};
        if (std::ranges::count(shapes, shape) == 0) shapes.push_back(shape);
    }
    return shapes;
}

bool starts_with_a_node(std::string_view bytes) { return bytes.size() >= sizeof(Node) && is_node(take<Node>(bytes)); }

std::vector<MomentPoint> read_awp_source(const Input& file) {
    std::vector<MomentPoint> points = is_text(file.start(4096)) ? text_points(file) : binary_points(file);
    if (points.empty() || points[0].rates.size() < 2) file.fail("is cut short: it has no point with two samples");
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (points[i].rates.size() != points[0].rates.size()) {
            file.fail(fmt::format("is cut short: point {} has {} samples, and the first has {}", i + 1,
                                  points[i].rates.size(), points[0].rates.size()));
        }
        for (const Rates& rates : points[i].rates) {
            if (!std::ranges::all_of(rates, [](float rate) { return std::isfinite(rate); }))
                file.fail(fmt::format("has a moment rate that is not a finite number, in point {}", i + 1));
        }
    }
    return points;
}

}  // namespace wt
