#include "app/shell/filming.hpp"

#include <algorithm>
#include <cmath>

#include "app/panels/panel_facet.hpp"
#include "engine/studies/output/arrays.hpp"

namespace wt {
namespace {

// So that it neither starts nor stops with a click.
void taper(std::span<float> samples) {
    const std::size_t length = std::min<std::size_t>(Soundtrack::rate / 200, samples.size() / 2);
    for (std::size_t i = 0; i < length; ++i) {
        const float share = static_cast<float>(i) / static_cast<float>(length);
        samples[i] *= share;
        samples[samples.size() - 1 - i] *= share;
    }
}

}  // namespace

int Filming::frames_of_fade(const Shot& a, const Shot& b) const {
    const auto wanted = static_cast<int>(std::lround(plan_.dissolve * plan_.rate));
    return CrossFade::affordable(std::min({wanted, a.frames / 2, b.frames / 2}), plan_.size);
}

Picture Filming::draw(const Shot& shot, int frame) {
    const double done = static_cast<double>(shot.first_frame + std::clamp(frame, 0, shot.frames - 1)) / plan_.frames();
    renderer_.go_to(shot.moment_of(frame), {done, done});
    return renderer_.draw(queue_.spare());
}

CrossFade Filming::draw_beyond(const Shot& shot, int first, int count) {
    CrossFade fade;
    for (int frame = first; frame < first + count; ++frame) fade.keep(draw(shot, frame));
    return fade;
}

// A loop ends by fading into the frames that lead up to its first, so its seam is a step like any other.
void Filming::film(const Shot& shot) {
    const bool is_first = &shot == &plan_.shots.front(), is_last = &shot == &plan_.shots.back();
    const Scene& scene = shot.clip->scene();
    renderer_.open(*shot.clip, shot.run);
    if (const int count = frames_of_fade(shot, plan_.shots.back()); is_first && plan_.loops)
        lead_in_ = draw_beyond(shot, -count, count);

    const auto soundtrack =
        plan_.has_sound && scene.film()[key::film::sound] ? panel_facet(scene).soundtrack(scene) : nullptr;
    for (int frame = 0; frame < shot.frames && !queue_.is_done(); ++frame) {
        Picture picture = draw(shot, frame);
        if (soundtrack) soundtrack->listen(renderer_.session());
        run_out_.fade_from(frame, picture);
        if (is_last) lead_in_.fade_to(frame - (shot.frames - lead_in_.frames()), picture);
        queue_.push(std::move(picture));
    }
    check_finite(renderer_.session().simulation());
    if (soundtrack) {
        const auto sample_of = [&](int frame) {
            return static_cast<std::size_t>(frame / plan_.rate * Soundtrack::rate);
        };
        sound_.resize(sample_of(plan_.frames()));
        const std::size_t first = sample_of(shot.first_frame);
        const std::span<float> own =
            std::span(sound_).subspan(first, sample_of(shot.first_frame + shot.frames) - first);
        soundtrack->render(renderer_.session(), own);
        taper(own);
    }
    run_out_ = {};
    if (!is_last) run_out_ = draw_beyond(shot, shot.frames, frames_of_fade(shot, (&shot)[1]));
}

void Filming::run() {
    for (const Shot& shot : plan_.shots) {
        if (!queue_.is_done()) film(shot);
    }
}

// All at one gain, so that a louder run sounds louder.
std::vector<float> Filming::take_sound() {
    constexpr float loudest = 0.5F;
    float peak = 0;
    for (const float sample : sound_) peak = std::max(peak, std::abs(sample));
    if (peak == 0) return {};
    for (float& sample : sound_) sample *= loudest / peak;
    return std::move(sound_);
}

}  // namespace wt
