#include "app/services/preferences.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "engine/base/folders.hpp"

namespace wt {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr int settings_format = 1;
constexpr std::size_t most_recent = 10;

fs::path settings_file() { return config_folder() / "settings.json"; }

json read_settings() {
    std::error_code ignored;
    json settings = fs::exists(settings_file(), ignored) ? json::parse(read_file(settings_file())) : json::object();
    if (const int format = settings.value("format", settings_format); format > settings_format)
        throw InputError(Origin{settings_file()},
                         fmt::format("these settings are in format {}, from a newer wavetank", format));
    return settings;
}

template <class Action>
auto with_settings(Action action) {
    try {
        return action(read_settings());
    } catch (const json::exception& error) {
        throw InputError(Origin{settings_file()},
                         fmt::format("mend or delete this file, for settings to be kept. {}", error.what()));
    }
}

}  // namespace

Preferences load_preferences() {
    return with_settings([](const json& settings) {
        const Preferences usual;
        return Preferences{settings.value("theme", "dark") == "light", settings.value("recordings", usual.recordings),
                           settings.value("export_formats", usual.export_formats)};
    });
}

void save_preferences(const Preferences& preferences) {
    with_settings([&](json settings) {
        settings.update({{"format", settings_format},
                         {"theme", preferences.is_light ? "light" : "dark"},
                         {"recordings", preferences.recordings},
                         {"export_formats", preferences.export_formats}});
        fs::create_directories(config_folder());
        write_file(settings_file(), settings.dump(2) + "\n");
    });
}

Texts recent_files() {
    std::error_code ignored;
    std::istringstream lines(fs::exists(state_folder() / "recent", ignored) ? read_file(state_folder() / "recent")
                                                                            : "");
    Texts paths;
    for (std::string line; paths.size() < most_recent && std::getline(lines, line);) {
        if (fs::is_regular_file(line, ignored)) paths.push_back(line);
    }
    return paths;
}

void add_recent_file(const fs::path& path) {
    std::string text = path.string() + "\n";
    for (const std::string& other : recent_files()) text += other == path ? "" : other + "\n";
    fs::create_directories(state_folder());
    write_file(state_folder() / "recent", text);
}

std::string last_scene() {
    std::error_code ignored;
    return fs::exists(state_folder() / "last-scene", ignored) ? read_file(state_folder() / "last-scene") : "";
}

void remember_scene(const std::string& file_or_name) {
    fs::create_directories(state_folder());
    write_file(state_folder() / "last-scene", file_or_name);
}

}  // namespace wt
