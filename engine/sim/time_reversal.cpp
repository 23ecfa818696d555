#include "engine/sim/time_reversal.hpp"

#include <fmt/format.h>
#include "engine/model/receiver_files.hpp"

#include "engine/model/physics.hpp"
#include "engine/sim/event_player.hpp"

namespace wt {
namespace {

constexpr double most_recorded = 1e8;

// A sheet that adds 2 c times a wave's value each second sends that wave out again. A receiver stands for the piece of
// such a sheet up to its neighbour, or for a wavelength of it.
double gain_of(const Model& model, const Channel& channel) {
    const Grid& grid = model.grid();
    const Scene& scene = model.scene();
    const Record& receiver = *scene.find("receiver", channel.receiver);
    const double speed = background_speed(scene), usual = suited_frequency(scene, grid);
    const double cells = speed / grid.cell_metres() /
                         (scene.sources().empty() ? usual : scene.sources()[0].value_or(key::source::frequency, usual));
    const double length = channel.in_line ? spacing_of_line(receiver) / grid.spacing : cells;
    return 2 * speed / grid.cell_metres() * std::min(length, cells) * (grid.is_3d() ? cells : 1);
}

}  // namespace

TimeReversal::TimeReversal(const Model& model, double time_step) : time_step_(time_step) {
    const Record& top = model.scene().top();
    if (!top.has(key::top::reverse)) return;
    turn_ = std::max<std::int64_t>(step_at(top[key::top::reverse], time_step), 1);
    tape_ = std::make_shared<Tape>(Tape{channels_of(model.scene())});
    std::erase_if(tape_->channels, [](const Channel& channel) { return channel.field < 0; });
    const double samples = static_cast<double>(turn_ + 1) * static_cast<double>(tape_->channels.size());
    if (samples == 0)
        throw InputError(top.origin(key::top::reverse), "time reversal needs a receiver to record the wave");
    if (samples > most_recorded) {
        throw InputError(
            top.origin(key::top::reverse),
            fmt::format("time reversal would record {:.3g} samples; the limit is {:.0e}", samples, most_recorded));
    }
    tape_->rows.resize(static_cast<std::size_t>(samples));
    for (const Channel& channel : tape_->channels) tape_->gains.push_back(gain_of(model, channel));
}

// Edits may add, move and remove receivers, but leave most in their order.
void TimeReversal::record(std::int64_t step, const std::vector<Channel>& channels, std::span<const float> row) {
    if (!tape_ || step > turn_) return;
    auto next = channels.begin();
    float* sample = &tape_->rows[step * tape_->channels.size()];
    for (const Channel& own : tape_->channels) {
        auto found = std::ranges::find(next, channels.end(), own.name, &Channel::name);
        if (found == channels.end()) found = std::ranges::find(channels, own.name, &Channel::name);
        *sample++ = found != channels.end() ? row[(next = found) - channels.begin()] : 0;
    }
}

void TimeReversal::emit(const Model& model, const Interval& steps, DriveBuilder& drive) const {
    const auto row_at = [&](double step) { return 2 * static_cast<double>(turn_) - steps.time(step) / time_step_; };
    if (!tape_ || row_at(0.5) > static_cast<double>(turn_) || row_at(0.5) <= 0) return;
    const std::size_t count = tape_->channels.size();
    for (std::size_t i = 0; i < count; ++i) {
        const int column = drive.add_signal();
        for (int step = 0; step < steps.count && row_at(step + 0.5) > 0; ++step) {
            const double row = row_at(step + 0.5);
            const float* before = &tape_->rows[static_cast<std::size_t>(row) * count + i];
            // It fades in, since the recording may have been cut off in the middle of a wave.
            const double fade = std::min(1.0, 50 * (1 - row / static_cast<double>(turn_)));
            drive.signal(step, column) =
                static_cast<float>(fade * tape_->gains[i] * steps.dt *
                                   std::lerp(double{before[0]}, double{before[count]}, row - std::floor(row)));
        }
        for (Tap tap : model.physics().acquisition().replaying_taps(model, tape_->channels[i])) {
            tap.column = column;
            drive.taps().push_back(tap);
        }
    }
}

}  // namespace wt
