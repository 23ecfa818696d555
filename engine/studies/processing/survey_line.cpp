#include "engine/studies/processing/survey_line.hpp"

#include <map>

#include "engine/model/physics.hpp"

namespace wt {
namespace {

// Of the source across, from the first shot to the last.
double travel_of(const Record& survey) { return survey[key::survey::step].x * (survey[key::survey::shots] - 1); }

// How many steps a trace's offset is from this one. They are twice as long as those between midpoints.
std::int64_t offset_class(const Sampling& bins, double offset, const TraceHeader& header) {
    return bin_of({offset, 2 * bins.interval}, header.offset());
}

// Half of the usual distance between receivers. One receiver alone has a midpoint for each shot.
double natural_bin(const Scene& scene, std::vector<double> places) {
    const double cell = grid_of(scene).spacing;
    std::ranges::sort(places);
    std::vector<double> gaps;
    for (std::size_t i = 1; i < places.size(); ++i) {
        if (places[i] - places[i - 1] > 1e-3 * cell) gaps.push_back(places[i] - places[i - 1]);
    }
    std::ranges::sort(gaps);
    if (!gaps.empty()) return gaps[gaps.size() / 2] / 2;
    const double step = std::abs(scene.survey()[key::survey::step].x);
    return step == 0 ? cell : scene.survey()[key::survey::tow] ? step : step / 2;
}

// Without those that have another above them, more steeply than 45°.
std::vector<std::size_t> uppermost(std::vector<std::size_t> columns, const std::vector<Channel>& channels) {
    for (const double way : {1.0, -1.0}) {
        const auto place = [&](std::size_t i) { return std::pair(way * channels[i].at.x, channels[i].at.z); };
        std::ranges::sort(columns, {}, place);
        std::vector<std::size_t> kept;
        for (double roof = std::numeric_limits<double>::infinity(); const std::size_t i : columns) {
            const auto [along, depth] = place(i);
            if (depth - along > roof + 1e-9) continue;
            roof = depth - along;
            kept.push_back(i);
        }
        columns = std::move(kept);
    }
    std::ranges::sort(columns);
    return columns;
}

}  // namespace

double line_interval(const Model& model) {
    const Record& output = model.scene().table("output");
    if (output.has(key::output::interval)) return output[key::output::interval];
    const double longest = std::min(1 / (4 * highest_frequency(model)), model.scene().duration() / 100);
    const double decade = std::pow(10.0, std::floor(std::log10(longest) + 1e-9)), ratio = longest / decade + 1e-9;
    return decade * (ratio >= 4 ? 4 : ratio >= 2 ? 2 : 1);
}

std::vector<std::size_t> surface_columns(const Physics& physics, const std::vector<Channel>& channels) {
    std::map<std::string_view, std::pair<Point, Point>> ends;
    for (const Channel& channel : channels)
        ends.try_emplace(channel.receiver, channel.at, channel.at).first->second.second = channel.at;
    std::vector<std::size_t> columns;
    for (std::size_t i = 0; i < channels.size(); ++i) {
        const Point run = ends[channels[i].receiver].second - ends[channels[i].receiver].first;
        // A receiver that never came has no name.
        if (channels[i].field == physics.traits().fields.back().index && std::abs(run.z) <= std::abs(run.x) &&
            !channels[i].receiver.empty())
            columns.push_back(i);
    }
    return uppermost(std::move(columns), channels);
}

Sampling midpoint_bins(const Scene& scene) {
    const std::vector<Channel> channels = channels_of(scene);
    std::vector<double> places;
    for (const std::size_t i : surface_columns(scene.physics(), channels)) places.push_back(channels[i].at.x);
    if (places.empty()) places.push_back(channels.empty() ? 0 : channels.front().at.x);  // the head of a well
    const auto [left, right] = std::ranges::minmax(places);
    const Record& survey = scene.survey();
    const double source = shot_point(scene).x, travel = travel_of(survey) / (survey[key::survey::tow] ? 1 : 2);
    Sampling bins{(source + left) / 2 + std::min(travel, 0.0),
                  processing_of(scene).value_or(key::processing::bin, natural_bin(scene, places))};
    bins.count = static_cast<std::size_t>(bin_of(bins, (source + right) / 2 + std::max(travel, 0.0))) + 1;
    return bins;
}

SurveyLine::SurveyLine(Model model) : model_(std::move(model)), pulse_(pulse_of(model_.scene())) {
    const Scene& scene = model_.scene();
    const std::vector<Channel> channels = channels_of(scene);
    const std::vector<std::size_t> columns = surface_columns(scene.physics(), channels);
    receivers_ = columns.size();
    if (columns.empty()) {
        throw InputError(scene.survey().origin(),
                         channels.empty()
                             ? "this survey has no receivers; add a line of them along the surface"
                             : "this survey has no receivers but in a well; add a line of them along the surface");
    }
    if (pulse_.period == 0) throw InputError(scene.survey().origin(), "this survey has no source; add one");
    if (const Record& shot = scene.sources().front(); key::place::is_line(shot))
        throw InputError(shot.origin(), "a line source has no offsets to sort its traces by; make it a point");
    const double interval = line_interval(model_), length = scene.duration() - pulse_.zero;
    if (length < interval)
        throw InputError(scene.top().origin(key::top::duration),
                         "this run ends before its wavelet peaks; make it longer");
    times_ = {0, interval, static_cast<std::size_t>(length / interval + 1e-6) + 1};
    for (const std::size_t i : columns) datum_ += channels[i].at.z / static_cast<double>(columns.size());
    const Point source = shot_point(scene);
    datum_ = (datum_ + source.z) / 2;
    const auto [left, right] = std::ranges::minmax(columns, {}, [&](std::size_t i) { return channels[i].at.x; });
    const double travel = scene.survey()[key::survey::tow] ? 0 : travel_of(scene.survey());
    offsets_ = {channels[left].at.x - source.x - std::max(travel, 0.0),
                channels[right].at.x - source.x - std::min(travel, 0.0)};
}

Sampling SurveyLine::bins(const Scene& settings) const {
    Scene scene = model_.scene();
    scene.share_records("processing", settings);
    return midpoint_bins(scene);
}

Ensemble SurveyLine::shot_of(const Rows& rows, const std::vector<Channel>& channels, int shot) const {
    return ensemble_of(rows, channels, surface_columns(model_.physics(), channels),
                       model_.with(placed_for_shot(model_.given_scene(), shot), false), shot, times_);
}

TraceHeader nearest_trace(std::span<const Ensemble> shots, const Sampling& bins, Sort sort, double midpoint,
                          double offset) {
    const auto distance = [&](const TraceHeader& header) {
        const std::int64_t first = sort == Sort::midpoint ? bin_of(bins, header.midpoint()) - bin_of(bins, midpoint)
                                   : sort == Sort::offset ? offset_class(bins, offset, header)
                                                          : 0;
        return std::pair(std::abs(first), std::hypot(header.midpoint() - midpoint, header.offset() - offset));
    };
    TraceHeader nearest = shots.front().headers.front();
    for (const Ensemble& shot : shots)
        nearest = std::ranges::min(nearest, std::ranges::min(shot.headers, {}, distance), {}, distance);
    return nearest;
}

Ensemble sorted_gather(std::span<const Ensemble> shots, const Sampling& bins, Sort sort, const TraceHeader& trace,
                       int supergather) {
    const std::int64_t first_bin = bin_of(bins, trace.midpoint()) - supergather / 2;
    const auto belongs = [&](const TraceHeader& header) {
        if (sort == Sort::shot) return header.shot == trace.shot;
        if (sort == Sort::offset) return offset_class(bins, trace.offset(), header) == 0;
        const std::int64_t bin = bin_of(bins, header.midpoint()) - first_bin;
        return bin >= 0 && bin < supergather;
    };
    std::multimap<double, std::pair<const Ensemble*, std::size_t>> members;
    for (const Ensemble& shot : shots) {
        for (std::size_t i = 0; i < shot.size(); ++i) {
            if (belongs(shot.headers[i])) members.emplace(place_in(sort, shot.headers[i]), std::pair(&shot, i));
        }
    }
    Ensemble gather{shots.front().times};
    for (const auto& [place, member] : members)
        gather.add(member.first->headers[member.second], member.first->trace(member.second));
    return gather;
}

}  // namespace wt
