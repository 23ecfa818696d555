#include "engine/studies/output/trace_writer.hpp"

#include <fmt/format.h>

#include <map>
#include <set>
#include <utility>

#include "engine/model/event_validator.hpp"
#include "engine/scene/imaging_keys.hpp"
#include "engine/sim/readings.hpp"
#include "engine/studies/output/shared_shots.hpp"
#include "engine/studies/output/stations.hpp"
#include "kernels/processors.hpp"

namespace wt {

std::vector<std::string> all_channel_names(const Scene& scene) {
    std::vector<std::string> names;
    std::set<std::string> seen;
    const auto note = [&](const Scene& then) {
        for (const Channel& channel : channels_of(then)) {
            if (seen.insert(channel.name).second) names.push_back(channel.name);
        }
    };
    note(scene);
    EventValidator validator(scene);
    for (const Event& event : scene.events) note(validator.play(event.edits));
    return names;
}

std::int64_t row_stride(const Simulation& simulation) {
    const double interval = simulation.start().table("output").value_or(key::output::interval, simulation.time_step());
    return std::llround(std::min(interval / simulation.time_step(), 1e15));
}

TraceWriter::TraceWriter(const Simulation& simulation, std::int64_t steps, const Destination& to,
                         const std::string& stem)
    : simulation_(simulation),
      to_(to),
      names_(all_channel_names(simulation.start())),
      csv_(to.file(stem, ".csv"), names_),
      row_(names_.size()),
      stride_(row_stride(simulation)),
      decimator_(names_.size(), stride_, 0, steps),
      holds_values_(wants_gathers(to) || imaging_kind(simulation.start()) == ImagingKind::stack ||
                    hands_on_shots(simulation.start())) {
    gather_ = {std::vector<Channel>(names_.size()), simulation.shot(), 0,
               static_cast<double>(stride_) * simulation.time_step()};
    // A receiver that comes after the end of the run has a column too.
    for (std::size_t i = 0; i < names_.size(); ++i) gather_.channels[i].name = names_[i];
    if (holds_values_) make_room(steps);
    follow_channels();
    const std::vector<float> first = first_readings(simulation);
    for (std::size_t i = 0; i < first.size(); ++i) row_[columns_[i]] = first[i];
    if (stride_ > 1 && !names_.empty()) warn_of_filter();
    add_row();
}

void TraceWriter::operator()(std::int64_t /*step*/, std::span<const float> values) {
    if (std::exchange(checked_, simulation_.step()) != simulation_.step()) follow_channels();
    for (std::size_t i = 0; i < values.size(); ++i) row_[columns_[i]] = values[i];
    add_row();
}

void TraceWriter::add_row() {
    decimator_.add(row_, [&](std::int64_t row, std::span<const float> values) { write_row(row, values); });
}

void TraceWriter::warn_of_filter() const {
    const Model& model = simulation_.model();
    const double kept = Decimator::kept_share / (2 * gather_.interval);
    if (model.physics().traits().sources_are_uplift) return;
    for (const Record& source : model.scene().sources()) {
        const double highest =
            model.physics().acquisition().bandwidth(model, source, simulation_.stats().slowest).highest;
        if (highest <= kept) continue;
        return to_.warning(fmt::format(
            "the traces are filtered: an output.interval of {} holds nothing above {}, and source \"{}\" reaches {}",
            format_quantity(gather_.interval, Unit::second, 3), format_quantity(0.5 / gather_.interval, Unit::hertz, 3),
            source[key::name], format_quantity(highest, Unit::hertz, 3)));
    }
}

// SEG-Y goes trace by trace, so it must wait for the last row.
void TraceWriter::make_room(std::int64_t steps) {
    const std::size_t values = names_.size() * (steps / stride_ + 1);
    if (2 * sizeof(float) * values > free_host_memory()) {
        throw InputError(simulation_.start().table("output").origin(key::output::formats),
                         fmt::format("these traces take {}, too much to hold for any format but CSV, or a stack; set a "
                                     "longer output.interval",
                                     format_bytes(static_cast<double>(sizeof(float) * values))));
    }
    gather_.values.reserve(values);
}

void TraceWriter::write_row(std::int64_t row, std::span<const float> values) {
    const double time = static_cast<double>(row * stride_) * simulation_.time_step();
    std::vector<float> muted(values.begin(), values.end());
    for (std::size_t i = 0; i < mutes_.size(); ++i) {
        if (mutes_[i].contains(time)) muted[columns_[i]] = 0;
    }
    csv_.write_row(time, muted);
    if (holds_values_) gather_.values.insert(gather_.values.end(), muted.begin(), muted.end());
}

void TraceWriter::follow_channels() {
    mutes_ = mutes_of(simulation_.channels(), simulation_.model(), simulation_.now().survey());
    gather_.birth = first_birth(simulation_);
    if (channels_ == simulation_.channels()) return;
    channels_ = simulation_.channels();
    std::map<std::string_view, std::size_t> by_name;
    for (std::size_t i = 0; i < names_.size(); ++i) by_name[names_[i]] = i;
    columns_.clear();
    for (const Channel& channel : channels_)
        gather_.channels[columns_.emplace_back(by_name.at(channel.name))] = channel;
    std::ranges::fill(row_, 0);
}

}  // namespace wt
