// The threaded CPU schedule against the plainest one that can be written.
#include <omp.h>

#include "kernels/cpu/denormals.hpp"
#include "kernels/cpu/device.hpp"
#include "kernels/equations/acoustic.hpp"
#include "kernels/equations/elastic.hpp"
#include "kernels/equations/ripple.hpp"
#include "kernels/equations/tsunami.hpp"
#include "kernels/grid_solver.hpp"
#include "kernels/processors.hpp"
#include "tests/support/elastic.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::cpu_schedule_test {
namespace {

// One phase at a time, over the whole grid.
template <class Eq>
class PlainSchedule {
public:
    using Device = cpu::Device;
    static constexpr int state_copies = 1;

    explicit PlainSchedule(const Lattice& /*lattice*/) {}
    void meet_medium(const Planes& /*planes*/, const Rect& /*cells*/) {}

    void run(const Planes& planes, State& /*spare*/, const Batch& batch) const {
        [[maybe_unused]] const cpu::FlushDenormals flush;
        for (int step = 0; step < batch.steps; ++step) {
            // Only a form with one pressure cannot be held to the full one, which would need its q driven too.
            with_form<Eq>(planes.leanness == 1 ? 0 : planes.leanness, [&]<class Form>() { take_step<Form>(planes); });
            each_tapped(planes, batch.pushes, step, [](float& cell, float gain) { cell += gain; });
            each_tapped(planes, batch.samples, step, [](float cell, float& sample) { sample = cell; });
        }
    }

private:
    template <class Form>
    static void take_step(const Planes& planes) {
        const Rect &nodes = planes.lattice.active, faces = nodes.grown(1);
        for_each_phase<Form>([&]<Phase phase>() {
            mirror_all<Device, Form>(planes);
            sweep(planes, uses_mirrors<Eq> && phase != Phase::half ? nodes : faces,
                  [](auto at) { step_cell<Form, phase>(at); });
        });
    }

    template <class Use>
    static void each_tapped(const Planes& planes, const TappedQuads& quads, int step, Use use) {
        constexpr int fields = tapped_count<Eq>;
        for (int z = 0; z < planes.lattice.rows; ++z) {
            for (int x = 0; x < planes.lattice.pitch; ++x) {
                for (int f = 0; quads.has(x, z) && f < fields; ++f)
                    use(MemorySite<0>{planes, x, z}[f],
                        quads.cells_of<fields>(step, quads.number_of(x, z), f)[x % quad_cells]);
            }
        }
    }

