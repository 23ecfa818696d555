// The window under sway, which runs without a screen and has two monitors.
#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "tests/app/program.hpp"

namespace wt::test::wayland_test {
namespace {

using nlohmann::json;

// The one window in part of sway's tree; null if there is none.
json window_in(const json& tree) {
    for (std::vector<json> nodes{tree}; !nodes.empty();) {
        json node = std::move(nodes.back());
        nodes.pop_back();
        if (node.contains("app_id")) return node;
        nodes.insert(nodes.end(), node["nodes"].begin(), node["nodes"].end());
    }
    return {};
}

class Wayland : public testing::Test {
protected:
    void SetUp() override {
        if (WT_HAS_WAYLAND == 0) GTEST_SKIP() << "this GLFW speaks only X11";
        if (Running({"sway", "--version"}).wait().status != 0) GTEST_SKIP() << "sway is not installed";
        write_text(folder / "config", "xwayland disable\nswaybg_command -\noutput * resolution 960x600\n");
        Arguments variables = environment();
        variables.insert(variables.end(), {"WLR_BACKENDS=headless", "WLR_HEADLESS_OUTPUTS=2", "WLR_RENDERER=pixman"});
        sway.emplace(Arguments{"sway", "--unsupported-gpu", "--config", folder / "config"}, variables);
        ASSERT_TRUE(eventually([&] { return tell({"nop"}).status == 0; }));
    }

    Arguments environment() const {
        const std::string home = folder.path();
        return {"-u",
                "DISPLAY",
                "WAYLAND_DISPLAY=wayland-1",
                "SWAYSOCK=" + home + "/sway",
                "XDG_RUNTIME_DIR=" + home,
                "XDG_STATE_HOME=" + home,
                "XDG_CONFIG_HOME=" + home};
    }
    Outcome tell(Arguments words) const {
        words.insert(words.begin(), "swaymsg");
        return Running(words, environment()).wait();
    }
    json tree() const { return json::parse(tell({"-t", "get_tree"}).output); }
    void open(const Arguments& arguments) {
        program.emplace(wavetank_command(arguments), environment());
        ASSERT_TRUE(eventually([&] { return !window_in(tree()).is_null(); }));
    }
    int status_once_closed() {
        if (!eventually([&] { return window_in(tree()).is_null(); })) program->send(SIGKILL);
        return program->wait().status;
    }
    std::string filled_monitor() const {
        std::string name;
        eventually([&] {
            const json root = tree();
            for (const json& output : root["nodes"]) {
                const json window = window_in(output);
                if (!window.is_null() && window["fullscreen_mode"] == 1) name = output["name"];
            }
            return !name.empty();
        });
        return name;
    }

    TempFolder folder;
    std::optional<Running> sway, program;
};

TEST_F(Wayland, a_hidden_window_plays_on_and_hears_a_signal) {
    tell({"assign [app_id=wavetank] workspace unseen"});
    tell({"workspace unseen; workspace seen"});
    open({"--frames", "40"});
    EXPECT_EQ(window_in(tree())["visible"], false);
    EXPECT_EQ(status_once_closed(), 0);

    open({});
    program->send(SIGTERM);
    EXPECT_EQ(status_once_closed(), 0);
}

TEST_F(Wayland, presenting_fills_the_monitor_that_the_window_is_on_or_the_one_named) {
    for (const std::string name : {"HEADLESS-1", "HEADLESS-2"}) {
        tell({"focus output " + name});
        open({"--present"});
        EXPECT_EQ(window_in(tree())["app_id"], "wavetank");
        EXPECT_EQ(filled_monitor(), name);
        program.reset();
        ASSERT_TRUE(eventually([&] { return window_in(tree()).is_null(); }));
    }
    open({"--present", "--monitor", "HEADLESS-1"});
    EXPECT_EQ(filled_monitor(), "HEADLESS-1");
}

}  // namespace
}  // namespace wt::test::wayland_test
