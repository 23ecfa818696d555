// CUDA against the CPU, on scenes that cross the seams of the GPU's tiles.
#include "engine/scene/toml.hpp"
#include "kernels/processors.hpp"
#include "tests/support/lab.hpp"
#include "tests/support/random.hpp"

namespace wt::test {
namespace {

constexpr double tolerance = 1e-5;

class BackendAgreement : public testing::Test {
protected:
    void SetUp() override {
        if (!cuda_info().usable()) GTEST_SKIP() << cuda_info().problem;
    }
};

// Runs `steps` before and after each edit, and returns the worst mismatch of the field, the map and the traces.
double disagreement(const Scene& scene, const Edits& edits, int steps) {
    std::array<Simulation, 2> pair{Simulation(scene, Backend::cpu), Simulation(scene, Backend::cuda)};
    std::array<std::vector<float>, 2> rows;
    double worst = 0;
    for (std::size_t turn = 0; turn <= edits.size(); ++turn) {
        for (std::size_t i = 0; i < 2; ++i) {
            if (turn > 0) pair[i].edit({edits[turn - 1]});
            pair[i].advance(steps, [&](auto, auto row) { rows[i].insert(rows[i].end(), row.begin(), row.end()); });
        }
        for (const Layer layer : {wavefield, Layer{Layer::Kind::map}, Layer{Layer::Kind::property}})
            worst = std::max(worst, mismatch(pair[1].read(layer), pair[0].read(layer)));
    }
    return std::max(worst, mismatch(rows[1], rows[0]));
}

// Slanted lines of sources and receivers touch every seam, wherever the seams are.
Scene crossed_scene(std::string_view physics, Point size, Settings settings) {
    settings.insert(settings.end(),
                    {with("grid.size", size), with("source.line.to", size), with("receiver.0.from", Point{0, size.z}),
                     with("receiver.0.to", Point{size.x, 0}), with("shape.0." + speed_key(physics), 1400)});
    return scene_of(in_physics(physics, R"(
        grid.spacing = 1
        shape = { kind = "ellipse", size = [150, 30], angle = 25, damping = 20 }
        source = [{ name = "line", from = [0, 0], to = [0, 0], frequency = 40, amplitude = 1e5 },
                  { name = "point", wavelet = "sine", frequency = 30, amplitude = 1e6 }]
        receiver = { from = [0, 0], to = [0, 0], count = 300 })"),
                    settings);
}

TEST_F(BackendAgreement, with_every_kind_of_edge_on_grids_of_awkward_sizes) {
    const auto& kinds = key::edges::top.choices;
    for (const std::string_view physics : both_physics) {
        double worst = 0;
        for (const Point size : {Point{9, 11}, {111, 33}, {112, 32}, {224, 64}, {347, 131}, {21, 301}, {1201, 707}}) {
            for (std::size_t i = 0; i < 6; ++i) {
                const std::size_t turn = i / 3;  // first all alike, then mixed
                const Settings edges{with("edges.top", kinds[i % 3]), with("edges.right", kinds[(i + turn) % 3]),
                                     with("edges.bottom", kinds[(i + 2 * turn) % 3]),
                                     with("edges.left", kinds[(i + 2 * turn) % 3])};
                const double error = disagreement(crossed_scene(physics, size, edges), {}, 301);
                EXPECT_LT(error, tolerance)
                    << fmt::format("{} {} x {} {}", physics, size.x, size.z, fmt::join(edges, " "));
                worst = std::max(worst, error);
            }
        }
        expect_below(fmt::format("{} mismatch", physics), worst, tolerance);
    }
}

TEST_F(BackendAgreement, through_maps_live_edits_and_halved_steps) {
    for (const std::string_view physics : both_physics) {
        const Scene scene = crossed_scene(physics, {347, 131}, {"view.show=intensity", "edges.top=free"});
        Edits edits{Set{"shape.0.angle", 70.0}, Set{"shape.0." + speed_key(physics), 4000.0}, Set{"view.show", "peak"},
                    Set{"medium.damping", 5.0}, Set{"source.point.at", Point{100, 30}}};
        const Edits own =
            physics == "ripple"
                ? Edits{Set{"shape.0.wall", true}, Set{"source.point.velocity", Point{700, 300}},
                        adding(scene, "source", "kind = 'rain', rate = 300")}
                : Edits{Set{"medium.epsilon", 0.3}, Set{"shape.0.density", 2500.0}, Set{"medium.delta", 0.4}};
        edits.insert(edits.end(), own.begin(), own.end());
        edits.emplace_back(Remove{"shape.0"});
        expect_below(fmt::format("{} mismatch", physics), disagreement(scene, edits, 67), tolerance);
    }
}

TEST_F(BackendAgreement, on_random_scenes_with_random_events) {
    for_all(100, [] {
        const Scene scene = random_scene(both_physics[pick(2)], true);
        const double error = disagreement(scene, {}, 250);
        require(error < tolerance, fmt::format("a mismatch of {} in\n{}", error, scene_to_toml(scene)));
    });
}

}  // namespace
}  // namespace wt::test
