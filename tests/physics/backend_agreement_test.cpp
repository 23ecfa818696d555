// CUDA against the CPU, on scenes that cross the seams of the GPU's tiles and strips.
#include "engine/scene/toml.hpp"
#include "kernels/processors.hpp"
#include "tests/support/elastic.hpp"
#include "tests/support/random.hpp"
#include "tests/support/sea.hpp"

namespace wt::test::backend_agreement_test {
namespace {

constexpr double tolerance = 1e-5;

class BackendAgreement : public testing::Test {
protected:
    void SetUp() override {
        if (!cuda_info().usable()) GTEST_SKIP() << cuda_info().problem;
    }
};

std::vector<Observable> observables_of(const Scene& scene) {
    using enum Observable::Kind;
    std::vector<Observable> observables{wavefield, {map}, {property}};
    if (scene.physics().traits().name == "tsunami")
        observables.insert(observables.end(), {{field, Tsunami::flow_x}, {field, Tsunami::flow_z}, {mask}});
    if (scene.physics().traits().name != "elastic") return observables;
    for (const int index : {Elastic::vz, Elastic::sxx, Elastic::szz, Elastic::sxz})
        observables.push_back({field, index});
    observables.insert(observables.end(), {{map, 1}, {map, 2}, {derived, Elastic::speed}, {mask}});
    return observables;
}

// Rounding can tip a height over the threshold in another step, so arrivals are compared by the share that differ.
void expect_same_arrivals(const Simulation& first, const Simulation& second) {
    const std::vector<float> times = first.read(arrival_time), others = second.read(arrival_time);
    std::size_t arrived = 0, different = 0;
    for (std::size_t i = 0; i < times.size(); ++i) {
        arrived += times[i] > 0 ? 1 : 0;
        different += std::abs(times[i] - others[i]) <= tolerance * times[i] ? 0 : 1;
    }
    EXPECT_GT(arrived, 0);
    EXPECT_LE(different, 1 + arrived / 1000);
}

Simulation on_gpu(const Scene& scene, const char* schedule) {
    setenv("WAVETANK_SCHEDULE", schedule, 1);
    Simulation simulation(scene, Backend::cuda);
    unsetenv("WAVETANK_SCHEDULE");
    return simulation;
}

// Runs `steps` before and after each edit, and returns the worst mismatch of the fields, the maps and the traces.
// The GPU's schedules must give the same bits, also in the shape that a laptop's shared memory allows.
double disagreement(const Scene& scene, const Edits& edits, int steps) {
    enum : std::size_t { cpu, swept, marched, cramped };
    std::array runs{Simulation(scene, Backend::cpu), on_gpu(scene, "sweeps"), on_gpu(scene, "march"),
                    on_gpu(scene, "small-march")};
    std::array<std::vector<float>, runs.size()> rows;
    double worst = 0;
    const auto compare = [&](auto values_of) {
        worst = std::max(worst, mismatch(values_of(swept), values_of(cpu)));
        for (const std::size_t other : {marched, cramped}) EXPECT_EQ(mismatch(values_of(other), values_of(swept)), 0);
    };
    for (std::size_t turn = 0; turn <= edits.size(); ++turn) {
        for (std::size_t i = 0; i < runs.size(); ++i) {
            if (turn > 0) runs[i].edit({edits[turn - 1]});
            runs[i].advance(steps, [&](auto, auto row) { rows[i].insert(rows[i].end(), row.begin(), row.end()); });
        }
        for (const Observable observable : observables_of(scene))
            compare([&](std::size_t i) { return runs[i].read(observable); });
    }
    if (scene.physics().traits().name == "tsunami") expect_same_arrivals(runs[cpu], runs[swept]);
    // Ahead of the wave a trace holds only rounding, so it is judged by no less than a millionth of the field.
    for (std::vector<float>& row : rows) row.push_back(1e-6F * runs[cpu].solver().largest(wavefield));
    compare([&](std::size_t i) { return rows[i]; });
    return worst;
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

// First all alike, then mixed.
std::vector<Settings> mixes_of_edges() {
    const auto& kinds = key::edges::top.choices;
    std::vector<Settings> mixes;
    for (std::size_t i = 0; i < 6; ++i) {
        const std::size_t turn = i / 3;
        mixes.push_back({with("edges.top", kinds[i % 3]), with("edges.right", kinds[(i + turn) % 3]),
                         with("edges.bottom", kinds[(i + 2 * turn) % 3]),
                         with("edges.left", kinds[(i + 2 * turn) % 3])});
    }
    return mixes;
}

TEST_F(BackendAgreement, with_every_kind_of_edge_on_grids_of_awkward_sizes) {
    for (const std::string_view physics : both_physics) {
        double worst = 0;
        for (const Point size : {Point{9, 11}, {111, 33}, {112, 32}, {224, 64}, {347, 131}, {21, 301}, {1201, 707}}) {
            for (const Settings& edges : mixes_of_edges()) {
                const double error = disagreement(crossed_scene(physics, size, edges), {}, 301);
                EXPECT_LT(error, tolerance)
                    << fmt::format("{} {} x {} {}", physics, size.x, size.z, fmt::join(edges, " "));
                worst = std::max(worst, error);
            }
        }
        expect_below(fmt::format("{} mismatch", physics), worst, tolerance);
    }
}

TEST_F(BackendAgreement, in_anisotropic_rock_with_every_kind_of_edge) {
    for (const char* delta : {"medium.delta=0.05", "medium.delta=0.35"}) {
        double worst = 0;
        for (const Point size : {Point{21, 301}, {347, 131}}) {
            for (const Settings& edges : mixes_of_edges()) {
                const Scene scene = crossed_scene("acoustic", size, edges + Settings{"medium.epsilon=0.25", delta});
                worst = std::max(worst, disagreement(scene, {}, 200));
            }
        }
        expect_below(fmt::format("mismatch with {}", delta), worst, tolerance);
    }
}

// The tilt comes, moves and goes, and the step is halved under it.
TEST_F(BackendAgreement, in_tilted_rock_with_every_kind_of_edge) {
    for (const auto& [physics, own] : {std::pair{"acoustic", "medium.delta=0.05"},
                                       {"acoustic", "medium.delta=0.35"},
                                       {"elastic", "grid.order=4"},
                                       {"elastic", "grid.order=2"}}) {
        double worst = 0;
        for (const Point size : {Point{21, 301}, {347, 131}}) {
            for (const Settings& edges : mixes_of_edges()) {
                const Scene scene = crossed_scene(physics, size, edges + Settings{"medium.epsilon=0.25", own});
                const Edits edits{setting(scene, "medium.tilt", 35.0), setting(scene, "shape.0.tilt", -60.0),
                                  setting(scene, "shape.0.vp", 2600.0), setting(scene, "medium.tilt", 0.0),
                                  setting(scene, "shape.0.tilt", 0.0)};
                worst = std::max(worst, disagreement(scene, edits, 50));
            }
        }
        expect_below(fmt::format("{} mismatch with {}", physics, own), worst, tolerance);
    }
}

// The schedules also step the ghosts behind a mirror, which must not grow.
TEST_F(BackendAgreement, through_a_long_run_between_mirrors_at_the_longest_step) {
    for (const Settings& rock :
         {Settings{"time_step=2.7 ms"}, {"time_step=2.4 ms", "medium.epsilon=0.2", "medium.delta=0.1"}}) {
        const Scene scene = scene_of(in_physics("acoustic", R"(
            grid = { size = [400, 300], spacing = 5 }
            edges = { top = "free", bottom = "rigid", left = "rigid", right = "free" }
            source = { at = [90, 30], frequency = 30 }
            receiver.at = [300, 200])"),
                                     rock);
        expect_below("mismatch", disagreement(scene, {}, 1500), tolerance);
    }
}

TEST_F(BackendAgreement, through_maps_live_edits_and_halved_steps) {
    for (const std::string_view physics : both_physics) {
        const Scene scene = crossed_scene(physics, {347, 131}, {"view.show=intensity", "edges.top=free"});
        Edits edits{setting(physics, "shape.0.angle", 70.0), setting(physics, "shape.0." + speed_key(physics), 4000.0),
                    setting(physics, "view.show", "peak"), setting(physics, "medium.damping", 5.0),
                    setting(physics, "source.point.at", Point{100, 30})};
        const Edits own = physics == "ripple" ? Edits{setting(physics, "shape.0.wall", true),
                                                      setting(physics, "source.point.velocity", Point{700, 300}),
                                                      adding(scene, "source", "kind = 'rain', rate = 300")}
                                              : Edits{setting(physics, "medium.epsilon", 0.3),
                                                      setting(physics, "shape.0.density", 2500.0),
                                                      setting(physics, "medium.delta", 0.4)};
        edits.insert(edits.end(), own.begin(), own.end());
        edits.emplace_back(removal(physics, "shape.0"));
        expect_below(fmt::format("{} mismatch", physics), disagreement(scene, edits, 67), tolerance);
    }
}

// Water, voids and anisotropy run into the edges, so every kind of sponge is at work.
Scene crossed_solid(Point size, const Settings& settings) {
    return scene_of(in_elastic(R"(
        grid.spacing = 1
        view = { show = "peak", dots = true }
        shape = [{ name = "lens", kind = "ellipse", size = [150, 30], angle = 25, vp = 3400, density = 4000 },
                 { kind = "layer", top = 20, bottom = 32, dip = 3, material = "water" },
                 { kind = "layer", top = 60, bottom = 70, vp = 3000, vs = 1700, delta = 0.2 },
                 { name = "slot", size = [2, 400], angle = 40, material = "air" }]
        source = [{ from = [0, 0], to = [0, 0], direction = [1, 2], frequency = 60, amplitude = 1e6 },
                  { name = "shot", kind = "explosion", at = [5, 5], wavelet = "sine", frequency = 50, amplitude = 1e10 }]
        receiver = { from = [0, 0], to = [0, 0], count = 300 })"),
                    Settings{with("grid.size", size), with("source.0.to", size),
                             with("receiver.0.from", Point{0, size.z}), with("receiver.0.to", Point{size.x, 0})} +
                        settings);
}

TEST_F(BackendAgreement, in_solids_with_every_kind_of_edge_with_and_without_losses) {
    const Settings lossy{"medium.viscosity=2e5", "shape.lens.shear_viscosity=1e5", "shape.lens.damping=20"};
    for (const Settings& losses : {Settings{}, lossy}) {
        double worst = 0;
        for (const Point size : {Point{9, 11}, {112, 32}, {347, 131}, {21, 301}, {701, 403}}) {
            for (const Settings& edges : mixes_of_edges()) {
                const double error = disagreement(crossed_solid(size, edges + losses), {}, 301);
                EXPECT_LT(error, tolerance)
                    << fmt::format("{} x {} {}", size.x, size.z, fmt::join(edges + losses, " "));
                worst = std::max(worst, error);
            }
        }
        expect_below(losses.empty() ? "lossless mismatch" : "lossy mismatch", worst, tolerance);
    }
}

TEST_F(BackendAgreement, at_second_order_in_every_shape_of_tile) {
    for (const Settings& form :
         {Settings{"grid.order=2", "shape.0.damping=0"}, {"grid.order=2", "shape.0.damping=20"}}) {
        double worst = 0;
        for (const Point size : {Point{9, 11}, {347, 131}}) {
            for (const Settings& edges : mixes_of_edges()) {
                worst = std::max({worst, disagreement(crossed_scene("ripple", size, edges + form), {}, 301),
                                  disagreement(crossed_solid(size, edges + form), {}, 301)});
            }
        }
        expect_below(fmt::format("mismatch with {}", form.back()), worst, tolerance);
    }
}

TEST_F(BackendAgreement, in_solids_that_are_edited_from_lossless_to_lossy_and_back) {
    const Edits edits{setting("elastic", "medium.viscosity", 2e5),
                      setting("elastic", "medium.viscosity", 0.0),
                      setting("elastic", "shape.lens.damping", 20.0),
                      setting("elastic", "shape.lens.shear_viscosity", 1e5),
                      setting("elastic", "shape.slot.angle", 70.0),
                      setting("elastic", "shape.lens.vp", 7000.0),
                      setting("elastic", "view.show", "intensity"),
                      removal("elastic", "shape.lens"),
                      setting("elastic", "medium.vs", 0.0)};
    expect_below("mismatch", disagreement(crossed_solid({347, 131}, {"edges.top=free"}), edits, 67), tolerance);
}

TEST_F(BackendAgreement, with_probes_whose_elements_are_delayed) {
    const Scene scene = scene_of(in_elastic(R"(
        grid = { size = ["40 mm", "13 mm"], spacing = "0.1 mm" }
        edges = { top = "free", bottom = "free" }
        medium.material = "steel"
        view = { show = "peak", dots = true }
        shape = { at = ["34 mm", "3 mm"], size = ["12 mm", "6 mm"], material = "water" }
        flaw = [{ at = ["20 mm", "8 mm"], diameter = "2 mm" }, { kind = "grain" }]
        source = [{ kind = "angle", at = ["6 mm", 0], width = "6 mm", frequency = "2 MHz" },
                  { kind = "array", at = ["19 mm", 0], angle = -20, focus = "9 mm", frequency = "3 MHz" },
                  { kind = "immersion", at = ["34 mm", "3 mm"], width = "4 mm", angle = 10, frequency = "1 MHz" }])"));
    expect_below("mismatch", disagreement(scene, {setting(scene, "source.1.angle", 25.0)}, 401), tolerance);
}

// The real Pacific, with a fault across 180°.
Scene crossed_sea(const Settings& settings) {
    return scene_of(in_tsunami(R"(
        shape = { name = "ridge", kind = "ellipse", at = [179, 33], size = [12, 2], angle = 25, elevation = -900 }
        source = [{ at = [179.9, 30], magnitude = 9, strike = 60 },
                  { kind = "hump", from = [176, 26], to = [184, 34], radius = "200 km" }]
        receiver = { from = [176, 34], to = [184, 26], count = 100 })"),
                    settings);
}

TEST_F(BackendAgreement, at_sea_with_every_kind_of_edge_with_and_without_coriolis_and_damping) {
    for (const char* medium : {"medium={}", "medium={ coriolis = true, damping = 1e-5 }"}) {
        double worst = 0;
        for (const char* grid : {"grid={ region = [175, 185, 25, 35], spacing = 1 }",
                                 "grid={ region = [166, 193.75, 26, 34], spacing = 0.25 }",
                                 "grid={ region = [130, 240, -10, 62], spacing = 0.2 }",
                                 "grid={ region = [-180, 180, -20, 60], spacing = 0.5 }",
                                 "grid={ region = [170, 530, -60, 60], spacing = 2, spacing_north = 1 }"}) {
            for (const char* edges :
                 {"edges={}", "edges={ top = 'open', bottom = 'open', left = 'open', right = 'open' }",
                  "edges={ top = 'rigid', bottom = 'rigid', left = 'rigid', right = 'rigid' }",
                  "edges={ bottom = 'open', left = 'rigid', right = 'open' }"}) {
                const double error = disagreement(crossed_sea({medium, grid, edges}), {}, 301);
                EXPECT_LT(error, tolerance) << fmt::format("{} {} {}", medium, grid, edges);
                worst = std::max(worst, error);
            }
        }
        expect_below(fmt::format("mismatch with {}", medium), worst, tolerance);
    }
}

TEST_F(BackendAgreement, at_sea_through_live_edits) {
    for (const char* region : {"grid.region=[130, 240, -10, 62]", "grid.region=[-180, 180, -20, 60]"}) {
        const Scene scene = crossed_sea({region, "grid.spacing=0.5"});
        const Edits edits{setting(scene, "medium.coriolis", true),
                          setting(scene, "shape.ridge.elevation", 10.0),
                          setting(scene, "medium.coriolis", false),
                          setting(scene, "medium.damping", 1e-5),
                          setting(scene, "shape.ridge.at", Point{179, 55}),
                          setting(scene, "shape.ridge.elevation", -12000.0),
                          setting(scene, "medium.damping", 0.0),
                          removal(scene, "shape.ridge")};
        expect_below(fmt::format("mismatch with {}", region), disagreement(scene, edits, 37), tolerance);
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
}  // namespace wt::test::backend_agreement_test
