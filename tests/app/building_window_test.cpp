// Experiments built from a blank scene with the pointer and keys alone, on a small laptop's screen.
#include <gtest/gtest.h>

#include "engine/model/complete.hpp"
#include "engine/model/library.hpp"
#include "engine/model/shapes.hpp"
#include "engine/physics/ripple/theories.hpp"
#include "engine/scene/edit.hpp"
#include "engine/scene/toml.hpp"
#include "engine/session/player.hpp"
#include "engine/studies/theory/observe.hpp"
#include "engine/studies/theory/theory.hpp"
#include "tests/app/desktop.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::building_window_test {
namespace {

// A click, a drag and a key are one action each. A typed value is two: the click on its box, and the typing.
class Builder {
public:
    Builder(const std::string& title, std::string blank)
        : desktop("physics = 'ripple'", {"--size", "1366x768"}), blank_(std::move(blank)) {
        press("ctrl+n");
        click(title, "text");
        EXPECT_TRUE(desktop.comes_to_be_titled(blank_));
    }

    Pixel at(double across, double down) const { return within(desktop.area("picture"), across, down); }
    void press(const std::string& key) { ++actions_, desktop.press(key); }
    void click(std::string_view name, std::string_view kind) { ++actions_, desktop.click(name, kind); }
    void click(Pixel pixel) { ++actions_, desktop.click(pixel); }
    void draw_line(Pixel from, Pixel to) { ++actions_, desktop.drag_with("shift", from, to); }
    void add(std::string_view part) { click("Add", "button"), click(part, "item"); }
    // Into the first box of that name, which is that of the selection.
    void set(std::string_view name, const std::string& value) {
        desktop.widget(name, "entry");
        const std::vector<Widget> widgets = desktop.report().widgets;
        click(centre_of(std::ranges::find_if(widgets, [&](const Widget& own) {
                            return own.name == name && own.kind == "entry";
                        })->rect));
        desktop.type(value);
        press("Return");
    }

    // Saves it, undoes it to blank, and opens what was saved in a new window.
    Scene finish() {
        EXPECT_LE(actions_, 15);
        EXPECT_FALSE(desktop.shows_error());
        testing::Test::RecordProperty("actions", actions_);
        Scene built = saved_as("built.toml");
        for (int i = 0; i < actions_ && desktop.widget("Undo").value != "disabled"; ++i) desktop.press("ctrl+z");
        const Scene undone = saved_as("undone.toml");
        EXPECT_EQ(scene_to_toml(edited(undone, {setting(undone, "view.drawer", std::nullopt)})),
                  scene_to_toml(built_in_scene(blank_)));
        desktop.reopen({desktop.file().replace_filename("built.toml"), "--size", "1366x768"});
        EXPECT_EQ(saved_as("reopened.toml"), built);
        return built;
    }

    Desktop desktop;

private:
    Scene saved_as(const std::string& name) const {
        const std::filesystem::path path = desktop.file().replace_filename(name);
        desktop.press("ctrl+shift+s");
        desktop.enter_path(path);
        EXPECT_TRUE(eventually([&] { return std::filesystem::exists(path); }));
        return open_scene(path);
    }

