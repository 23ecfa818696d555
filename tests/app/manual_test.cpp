// Keeps the README and the docs true to the program.
#include <gmock/gmock.h>

#include <regex>

#include "tests/app/program.hpp"

namespace wt::test::manual_test {
namespace {

namespace fs = std::filesystem;

const fs::path root = project_root();

std::vector<fs::path> pages() {
    std::vector<fs::path> found{root / "README.md"};
    for (const fs::path& path : fs::directory_iterator(root / "docs")) {
        if (path.extension() == ".md") found.push_back(path);
    }
    return found;
}

// The first group of each match.
std::vector<std::string> find_all(const std::string& text, const std::string& pattern) {
    const std::regex expression(pattern);
    return {std::sregex_token_iterator(text.begin(), text.end(), expression, 1), {}};
}

std::vector<std::string> scenes_in(const std::string& page) {
    constexpr std::string_view opening = "```toml\n";
    std::vector<std::string> blocks;
    for (std::size_t at = page.find(opening); at != std::string::npos; at = page.find(opening, at)) {
        at += opening.size();
        blocks.push_back(page.substr(at, page.find("```", at) - at));
    }
    return blocks;
}

// As GitHub makes them.
std::vector<std::string> anchors_in(const std::string& page) {
    std::vector<std::string> anchors = find_all(page, "\n#+ ([^\n]*)");
    for (std::string& anchor : anchors) {
        std::erase_if(anchor,
                      [](unsigned char letter) { return std::ispunct(letter) != 0 && letter != '-' && letter != '_'; });
        for (char& letter : anchor) letter = letter == ' ' ? '-' : static_cast<char>(std::tolower(letter));
    }
    return anchors;
}

TEST(Manual, the_reference_of_keys_is_current) {
    EXPECT_EQ(wavetank({"keys"}).output, read_text(root / "docs/keys.md")) << "run: build/wavetank keys > docs/keys.md";
}

TEST(Manual, the_readme_lists_every_page) {
    const std::string readme = read_text(pages().front());
    for (const fs::path& page : pages()) {
        if (page.parent_path() == root) continue;
        EXPECT_THAT(readme, testing::HasSubstr("](docs/" + page.filename().string() + ") |"));
    }
}

TEST(Manual, every_link_leads_to_a_file_and_a_heading) {
    for (const fs::path& page : pages()) {
        for (const std::string& link : find_all(read_text(page), R"(\]\(([^):]+)\))")) {
            const std::size_t hash = link.find('#');
            const fs::path target = hash == 0 ? page : page.parent_path() / link.substr(0, hash);
            ASSERT_TRUE(fs::exists(target)) << page << ": " << link;
            if (hash == std::string::npos) continue;
            EXPECT_THAT(anchors_in(read_text(target)), testing::Contains(link.substr(hash + 1))) << page;
        }
    }
}

TEST(Manual, every_whole_scene_that_needs_no_file_runs_without_a_warning) {
    const TempFolder folder;
    int count = 0;
    for (const fs::path& page : pages()) {
        for (const std::string& scene : scenes_in(read_text(page))) {
            if (scene.find("physics = ") == std::string::npos || scene.find("file = ") != std::string::npos) continue;
            write_text(folder / "scene.toml", scene);
            const Outcome outcome =
                wavetank({"render", folder / "scene.toml", "-o", folder / "still.png", "--size", "320x200"});
            EXPECT_EQ(outcome.status, 0) << page << ": " << outcome.errors;
            EXPECT_THAT(outcome.errors, testing::Not(testing::HasSubstr("warning: "))) << page;
            ++count;
        }
    }
    EXPECT_GE(count, 5);
}

}  // namespace
}  // namespace wt::test::manual_test
