#include "engine/film/storyboard.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

#include "engine/model/channels.hpp"
#include "engine/model/complete.hpp"
#include "engine/model/model.hpp"
#include "engine/scene/film_keys.hpp"
#include "engine/session/lesson.hpp"

namespace wt {
namespace {

double reading_seconds(const std::string& text) {
    constexpr double letters_a_second = 17;
    return std::max(2.0, static_cast<double>(text.size()) / letters_a_second);
}

// Sentence by sentence, with short ones together.
void add_sentences(const std::string& text, Texts& captions) {
    constexpr std::size_t shortest = 40;
    for (std::size_t start = 0, end = 0; end <= text.size(); ++end) {
        const bool parts = end - start >= shortest && end + 1 < text.size() && text[end] == ' ' &&
                           std::string_view(".?!").find(text[end - 1]) != std::string_view::npos &&
                           std::islower(static_cast<unsigned char>(text[end + 1])) == 0;
        if (!parts && (end < text.size() || end == start)) continue;
        captions.push_back(text.substr(start, end - start));
        start = end + 1;
        if (end < text.size()) ++end;
    }
}

Record cue_at(const Scene& scene, const char* kind, double time, double seconds) {
    return Record(scene.schema().section("cue"))
        .set(key::cue::kind, std::string(kind))
        .set(key::cue::time, time)
        .set(key::cue::seconds, std::clamp(seconds, key::cue::seconds.range.low, key::cue::seconds.range.high));
}

// The words of a step become captions. The last moment is held until they have been read, unless the length is given.
Scene with_words_of(const Record& step, const Scene& scene) {
    Texts texts;
    for (const Param<std::string>* words : {&key::step::text, &key::step::question, &key::step::answer})
        add_sentences(step.value_or(*words, {}), texts);
    double reading = 0;
    for (const std::string& text : texts) reading += reading_seconds(text);

    const Cut cut(scene);
    const bool waits = reading > cut.seconds() && !scene.film().has(key::film::seconds);
    Edits cues;
    if (waits) cues.emplace_back(Add{cue_at(scene, "hold", cut.to(), reading - cut.seconds())});
    double delay = 0;
    for (const std::string& text : texts) {
        const double seconds = reading_seconds(text) * (waits ? 1 : cut.seconds() / reading);
        cues.emplace_back(Add{cue_at(scene, "caption", cut.from(), seconds)
                                  .set(key::cue::text, text)
                                  .set(key::cue::delay, std::min(delay, key::cue::delay.range.high))});
        delay += seconds;
    }
    return directed(scene, cues);
}

// A step that opens another scene keeps the look of the lesson's film. The length and the loop are the whole film's.
Record film_of_step(const Lesson& lesson, const Event& step, Record film) {
    namespace k = key::film;
    const Record& cover = lesson.cover().film();
    const auto gives = [&](const ParamInfo& param) {
        return std::ranges::any_of(step.edits, [&](const Edit& edit) {
            return std::holds_alternative<Set>(edit) && std::get<Set>(edit).address == address_of(film, param);
        });
    };
    const std::array<const ParamInfo*, 7> own{&k::from,       &k::to,       &k::seconds, &k::sweep,
                                              &k::sweep_from, &k::sweep_to, &k::runs};
    for (const ParamInfo& param : film.section().params) {
        if (cover.has(param) && !film.has(param) && std::ranges::count(own, param.key, &ParamInfo::key) == 0)
            film.set(param, *cover.value(param));
    }
    if (!gives(k::seconds)) film.unset(k::seconds);
    if (!gives(k::loop)) film.unset(k::loop);
    if (const double until = step.timing.value_or(key::step::until, 0.0);
        !gives(k::to) && until > film.value_or(k::from, 0.0))
        film.set(k::to, until);
    return film;
}

Scene filmed_step(const Lesson& lesson, int number) {
    const Event& step = lesson.cover().steps.list()[number - 1];
    Scene scene = lesson.scene_at(number);
    Record film = film_of_step(lesson, step, scene.film());
    // Its words may speak of all that the window shows.
    fill(film, key::film::findings, true);
    fill(film, key::film::traces,
         scene.view()[key::view::drawer] != "closed" &&
             (scene.view().has(key::view::profile) || !channels_of(Model(scene).scene()).empty()));
    scene.records_to_edit("film") = {film};
    if (!step.timing[key::step::title].empty())
        scene.records_to_edit("").front().set(key::top::title, step.timing[key::step::title]);
    return with_words_of(step.timing, scene);
}

// Whether the film of a scene is that of its steps.
bool films_steps(const Scene& scene) {
    return !scene.steps.empty() && scene.film().value_or(key::film::steps, scene.events.empty());
}

}  // namespace

Storyboard::Storyboard(const Scene& scene) {
    const auto add = [&](const Scene& filmed) { seconds_ += clips_.emplace_back(filmed, sweep_of(filmed)).seconds(); };
    if (!films_steps(scene)) {
        add(scene);
    } else {
        const Lesson lesson(scene);
        const int first = scene.film()[key::film::first_step],
                  last = std::min(scene.film().value_or(key::film::last_step, lesson.size()), lesson.size());
        if (first > last)
            throw InputError(scene.film().origin(key::film::first_step),
                             fmt::format("the last step to film is {}", last));
        for (int number = first; number <= last; ++number) add(filmed_step(lesson, number));
    }
    seconds_ = scene.film().value_or(key::film::seconds, seconds_);
}

std::vector<Storyboard::Shot> Storyboard::shots(double rate) const {
    double natural = 0, passed = 0;
    for (const Clip& clip : clips_) natural += clip.seconds();
    const double frames = std::max(1.0, std::round(seconds_ * rate));
    std::vector<Shot> shots;
    int first = 0;
    for (const Clip& clip : clips_) {
        for (int run = 0; run < clip.runs(); ++run) {
            const auto end = static_cast<int>(std::lround(frames * (passed += clip.cut().seconds()) / natural));
            if (end > first) shots.push_back({&clip, run, first, end - first});
            first = end;
        }
    }
    return shots;
}

std::vector<Caption> captions_of(std::span<const Storyboard::Shot> shots, double rate) {
    std::vector<Caption> captions;
    for (const Storyboard::Shot& shot : shots) {
        const auto in_film = [&](double second) {
            return (shot.first_frame + shot.frames * second / shot.clip->cut().seconds()) / rate;
        };
        for (const Caption& own : shot.clip->captions())
            captions.push_back({{in_film(own.seconds.low), in_film(own.seconds.high)}, own.text});
    }
    return captions;
}

}  // namespace wt
