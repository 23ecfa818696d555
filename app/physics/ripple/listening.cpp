#include "app/physics/ripple/listening.hpp"

#include <fmt/format.h>

#include <mutex>

#include "app/services/speaker.hpp"
#include "app/tools/tool_facet.hpp"
#include "app/ui/widgets.hpp"
#include "engine/physics/ripple/hearing.hpp"

namespace wt {
namespace {

class Listener {
public:
    explicit Listener(Workspace& workspace) : gain_(0.25 / workspace.scales().field) {
        try {
            speaker_.emplace(hearing_rate, [this](std::span<float> samples) {
                const std::scoped_lock lock(mutex_);
                synthesizer_.render(samples, gain_);
            });
        } catch (const std::runtime_error& error) {
            workspace.messages.tell(fmt::format("{}, so the level is shown without the sound.", error.what()), false);
        }
    }

    // Returns the read-out.
    std::string follow(const Workspace& workspace) {
        const Channel* receiver = heard_receiver(workspace);
        const Traces& traces = workspace.document.player().traces();
        meter_.observe(workspace.simulation());
        const std::vector<Tone> tones =
            receiver != nullptr ? meter_.tones_at(workspace.simulation(), traces, *receiver) : std::vector<Tone>{};
        std::vector<float> response =
            receiver != nullptr && tones.empty() ? response_of(traces, *receiver) : std::vector<float>{};
        // After a loop, the last whole response plays until this one has caught up.
        const bool keeps_response = !response.empty() && response.size() < response_length_ &&
                                    loops(workspace.scene()) &&
                                    workspace.simulation().time() < 0.9 * workspace.scene().duration();
        const std::scoped_lock lock(mutex_);
        synthesizer_.set_tones(tones);
        if (!keeps_response) {
            response_length_ = response.size();
            synthesizer_.set_response(std::move(response));
        }
        if (receiver == nullptr) return "Place a receiver";
        return tones.empty() ? "What it has recorded" : describe(tones, wording_of(workspace.scene()).zero_decibels);
    }

private:
    static std::string describe(const std::vector<Tone>& tones, double zero_decibels) {
        double power = 0;
        for (const Tone& tone : tones) power += std::norm(tone.amplitude) / 2;
        if (!(power > zero_decibels * zero_decibels)) return "Silence";
        const std::string level = fmt::format("{:.0f} dB", 10 * std::log10(power / (zero_decibels * zero_decibels)));
        return tones.size() == 1 ? fmt::format("{} at {}", level, format_quantity(tones[0].frequency, Unit::hertz, 3))
                                 : level;
    }

    ToneMeter meter_;
    std::mutex mutex_;
    Synthesizer synthesizer_;
    double gain_;
    std::size_t response_length_ = 0;
    std::optional<Speaker> speaker_;  // last, so that it stops first
};

std::optional<Listener>& listener_of(Workspace& workspace) {
    return workspace.scene_locals.get<std::optional<Listener>>();
}

}  // namespace

const Channel* heard_receiver(const Session& session) {
    const Channel* heard = nullptr;
    for (const Channel& channel : session.simulation().channels()) {
        if (!channel.in_line && (heard == nullptr || session.selection.contains("receiver", channel.receiver)))
            heard = &channel;
    }
    return heard;
}

Point usual_ear(const Grid& grid) { return tidy(Point{0.7 * grid.size.x, grid.size.z / 2}, grid); }

bool is_listening(Workspace& workspace) { return listener_of(workspace).has_value(); }

void toggle_listening(Workspace& workspace) {
    if (is_listening(workspace)) return listener_of(workspace).reset();
    listener_of(workspace).emplace(workspace);
    workspace.ui.tool = tool::select;
    if (!std::ranges::all_of(workspace.simulation().channels(), &Channel::in_line)) return;
    const Grid& grid = workspace.simulation().grid();
    Record ear(workspace.scene().schema().section("receiver"));
    workspace.add(ear.set(key::place::at, usual_ear(grid)), "ear");
}

void draw_listening(Workspace& workspace) {
    if (ui::button(fmt::format("{}  Listen", icon::listen), listening_help, is_listening(workspace), true,
                   ui::share_of_row(3)))
        toggle_listening(workspace);
    std::optional<Listener>& listener = listener_of(workspace);
    if (!listener) return;
    const std::string readout = listener->follow(workspace);
    ImGui::SameLine();
    ui::text(readout);
    ui::note_area("heard", {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}, readout);
}

}  // namespace wt
