#include "app/physics/ripple/soundtrack.hpp"

#include <algorithm>

#include "app/physics/ripple/listening.hpp"
#include "engine/physics/ripple/hearing.hpp"

namespace wt {
namespace {

static_assert(Soundtrack::rate == hearing_rate);

class TankSoundtrack final : public Soundtrack {
    void listen(const Session& session) override {
        meter_.observe(session.simulation());
        frames_.push_back(meter_.tones_at(session.simulation(), session.document.player().traces(), ear_of(session)));
    }

    void render(const Session& session, std::span<float> samples) const override {
        Synthesizer synthesizer;
        if (std::ranges::all_of(frames_, &std::vector<Tone>::empty))
            synthesizer.play_response(response_of(session.document.player().traces(), ear_of(session)));
        // So quietly that its limiter does nothing.
        const double gain = 1e-3 / session.scales().field;
        for (std::size_t i = 0; i < frames_.size(); ++i) {
            const std::size_t first = samples.size() * i / frames_.size(),
                              end = samples.size() * (i + 1) / frames_.size();
            synthesizer.set_tones(frames_[i]);
            synthesizer.render(samples.subspan(first, end - first), gain);
        }
        for (float& sample : samples) sample /= static_cast<float>(gain);
    }

    static Channel ear_of(const Session& session) {
        const Channel* receiver = heard_receiver(session);
        return receiver != nullptr ? *receiver : Channel{.at = usual_ear(session.simulation().grid())};
    }

    ToneMeter meter_;
    std::vector<std::vector<Tone>> frames_;
};

}  // namespace

std::unique_ptr<Soundtrack> tank_soundtrack() { return std::make_unique<TankSoundtrack>(); }

}  // namespace wt
