// Keys on other layouts than the US one. A number is the X11 code of a key, and so a place on the keyboard.
#include <gmock/gmock.h>

#include "tests/app/desktop.hpp"

namespace wt::test::keyboard_test {
namespace {

constexpr std::string_view pond = R"(
    physics = "ripple"
    grid = { size = [0.2, 0.16], spacing = 0.002 }
    view.colours = "paper"
)";

struct Layout {
    std::string name;
    std::string m, s, z, full_stop, three;
};

class Keyboard : public testing::TestWithParam<Layout> {
protected:
    Keyboard() { desktop.set_layout({keys.name}); }

    std::string saved() const {
        std::filesystem::remove(desktop.file());
        desktop.press("ctrl+" + keys.s);
        return eventually([&] { return exists(desktop.file()); }) ? read_text(desktop.file()) : "nothing was saved";
    }

    const Layout& keys = GetParam();
    Desktop desktop{pond};
};

TEST_P(Keyboard, keys_do_what_they_are_labelled) {
    using testing::HasSubstr;
    desktop.press(keys.m);
    desktop.drag(desktop.at(0.2, 0.2), desktop.at(0.6, 0.2));
    ASSERT_THAT(saved(), HasSubstr("ruler"));
    desktop.press("ctrl+" + keys.z);
    EXPECT_THAT(saved(), testing::Not(HasSubstr("ruler")));

    // One step also pauses, after which the clock over the model stands still.
    desktop.press(keys.full_stop);
    EXPECT_TRUE(eventually([&] {
        const std::string before = desktop.widget("clock").value;
        desktop.press("Shift_L");
        return desktop.shows("Paused") && desktop.widget("clock").value == before;
    }));

    desktop.press(keys.three);
    EXPECT_THAT(saved(), HasSubstr("surface = true"));
}

INSTANTIATE_TEST_SUITE_P(Layouts, Keyboard,
                         testing::Values(Layout{"fr", "47", "39", "25", "shift+59", "shift+12"},
                                         Layout{"us(dvorak)", "58", "47", "61", "26", "12"},
                                         Layout{"ru", "58", "39", "52", "61", "12"}),
                         [](const auto& own) { return own.param.name.substr(0, 2); });

}  // namespace
}  // namespace wt::test::keyboard_test
