// What ffprobe and ffmpeg find in a video.
#pragma once

#include <nlohmann/json.hpp>

#include "tests/app/image.hpp"
#include "tests/app/program.hpp"

namespace wt::test {

struct Video {
    explicit Video(std::filesystem::path where) : path(std::move(where)) {
        const Outcome found = Running({"ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of", "json",
                                       "file:" + path.string()})
                                  .wait();
        problems = found.errors;
        if (found.status == 0) stream = nlohmann::json::parse(found.output)["streams"][0];
    }

    std::string operator[](const char* key) const {
        const nlohmann::json value = stream.value(key, nlohmann::json(""));
        return value.is_string() ? value.get<std::string>() : value.dump();
    }
    int frames() const { return std::atoi((*this)["nb_read_frames"].c_str()); }
    Image frame(int number) const {
        const TempFolder folder;
        Running({"ffmpeg", "-nostdin", "-i", "file:" + path.string(), "-vf",
                 "select=eq(n\\," + std::to_string(number) + ")", "-frames:v", "1", folder / "frame.png"})
            .wait();
        return read_png(folder / "frame.png");
    }

    std::filesystem::path path;
    nlohmann::json stream = nlohmann::json::object();
    std::string problems;
};

inline std::vector<std::string> names_in(const std::filesystem::path& folder) {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) names.push_back(entry.path().filename());
    std::ranges::sort(names);
    return names;
}

}  // namespace wt::test