    template <class Update>
    static void sweep(const Planes& planes, const Rect& cells, Update update) {
        for (int z = cells.z0; z < cells.z1; ++z) {
            for (int x = cells.x0; x < cells.x1; ++x) {
                planes.lattice.core.contains(x, z) ? update(MemorySite<0>{planes, x, z})
                                                   : update(MemorySite<pml_x | pml_z>{planes, x, z});
            }
        }
    }
};

// Sets the threads and the instruction set of the solvers that are made while it lives.
class Processor {
public:
    Processor(int threads, const char* instruction_set) {
        omp_set_num_threads(threads);
        setenv("WAVETANK_ISA", instruction_set, 1);
    }
    Processor(const Processor&) = delete;
    Processor& operator=(const Processor&) = delete;
    ~Processor() {
        omp_set_num_threads(before_.threads);
        setenv("WAVETANK_ISA", before_.instruction_set.c_str(), 1);
    }

private:
    CpuInfo before_ = cpu_info();
};

// The field and then the traces, from noise, with a source and a receiver in every row.
std::vector<float> outcome_of(SolverMaker maker, const Model& model) {
    const Grid& grid = model.grid();
    const std::vector<float> values = noise(grid);
    Drive drive{.steps = 43, .columns = grid.nz()};
    for (int z = 0; z < grid.nz(); ++z)
        drive.taps.push_back({(grid.nx() > 1000 ? grid.nx() / 2 - 60 + z : 7 * z) % grid.nx(), z, 0, 0.1F, z});
    drive.signals.assign(values.begin(), values.begin() + drive.steps * drive.columns);

    const std::unique_ptr<Solver> solver = maker.make(grid.lattice);
    const auto cell = static_cast<float>(grid.cell_metres());
    solver->set_steps({0.9F * cell / solver->paint(model.painting()).limiting_speed, cell});
    solver->set_receivers(drive.taps, drive.columns);
    solver->write(0, values);
    std::vector<float> outcome(values.size() + drive.signals.size());
    solver->advance(drive, std::span(outcome).subspan(values.size()));
    solver->read(wavefield, {grid.cells()}, outcome);
    return outcome;
}

template <class Eq>
void expect_agreement(const std::string& scene, const char* grid = "grid={ size = [61, 283], spacing = 1 }",
                      std::initializer_list<const char*> mixes = {
                          "edges={}", "edges={ top = 'free', bottom = 'rigid', left = 'rigid', right = 'free' }",
                          "edges={ top = 'rigid', left = 'free' }"}) {
    for (const char* edges : mixes) {
        const Model model(scene_of(
            scene, Settings{grid, edges} + (Eq::components > 1 ? Settings{"edges.run_out=[5, 3]"} : Settings{})));
        const std::vector<float> plain = outcome_of(GridSolver<Eq, PlainSchedule<Eq>>::maker(), model);
        for (const char* instruction_set : {"baseline", "avx2", "avx512"}) {
            std::vector<float> on_one_thread;
            for (const int threads : {1, 2, 3, 7}) {
                SCOPED_TRACE(fmt::format("{}, {}, {} threads", edges, instruction_set, threads));
                const Processor processor(threads, instruction_set);
                const std::vector<float> tuned = outcome_of(cpu_solver<Eq>(), model);
                if (threads == 1) on_one_thread = tuned;
                EXPECT_EQ(mismatch(tuned, on_one_thread), 0);
                // Only the wider sets round differently, by fusing multiplication and addition.
                EXPECT_LE(mismatch(tuned, plain), cpu_info().instruction_set == "baseline" ? 0 : 1e-5);
            }
        }
    }
}

TEST(CpuSchedule, ripple_matches_the_plain_schedule_on_any_threads_and_instruction_set) {
    expect_agreement<Ripple>(in_physics("ripple", R"(
        shape = [{ kind = "ellipse", size = [90, 120], speed = 700, damping = 30 },
                 { size = [5, 200], angle = 10, wall = true }])"));
    expect_agreement<Ripple>(in_physics("ripple", "shape = { kind = 'ellipse', size = [90, 120], speed = 700 }"));
}

TEST(CpuSchedule, second_order_matches_the_plain_schedule) {
    const char* grid = "grid={ size = [61, 183], spacing = 1, order = 2 }";
    expect_agreement<Ripple2>(in_physics("ripple", "shape = { size = [5, 90], angle = 10, wall = true }"), grid);
    expect_agreement<Elastic2>(in_physics("elastic", "shape = { size = [5, 90], angle = 10, material = 'air' }"), grid);
}

TEST(CpuSchedule, a_grid_wide_enough_for_strips_matches_the_plain_schedule) {
    const char* mirrors = "edges={ top = 'free', bottom = 'rigid', left = 'rigid', right = 'free' }";
    expect_agreement<Ripple>(in_physics("ripple", ""), "grid={ size = [8200, 130], spacing = 1 }", {mirrors});
    expect_agreement<Acoustic>(in_physics("acoustic", ""), "grid={ size = [4100, 40], spacing = 1 }", {mirrors});
    expect_agreement<Acoustic>(in_physics("acoustic", "medium.epsilon = 0.2\nmedium.delta = 0.2\nmedium.tilt = 30"),
                               "grid={ size = [4100, 16], spacing = 1 }", {mirrors});
}

TEST(CpuSchedule, acoustic_matches_the_plain_schedule_on_any_threads_and_instruction_set) {
    expect_agreement<Acoustic>(in_physics("acoustic", R"(
        shape = { kind = "ellipse", size = [90, 120], vp = 1700, density = 2000, epsilon = 0.2, damping = 30 })"));
}

// The plain schedule always takes the lossy form, so the first scene also holds the lean one to it.
TEST(CpuSchedule, elastic_matches_the_plain_schedule_on_any_threads_and_instruction_set) {
    for (const char* losses : {"", ", viscosity = 2e5, shear_viscosity = 1e5, damping = 30"}) {
        SCOPED_TRACE(losses);
        expect_agreement<Elastic>(fmt::format(R"(
            physics = "elastic"
            shape = [{{ kind = "layer", top = 200, bottom = 240, dip = 15, material = "water" }},
                     {{ kind = "ellipse", size = [90, 80], vp = 3500, density = 2000, delta = 0.2{} }},
                     {{ size = [5, 200], angle = 10, material = "air" }}])",
                                              losses));
    }
}

TEST(CpuSchedule, tilted_rock_matches_the_plain_schedule) {
    const std::string rock = R"(shape = [{ kind = "layer", top = 30, fold = 20, epsilon = 0.2, tilt_follows = true },
                                         { size = [5, 90], angle = 10, density = 1.2 }])";
    const char *grid = "grid={ size = [45, 170], spacing = 1 }", *edges = "edges={ bottom = 'free', left = 'rigid' }";
    expect_agreement<Acoustic>(in_physics("acoustic", rock), grid, {edges});
    expect_agreement<Elastic>(in_physics("elastic", rock), grid, {edges});
}

TEST(CpuSchedule, tsunami_matches_the_plain_schedule_on_any_threads_and_instruction_set) {
    for (const char* medium : {"{}", "{ coriolis = true, damping = 1e-4 }"}) {
        for (const char* grid : {"grid={ region = [130, 145, -10, 60], spacing = 0.25 }",
                                 "grid={ region = [0, 360, -70, 70], spacing = 6, spacing_north = 0.5 }"}) {
            SCOPED_TRACE(fmt::format("{} {}", medium, grid));
            expect_agreement<Tsunami>(fmt::format("physics = 'tsunami'\nmedium = {}", medium), grid,
                                      {"edges={ top = 'open', bottom = 'open', left = 'open', right = 'open' }",
                                       "edges={ bottom = 'rigid', right = 'open' }"});
        }
    }
}

}  // namespace
}  // namespace wt::test::cpu_schedule_test
