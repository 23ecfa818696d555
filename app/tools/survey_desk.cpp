#include "app/tools/survey_desk.hpp"

#include <fmt/format.h>

#include "engine/studies/stacking.hpp"
#include "kernels/processors.hpp"

namespace wt {
namespace {

class SurveyRun final : public SideRun {
public:
    explicit SurveyRun(const Simulation& live)
        : recorder_(live.start(), live.backend(), free_host_memory() / 2), start_(live.start()), seen_(live.now()) {}

    Study& study() override { return recorder_; }
    std::string status() const override {
        return fmt::format("Recording: shot {} of {}", recorder_.simulation().shot() + 1, recorder_.runs());
    }
    std::optional<std::string> follow(const Scene& scene) override {
        if (effect_between(seen_, scene) > Effect::maps)
            return "The recording is cancelled, because the scene has changed";
        if (const Edits edits = view_like(seen_, scene); !edits.empty()) recorder_.edit_view(edits);
        seen_ = scene;
        return std::nullopt;
    }

    const SurveyRecorder& recorder() const { return recorder_; }
    const Scene& start() const { return start_; }

private:
    SurveyRecorder recorder_;
    Scene start_, seen_;
};

const SurveyRun* latest_survey(const Session& session) {
    return dynamic_cast<const SurveyRun*>(session.runs.side_run());
}

bool records_alike(const std::optional<Scene>& before, const Session& session) {
    return before && effect_between(*before, session.simulation().start()) <= Effect::maps;
}

bool differ_in(const Record& a, const Record& b, std::initializer_list<const ParamInfo*> params) {
    return std::ranges::any_of(params, [&](const ParamInfo* param) {
        const Value *first = a.value(*param), *second = b.value(*param);
        return first == nullptr || second == nullptr ? first != second : *first != *second;
    });
}

// Wide enough for any layer, and for a dip or a multiple.
Sampling trial_speeds(const Session& session, const SurveyLine& line) {
    const double at_source = std::max<double>(line.model().horizontal_speed(shot_point(line.model().scene())),
                                              session.simulation().stats().slowest);
    return Sampling::over({0.7 * at_source, std::max(1.5 * at_source, 1.0 * session.simulation().stats().fastest)},
                          128);
}

}  // namespace

std::unique_ptr<SideRun> survey_run(const Simulation& live) { return std::make_unique<SurveyRun>(live); }

SurveyDesk& SurveyDesk::of(Session& session) {
    SurveyDesk& desk = session.scene_locals.get<SurveyDesk>();
    desk.follow_recording(session);
    if (desk.recorded_) desk.follow_settings(session.scene());
    return desk;
}

void SurveyDesk::record(Session& session) {
    tried_on_ = session.simulation().start();
    session.runs.start_side_run(survey_run);
}

bool SurveyDesk::is_recording(const Session& session) {
    return session.runs.is_aside() && latest_survey(session) != nullptr;
}

bool SurveyDesk::is_stale(const Session& session) const { return !records_alike(recorded_of_, session); }

void SurveyDesk::follow_recording(Session& session) {
    if (const SurveyRun* run = latest_survey(session); run != nullptr && run->recorder().recorded() != recorded_) {
        *this = {};
        recorded_ = run->recorder().recorded();
        recorded_of_ = tried_on_ = run->start();
    }
    // One that was cancelled or refused is not tried again, and a slider is first let go.
    const Player& player = session.document.player();
    if (!records_alike(tried_on_, session) && player.playing() && !player.is_in_gesture() &&
        !session.runs.shows_side_run())
        record(session);
}

void SurveyDesk::follow_settings(const Scene& scene) {
    namespace k = key::processing;
    const auto changed = [&](std::initializer_list<const ParamInfo*> params) {
        return !settings_ || differ_in(processing_of(*settings_), processing_of(scene), params);
    };
    const bool refilters = changed({&k::agc, &k::low_cut, &k::high_cut, &k::top_mute, &k::top_time, &k::taper}) ||
                           settings_->survey() != scene.survey(),
               regroups = refilters || changed({&k::bin, &k::stretch}),
               has_new_speeds = changed({&k::nmo, &k::speeds}) ||
                                !std::ranges::equal(settings_->records("imaging"), scene.records("imaging"));
    if (refilters) shots_.clear();
    const bool has_more = shots_.size() < recorded_->shots.size();
    while (shots_.size() < recorded_->shots.size())
        shots_.push_back(prepared(recorded_->shots[shots_.size()], line(), scene));
    if (regroups) bins_ = line().bins(scene);
    if (regroups || has_more || changed({&k::sort, &k::midpoint, &k::offset, &k::supergather})) sorted_.reset();
    if (has_new_speeds) field_ = nullptr;
    if (regroups || has_new_speeds) stack_.reset();
    if (!stack_ || has_more || changed({&k::depth})) stacked_.reset();
    settings_ = scene;
}

const SurveyDesk::Sorted& SurveyDesk::sorted(const Session& session) {
    namespace k = key::processing;
    if (sorted_) return *sorted_;
    const Record& settings = processing_of(*settings_);
    Sorted own{nearest_trace(shots_, bins_, settings[k::sort],
                             settings.value_or(k::midpoint, (bins_.start + bins_.last()) / 2), settings[k::offset])};
    own.gather = sorted_gather(shots_, bins_, settings[k::sort], own.trace, settings[k::supergather]);
    for (const TraceHeader& header : own.gather.headers) own.places.push_back(place_in(settings[k::sort], header));
    if (settings[k::sort] != Sort::offset)
        own.semblance.emplace(own.gather, trial_speeds(session, line()), line().pulse().period, settings[k::stretch]);
    return sorted_.emplace(std::move(own));
}

Velocities SurveyDesk::velocities_at(const Session& session, double midpoint) {
    if (!field_) field_ = stacking_velocities(session.simulation(), line().datum());
    return field_(midpoint);
}

const SurveyDesk::Stacked& SurveyDesk::stacked(const Session& session) {
    if (stacked_) return *stacked_;
    if (!stack_) {
        stack_.emplace(line(), *settings_, [&](double midpoint) { return velocities_at(session, midpoint); });
        shots_in_stack_ = 0;
    }
    while (shots_in_stack_ < shots_.size()) stack_->add(shots_[shots_in_stack_++]);
    Stacked own{processing_of(*settings_)[key::processing::depth] ? stack_->in_depth(line().model().grid())
                                                                  : stack_->in_time()};
    for (std::size_t bin = 0; bin < bins_.count; ++bin)
        own.places.push_back(bins_[bin]), own.folds.push_back(stack_->fold(bin));
    return stacked_.emplace(std::move(own));
}

}  // namespace wt
