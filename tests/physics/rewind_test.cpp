// Rewinding and saved performances repeat a run bit for bit, in every physics.
#include "engine/scene/toml.hpp"
#include "engine/session/player.hpp"
#include "tests/support/lab.hpp"
#include "tests/support/random.hpp"

namespace wt::test::rewind_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(Rewind);

constexpr std::array<std::pair<std::string_view, int>, 6> cases_by_physics{
    {{"ripple", 14}, {"acoustic", 12}, {"elastic", 10}, {"tsunami", 10}, {"quake", 6}, {"coast", 10}}};

// Its sources go on for ever, or an edit of one would start a new run.
constexpr std::string_view rock = R"(
    physics = "quake"
    grid = { size = [900, 900, 600], spacing = 100 }
    shape = { kind = "basin", size = [600, 700, 250], vp = 4000, vs = 2000 }
    source = { wavelet = "sine", frequency = 3, dip = 50 }
    receiver = {}
    event = { time = 0.1, over = 0.5, set.medium.density = 2000 })";

constexpr std::string_view sea = R"(
    physics = "tsunami"
    grid = { region = [0, 8, 0, 6], spacing = 0.1 }
    medium.elevation = -4000
    source = { kind = "hump", at = [2, 3], radius = "40 km" }
    receiver.at = [5, 2]
    event = { time = 300, over = 1500, set.medium.damping = 1e-4 })";

constexpr std::string_view shore = R"(
    physics = "coast"
    grid = { size = [120, 80], spacing = 2 }
    medium = { elevation = -3, slope = 0.05, bumps = 0.3 }
    shape = { at = [100, 40], size = [20, 30], height = 2, houses = 8 }
    source = { kind = "swell", amplitude = 0.8 }
    receiver = { at = [92, 30], flow = true }
    event = { time = 5, over = 20, set.medium.tide = 0.5 })";

Scene any_scene(std::string_view physics) {
    if (physics == "coast") return scene_of(shore);
    return physics == "quake" ? scene_of(rock) : physics == "tsunami" ? scene_of(sea) : random_scene(physics, true);
}

struct Moment {
    std::vector<float> field, map;
    bool operator==(const Moment&) const = default;
};

Moment moment_of(const Simulation& simulation) {
    return {simulation.read(wavefield), simulation.read({Observable::Kind::map})};
}

void go_to(Player& player, std::int64_t step) {
    for (player.seek(step); player.is_seeking();) player.play(0, 1);
}

// Somebody at the controls: edits, drags in a pause, undoes and redoes, and with `rewinds` also goes back and branches.
// Returns the field as it was left at the steps that still stand.
std::map<std::int64_t, Moment> perform(Player& player, bool rewinds) {
    std::map<std::int64_t, Moment> seen;
    const Simulation& simulation = player.simulation();
    for (int turn = 0; turn < 16; ++turn) {
        const std::uint64_t run = simulation.run();
        const Actions before = player.timeline().actions();
        const int action = pick(12);
        if (action == 8 || action == 9) player.undo();
        if (action == 10) player.redo();
        if (action == 11 && rewinds) go_to(player, pick(static_cast<int>(simulation.step()) + 1));
        for (int edits = action < 8 ? 1 + pick(3) : 0; edits > 0; --edits)
            refusal([&] { player.edit({random_edit(simulation.now(), player.scales())}); });
        player.end_gesture();
        go_to(player, player.aim());

        const auto [old, fresh] = std::ranges::mismatch(before, player.timeline().actions());
        if (run != simulation.run()) seen.clear();
        if (old != before.end()) seen.erase(seen.lower_bound((*old)->step), seen.end());
        if (fresh != player.timeline().actions().end()) seen.erase(seen.lower_bound((*fresh)->step), seen.end());
        seen.insert({simulation.step(), moment_of(simulation)});
        player.advance(pick(4) == 0 ? 0 : pick(simulation.grid().is_3d() ? 25 : 130));
    }
    go_to(player, player.timeline().end() + 10);
    seen[simulation.step()] = moment_of(simulation);
    return seen;
}

// From none at all to more than the run can use.
HistoryBudget any_budget() { return {std::array<std::size_t, 3>{0, 1'500'000, 1'000'000'000}[pick(3)], 4'000'000}; }

TEST_P(Rewind, to_any_step_and_on_again_gives_the_bits_of_never_having_rewound) {
    for (const auto& [physics, cases] : cases_by_physics) {
        int edits = 0;
        for_all(cases, [&, name = physics] {
            Player player(any_scene(name), GetParam(), any_budget());
            const std::map<std::int64_t, Moment> seen = perform(player, pick(2) == 0);
            const std::string scene = scene_to_toml(player.timeline().latest());
            const std::int64_t end = player.timeline().end();
            edits += static_cast<int>(player.timeline().actions().size());
            for (int jump = 0; jump < 4; ++jump) {
                const auto wanted = std::next(seen.begin(), pick(static_cast<int>(seen.size())));
                go_to(player, pick(static_cast<int>(wanted->first) + 1));
                while (player.simulation().step() < wanted->first)
                    player.advance(std::min<std::int64_t>(1 + pick(90), wanted->first - player.simulation().step()));
                require(moment_of(player.simulation()) == wanted->second,
                        fmt::format("step {} differs in\n{}", wanted->first, scene_to_toml(player.performance())));
            }
            go_to(player, end);
            require(moment_of(player.simulation()) == seen.at(end), scene_to_toml(player.performance()));
            require(scene_to_toml(player.timeline().latest()) == scene, "the edits were not all kept:\n" + scene);
            require(player.timeline().checkpoints().bytes() <= player.budget().checkpoints, "over the budget");
        });
        EXPECT_GT(edits, 2 * cases) << physics;
    }
}

TEST_P(Rewind, saved_performance_gives_the_bits_of_the_live_run) {
    for (const auto& [physics, cases] : cases_by_physics) {
        for_all(cases, [&, name = physics] {
            Player player(any_scene(name), GetParam(), any_budget());
            const std::map<std::int64_t, Moment> seen = perform(player, pick(2) == 0);
            go_to(player, pick(static_cast<int>(player.timeline().end()) + 1));  // which must not shorten it
            const std::string text = scene_to_toml(player.performance());
            Simulation again = start(text);
            for (const auto& [step, moment] : seen) {
                again.advance(step - again.step());
                require(again.read(wavefield) == moment.field, fmt::format("step {} differs in\n{}", step, text));
            }
            require(again.now().duration() >= again.time() * (1 - 1e-9), "it ends too soon:\n" + text);
        });
    }
}

}  // namespace
}  // namespace wt::test::rewind_test
