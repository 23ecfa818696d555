// Waves through the whole Earth, picked as the window picks them.
#include "engine/model/library.hpp"
#include "engine/session/lesson.hpp"
#include "tests/support/planet.hpp"

namespace wt::test::planet_wave_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(PlanetWave);

constexpr HistoryBudget budget{.checkpoints = 0, .traces = 64'000'000};

void play_out(Player& player) {
    while (player.playing() && player.simulation().time() < player.simulation().now().duration()) player.play(0.1, 1e9);
}

std::optional<Pick> picked(const Player& player, std::string_view phase, double distance, double expected) {
    const Earthquake& earthquake = *earthquake_of(player.simulation());
    const Channel station = std::ranges::min(player.traces().channels(), {}, [&](const Channel& own) {
        return std::abs(*earthquake.distance_to(own.at) - distance);
    });
    return pick_phase(player.traces(), earthquake, phase_named(earthquake.phases, phase)->phase, station,
                      origin_time(player.simulation()), expected);
}

TEST_P(PlanetWave, survey) {
    for (const double depth : {0.0, 100e3, 600e3}) {
        const char* more = std::getenv("MORE");
        Player player(scene_of(with_planet(fmt::format("duration = 1650\nloop = false\n{}\nreceiver = {{ ring = [37, "
                                                       "207], count = 18 }}\n[[source]]\ndepth = {}\ndegrees = 27\n{}",
                                                       std::getenv("TOP") ? std::getenv("TOP") : "", depth,
                                                       more ? more : "kind = 'double-couple'\ndip = 25"))),
                      GetParam(), budget);
        play_out(player);
        std::map<std::string, std::string> lines;
        for (const PublishedTime& own : prem_times()) {
            if (own.depth != depth || own.distance == 0 ||
                !std::set<std::string>{"P", "S", "PcP", "ScS", "PKIKP"}.contains(own.phase))
                continue;
            const auto found = picked(player, own.phase, own.distance == 180 ? 180 : own.distance, own.time);
            lines[own.phase] +=
                fmt::format(" {}:{:+.2f}", own.distance, found ? 100 * (found->time / own.time - 1) : NAN);
        }
        for (const auto& [phase, line] : lines) fmt::print("{} {}{}\n", depth, phase, line);
    }
}

}  // namespace
}  // namespace wt::test::planet_wave_test
