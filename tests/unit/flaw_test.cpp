// What each kind of flaw paints.
#include <set>

#include "engine/physics/elastic/flaws.hpp"
#include "kernels/equations/elastic.hpp"
#include "tests/support/echoes.hpp"

namespace wt::test::flaw_test {
namespace {

constexpr int columns = 200, rows = 160;

// With cells of 1 m, so that lengths are counts of cells. The flaw is on line 7.
std::string plate_with(std::string_view flaw) {
    return fmt::format(R"(physics = "elastic"
        duration = 0.07
        grid = {{ size = [200, 160], spacing = 1 }}
        edges = {{ top = "free", bottom = "free" }}
        medium.material = "steel"
        source.kind = "contact"
        flaw = {{ name = "f", {} }})",
                       flaw);
}

struct Painted {
    std::vector<float> vp, vs, density;

    explicit Painted(std::string_view flaw) {
        const Simulation simulation(scene_of(plate_with(flaw)), Backend::cpu);
        vp = simulation.read({Observable::Kind::property, Elastic::vp});
        vs = simulation.read({Observable::Kind::property, Elastic::vs});
        density = simulation.read({Observable::Kind::property, Elastic::density});
    }

    float density_at(int x, int z) const { return density[z * columns + x]; }
    bool is_empty(int x, int z) const { return density_at(x, z) < Elastic::lightest; }
    double changed() const { return static_cast<double>(std::ssize(density) - std::ranges::count(density, 7800)); }
};

TEST(Flaw, hole_is_a_disc_of_air_or_of_its_material) {
    const Painted hole("at = [60, 50], diameter = 40");
    EXPECT_NEAR(hole.changed(), pi * 20 * 20, 15);
    EXPECT_TRUE(hole.is_empty(60, 50) && hole.is_empty(79, 50) && hole.is_empty(60, 30));
    EXPECT_FALSE(hole.is_empty(80, 50) || hole.is_empty(60, 29) || hole.is_empty(76, 66));
    EXPECT_EQ(Painted("diameter = 40, material = 'water'").density_at(100, 80), 1000);
}

TEST(Flaw, hole_smaller_than_a_cell_does_not_vanish) {
    for (const char* at : {"[60, 50]", "[60.5, 50.5]", "[60.5, 50]", "[60.1, 50.1]"})
        EXPECT_GE(Painted(fmt::format("at = {}, diameter = 0.2", at)).changed(), 1) << at;
}

TEST(Flaw, crack_is_thin_and_unbroken_at_any_angle) {
    for (int angle = 0; angle < 180; angle += 15) {
        const Point half = Point{40, 0}.turned(radians(angle)), from = Point{100, 80} - half,
                    to = Point{100, 80} + half;
        const Painted crack(fmt::format("kind = 'crack', from = [{}, {}], to = [{}, {}]", from.x, from.z, to.x, to.z));
        EXPECT_LE(crack.changed(), 2 * 80) << angle;
        // Every row of cells across it holds an empty one.
        const bool is_steep = std::abs(half.z) > std::abs(half.x);
        const int reach = static_cast<int>(std::max(std::abs(half.x), std::abs(half.z))) - 1;
        for (int along = -reach; along < reach; ++along) {
            bool is_cut = false;
            for (int across = -41; across < 41; ++across)
                is_cut |=
                    is_steep ? crack.is_empty(100 + across, 80 + along) : crack.is_empty(100 + along, 80 + across);
            ASSERT_TRUE(is_cut) << angle << "° at " << along;
        }
    }
}

TEST(Flaw, notch_is_open_at_its_mouth_and_ends_at_its_root) {
    const Painted upright("kind = 'notch', from = [100, 160], to = [100, 130]");
    EXPECT_EQ(upright.changed(), 30 * 6);
    EXPECT_TRUE(upright.is_empty(97, 130) && upright.is_empty(102, 159));
    const Painted slanted("kind = 'notch', from = [100, 160], to = [130, 130], width = 10");
    for (int x = 94; x < 107; ++x) EXPECT_TRUE(slanted.is_empty(x, rows - 1)) << x;
}

TEST(Flaw, inclusion_is_a_turned_ellipse_of_tungsten) {
    const Painted inclusion("kind = 'inclusion', size = [80, 20], angle = 45");
    EXPECT_NEAR(inclusion.changed(), pi * 40 * 10, 15);
    EXPECT_EQ(inclusion.density_at(124, 104), 19100);
    EXPECT_EQ(inclusion.density_at(124, 56), 7800);
}

TEST(Flaw, porosity_is_near_its_stated_share) {
    for (const double share : {0.03, 0.1, 0.25}) {
        const Painted pores(fmt::format("kind = 'porosity', size = [190, 150], pore_size = 3, porosity = {}", share));
        // Overlaps take something away, but less than if the pores fell wholly at random.
        const double least = 1 - std::exp(-share);
        expect_close(fmt::format("share for {}", share), pores.changed() / (pi * 95 * 75), (share + least) / 2,
                     (share - least) / 2 + 0.05 * share);
        for (int x = 0; x < 20; ++x) EXPECT_FALSE(pores.is_empty(x, 10));
    }
}

TEST(Flaw, grain_scales_both_speeds_alike_within_its_contrast) {
    const Painted grain("kind = 'grain', grain_size = 6, contrast = 0.1");
    EXPECT_EQ(grain.changed(), 0);
    const auto [low, high] = std::ranges::minmax(grain.vp);
    EXPECT_NEAR(low / steel_p, 0.901, 0.001);
    EXPECT_NEAR(high / steel_p, 1.099, 0.001);
    EXPECT_NEAR(mean_of({grain.vp.begin(), grain.vp.end()}) / steel_p, 1, 0.01);
    for (std::size_t i = 0; i < grain.vp.size(); ++i) ASSERT_NEAR(grain.vs[i] / grain.vp[i], steel_s / steel_p, 1e-6);
    // A cell between grains is a mean of them, and is seldom like the next ones.
    std::set<float> grains;
    for (std::size_t i = 0; i + columns + 1 < grain.vp.size(); ++i) {
        const float own = grain.vp[i];
        if (own == grain.vp[i + 1] && own == grain.vp[i + columns] && own == grain.vp[i + columns + 1])
            grains.insert(own);
    }
    EXPECT_NEAR(static_cast<double>(grains.size()) / (columns * rows / 36.0), 1, 0.1);
}

TEST(Flaw, seed_chooses_the_pattern) {
    for (const char* kind : {"kind = 'grain'", "kind = 'porosity', size = [100, 100]"}) {
        const auto pattern = [&](int seed) { return Painted(fmt::format("{}, seed = {}", kind, seed)).vp; };
        EXPECT_TRUE(pattern(7) == pattern(7)) << kind;
        EXPECT_FALSE(pattern(7) == pattern(8)) << kind;
    }
}

TEST(Flaw, hiding_one_changes_no_trace) {
    for (const char* flaw : {"diameter = 30", "kind = 'notch', from = [100, 0], to = [100, 30]", "kind = 'grain'"}) {
        const Scene shown = scene_of(plate_with(flaw)), hidden = scene_of(plate_with(flaw), {"flaw.f.hidden=true"});
        EXPECT_TRUE(has_hidden_flaw(hidden) && !has_hidden_flaw(shown));
        Simulation plain(shown, Backend::cpu), revealed(hidden, Backend::cpu);
        Recording traces;
        record(revealed, 0.02, traces);
        revealed.edit({setting(revealed, "flaw.f.hidden", false)});
        record(revealed, 0.07, traces);
        EXPECT_TRUE(traces == record(plain)) << flaw;
    }
}

TEST(Flaw, hidden_one_is_left_out_of_what_is_drawn) {
    const Model model(scene_of(plate_with("diameter = 30, hidden = true")));
    EXPECT_TRUE(model.is_masked(model.material(100, 80)));
    EXPECT_FALSE(model.is_masked(model.material(100, 80, Role::flaw)));
}

TEST(Flaw, bad_one_is_refused_with_its_place) {
    for (const auto& [flaw, cause] : {std::pair{"kind = 'hole'", "needs \"diameter\""},
                                      {"kind = 'crack'", "needs \"from\""},
                                      {"kind = 'notch', from = [5, 0]", "needs \"to\""},
                                      {"kind = 'inclusion'", "needs \"size\""},
                                      {"kind = 'crack', from = [5, 5], to = [5, 5]", "no length"},
                                      {"diameter = 5, at = [300, 5]", "off the grid"},
                                      {"kind = 'grain', diameter = 5", "no meaning"}})
        EXPECT_TRUE(mentions(refusal_of(plate_with(flaw)), {"test.toml:7:", cause}));
}

}  // namespace
}  // namespace wt::test::flaw_test
