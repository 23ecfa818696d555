#include "engine/studies/processing/survey_recorder.hpp"

#include <fmt/format.h>

#include "engine/sim/fitting.hpp"
#include "engine/studies/processing/lone_shot.hpp"

namespace wt {

SurveyRecorder::SurveyRecorder(const Scene& scene, Backend backend, std::size_t free_bytes)
    : Study(scene.survey()[key::survey::shots]),
      simulation_(for_many_runs(with_lone_shot(scene)), backend),
      steps_(step_at(scene.duration(), simulation_.time_step())),
      recorded_(std::make_shared<RecordedLine>(RecordedLine{SurveyLine(simulation_.model())})) {
    check_room(free_bytes);
}

// The shot in hand is held at every step, and each that is done is held twice: as it came, and filtered.
void SurveyRecorder::check_room(std::size_t free_bytes) const {
    const SurveyLine& line = recorded_->line;
    const double in_hand = sizeof(float) * static_cast<double>(simulation_.channels().size()) *
                           static_cast<double>(steps_ + 1),
                 each = 2 * static_cast<double>(line.receivers() *
                                                (sizeof(float) * line.times().count + sizeof(TraceHeader))),
                 room = static_cast<double>(free_bytes), fitting = std::floor((room - in_hand) / each);
    if (fitting >= runs()) return;
    const std::string remedy =
        fitting >= 1 ? fmt::format("{} of its {} shots would fit", fitting, runs())
                     : fmt::format("One shot into {} receivers would fit",
                                   std::floor(static_cast<double>(line.receivers()) * room / (in_hand + each)));
    throw InputError(simulation_.start().survey().origin(key::survey::shots),
                     fmt::format("the traces of this survey need {}, and there is room for {}. {}",
                                 format_bytes(in_hand + each * runs()), format_bytes(room), remedy));
}

void SurveyRecorder::take_steps(std::int64_t steps) {
    const std::size_t width = simulation_.channels().size();
    rows_.resize(width * (steps_ + 1));
    simulation_.advance(
        steps, [&](std::int64_t step, std::span<const float> row) { std::ranges::copy(row, &rows_[step * width]); });
    if (const auto cause = simulation_.runaway()) throw std::runtime_error(*cause);
}

void SurveyRecorder::end_run() {
    const std::size_t width = simulation_.channels().size();
    const Rows rows{{0, simulation_.time_step(), rows_.size() / width},
                    [&](std::size_t row) { return std::span(rows_).subspan(row * width, width); }};
    recorded_->shots.push_back(recorded_->line.shot_of(rows, simulation_.channels(), runs_done()));
}

}  // namespace wt