    std::string blank_;
    int actions_ = 0;
};

std::unique_ptr<Player> played(const Scene& scene, double time) {
    auto player = std::make_unique<Player>(scene, Backend::cpu);
    player->advance(step_at(time, player->simulation().time_step()));
    return player;
}

Scene with_intensity(const Scene& scene) {
    return edited(scene, {setting(scene, "view.show", std::string("intensity"))});
}

TEST(Building, a_plane_wave_on_a_parabola) {
    Builder builder("Water", "new-water");
    builder.click("Plane wave", "button");
    builder.add("Parabolic mirror");
    builder.set("Focal length", "90");
    const Scene scene = builder.finish();

    const auto player = played(with_intensity(scene), 5);
    const Finding focus = theory::focus.predict(player->simulation()).findings.at(0);
    EXPECT_EQ(focus.predicted, 0.09);
    const double wavelength = 0.2 / scene.sources()[0][key::source::frequency];
    expect_close("focus, in wavelengths", focus.measure(player->traces()).value_or(0) / wavelength, 0.09 / wavelength,
                 0.25);
}

TEST(Building, a_prism_at_the_critical_angle) {
    Builder builder("Light", "new-light");
    builder.draw_line(builder.at(0.1, 0.4), builder.at(0.1, 0.65));
    builder.add("Prism");
    builder.set("Index", "1.414");
    const Scene scene = builder.finish();

    const Points corners = outlines_of(scene.shapes()[0], grid_of(scene)).front();
    const Record& beam = scene.sources()[0];
    const double incidence = std::acos(
        std::abs((corners[2] - corners[1]).unit().dot((beam[key::place::to] - beam[key::place::from]).unit())));
    expect_close("incidence", degrees(incidence), degrees(std::asin(1 / number_at(scene, "shape.0.index"))), 0.05);
    const auto reflected = [&](double index) {
        const auto player =
            played(complete(edited(with_intensity(scene), {setting(scene, "shape.0.index", index)})), 70e-15);
        const Points above = traced(50, [](double share) { return Point{(4 + 3 * share) * 1e-6, 1e-6}; });
        const std::vector<float> means = FieldPatch(player->simulation(), {Observable::Kind::map}, above).along(above);
        return mean_of({means.begin(), means.end()});
    };
    expect_below("reflected at an index of 1.2, over that at the critical one", reflected(1.2) / reflected(1.414), 0.3);
}

TEST(Building, a_double_slit_in_light_of_500_nm) {
    Builder builder("Light", "new-light");
    builder.click("Plane wave", "button");
    builder.set("Wavelength", "500");
    builder.add("Slits");
    builder.add("Screen");
    EXPECT_TRUE(builder.desktop.shows("screen"));
    const Scene scene = builder.finish();

    EXPECT_EQ(scene.sources()[0][key::source::wavelength], 500e-9);
    const auto player = played(scene, 80e-15);
    const std::vector<Finding> findings = theory::interference.predict(player->simulation()).findings;
    const auto fringe = std::ranges::find(findings, "m = 1 on the screen", &Finding::quantity);
    ASSERT_NE(fringe, findings.end());
    expect_close("first fringe, over theory", fringe->measure(player->traces()).value_or(0) / fringe->predicted, 1,
                 0.03);
}

TEST(Building, two_speakers_beating) {
    Builder builder("Sound", "new-sound");
    builder.click(builder.at(0.7, 0.3));
    builder.click(builder.at(0.7, 0.7));
    builder.set("Frequency", "450");
    builder.click("Listen", "button");
    EXPECT_TRUE(eventually([&] { return builder.desktop.widget("heard").value.ends_with(" dB"); }));
    const Scene scene = builder.finish();

    Simulation simulation(scene, Backend::cpu);
    Recording recording;
    record(simulation, 0.2, recording);
    const Trace& heard = recording.begin()->second;

    double least = INFINITY, most = 0;
    for (int i = 0; i < 100; ++i) {
        const double height = heard.around(0.05 + 0.001 * i, 0.0012).largest();
        least = std::min(least, height), most = std::max(most, height);
    }
    expect_below("the quiet of a beat, over its peak", least / most, 0.1);
}

TEST(Building, three_dipping_layers_cut_by_a_fault) {
    Builder builder("Seismics", "new-seismic");
    builder.add("Layer");
    builder.set("Dip", "5");
    builder.add("Layer");
    builder.add("Layer");
    builder.add("Fault");
    const Scene scene = builder.finish();

    const Model model(scene);
    const auto depths_at = [&](double x) {
        std::vector<double> depths;
        for (int z = 1; z < 2000; ++z) {
            if (model.horizontal_speed({x, 1.0 * z}) > model.horizontal_speed({x, z - 1.0})) depths.push_back(z);
        }
        return depths;
    };
    const std::vector<double> left = depths_at(500), right = depths_at(3500);
    ASSERT_EQ(left.size(), 3);
    ASSERT_EQ(right.size(), 3);
    // The hanging wall has dropped 200 m, and moved 115 m down the dip of the layers.
    for (std::size_t i = 0; i < 3; ++i)
        EXPECT_NEAR(right[i] - left[i], 200 + (3000 - 115.5) * std::tan(radians(5)), 1.5);
}

}  // namespace
}  // namespace wt::test::building_window_test
