#include "engine/film/captions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "engine/scene/film_keys.hpp"

namespace wt {
namespace {

std::string srt_time(double second) {
    const std::int64_t ms = std::llround(1000 * second);
    return fmt::format("{:02}:{:02}:{:02},{:03}", ms / 3'600'000, ms / 60'000 % 60, ms / 1000 % 60, ms % 1000);
}

// SubRip has no escapes. A word joiner, which shows as nothing, keeps players from finding tags or times in the words;
// and an empty line would end the caption.
std::string srt_lines(const std::string& text) {
    std::string lines;
    std::istringstream in(text);
    for (std::string line; std::getline(in, line);) {
        if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
        for (std::size_t i = 0; i < line.size(); ++i) {
            if (line[i] != '\r') lines += line[i];
            if (line[i] == '<' || line[i] == '{' || line[i] == '\\' || line.compare(i, 2, "->") == 0) lines += "\u2060";
        }
        lines += '\n';
    }
    return lines;
}

}  // namespace

std::vector<Caption> captions_of(const Scene& scene, const Cut& cut) {
    std::vector<Caption> captions;
    for (const Event& event : scene.events) {
        if (!event.timing.has(key::event::caption)) continue;
        const double start = cut.second_at(event.time());
        if (!captions.empty()) captions.back().seconds.high = start;
        captions.push_back({{start, INFINITY}, event.timing[key::event::caption]});
    }
    for (const Record& cue : scene.cues()) {
        if (cue[key::cue::kind] == CueKind::caption)
            captions.push_back({cut.seconds_of(cue), cue[key::cue::text], cue[key::name]});
    }
    std::erase_if(captions, [](const Caption& caption) { return srt_lines(caption.text).empty(); });
    std::ranges::stable_sort(captions, {}, [](const Caption& caption) { return caption.seconds.low; });
    for (std::size_t i = 0; i < captions.size(); ++i) {
        Range& seconds = captions[i].seconds;
        const double next = i + 1 < captions.size() ? captions[i + 1].seconds.low : INFINITY;
        seconds = {std::max(seconds.low, 0.0), std::min({seconds.high, next, cut.seconds()})};
    }
    std::erase_if(captions, [](const Caption& caption) { return caption.seconds.high <= caption.seconds.low; });
    return captions;
}

double opacity_at(double second, Range shown, double length) {
    constexpr double slack = 1e-6;
    const double since = shown.low <= slack ? fade_seconds : second - shown.low,
                 left = (shown.high >= length - slack ? length + fade_seconds : shown.high) - second;
    return std::clamp(std::min(since, left) / fade_seconds, 0.0, 1.0);
}

std::string to_srt(std::span<const Caption> captions) {
    std::string text;
    for (int number = 0; const Caption& caption : captions) {
        text += fmt::format("{}\n{} --> {}\n{}\n", ++number, srt_time(caption.seconds.low),
                            srt_time(caption.seconds.high), srt_lines(caption.text));
    }
    return text;
}

}  // namespace wt
