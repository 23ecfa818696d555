#include "engine/studies/import/observed_motion.hpp"

#include <fmt/format.h>

#include <set>

#include "engine/model/observed_record.hpp"
#include "engine/scene/seismogram_keys.hpp"
#include "engine/studies/output/gathers.hpp"
#include "engine/studies/processing/conditioning.hpp"
#include "engine/studies/processing/filters.hpp"

namespace wt {
namespace {

using Measure = Waveform::Measure;

// The second letter of a channel's code names the instrument.
char instrument_of(const SeedId& id) { return id.channel.size() == 3 ? id.channel[1] : 'H'; }
bool is_pressure(const SeedId& id) {
    return instrument_of(id) == 'D' || (instrument_of(id) == 'X' && id.component() == 'H');
}
bool is_ground_motion(const SeedId& id) {
    return !is_pressure(id) && std::string_view("HLNPGX").find(instrument_of(id)) != std::string_view::npos;
}

bool answers_to(const SeedId& id, const std::string& name) {
    if (name.find('.') == std::string::npos) return id.station == name;
    const bool ends_in_station = std::ranges::count(name, '.') == 1;
    return id.text().starts_with(ends_in_station ? name + '.' : name);
}

Measure measure_of(const Waveform& waveform) {
    return waveform.measure.value_or(instrument_of(waveform.id) == 'N' ? Measure::acceleration : Measure::velocity);
}

// All that the slow part depends on.
struct Fitting {
    std::shared_ptr<const std::vector<Waveform>> record;
    Record receiver;
    std::string station;
    std::size_t channels = 0;  // of the run, whose number may change the codes
    double origin = 0, duration = 0;
    std::optional<Microseconds> start;  // the date of the run's time 0
    Point band;                         // of the sources
    double back_azimuth = 0;

    bool operator==(const Fitting&) const = default;
};

// Its corners are about where a pulse's spectrum has fallen to a half.
Point band_of_sources(const Model& model) {
    const double period = pulse_of(model.scene()).period;
    const double high = std::max(highest_frequency(model) * 2 / 3, period > 0 ? 1.3 / period : 0);
    return {high / 10, high};
}

class StationRecord {
public:
    StationRecord(const Fitting& fitting, const Model& model, const std::vector<Channel>& channels)
        : fitting_(fitting), is_section_(!model.grid().is_3d()) {
        const std::span<const RecordedField> fields = recorded_fields(model.scene());
        const auto records = [&](char letter) {
            return std::ranges::any_of(fields, [&](const RecordedField& field) {
                return orientation_of(field.name, {}).component.letter == letter;
            });
        };
        follows_a_path_ = records('R');
        const bool is_alone = places_of(fitting.receiver).size() == 1;
        const bool takes_any = is_alone && !fitting.receiver.has(key::seismogram::station);
        const Texts names = station_names(channels);
        const std::vector<const Waveform*> sensor = choose_sensor(*fitting.record, names, takes_any, records('H'));
        if (sensor.empty()) {
            caption = fmt::format("Observed: the record has no {} of a station {}; see observed_station",
                                  records('H') ? "pressure" : "ground motion", names.front());
            return;
        }
        fit(sensor);
    }

    // Empty if the record does not give it.
    std::vector<float> along(const Orientation& wanted) const {
        const bool is_level = wanted.incidence == 90.0;
        if (!is_level) return parts_.empty() || parts_.front().azimuth ? std::vector<float>() : parts_.front().values;
        std::vector<const Part*> level;
        for (const Part& part : parts_) {
            if (!part.azimuth) continue;
            const double cosine = std::cos(radians(*part.azimuth - *wanted.azimuth));
            if (std::abs(cosine) > 1 - 1e-9) return mixed(part, cosine, part, 0);
            level.push_back(&part);
        }
        if (level.size() < 2) return {};
        const double first = radians(*level[0]->azimuth), second = radians(*level[1]->azimuth),
                     own = radians(*wanted.azimuth), spread = std::sin(second - first);
        if (std::abs(spread) < 0.5) return {};
        return mixed(*level[0], std::sin(second - own) / spread, *level[1], std::sin(own - first) / spread);
    }

    Sampling times;
    std::string caption;
    bool has_unit = true;

private:
    // One component. The vertical, or the pressure, comes first and has no azimuth.
    struct Part {
        std::optional<double> azimuth;
        std::vector<float> values;
    };

    static std::vector<float> mixed(const Part& a, double share_of_a, const Part& b, double share_of_b) {
        std::vector<float> values(a.values.size());
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] = static_cast<float>(share_of_a * a.values[i] + share_of_b * b.values[i]);
        return values;
    }

    Texts station_names(const std::vector<Channel>& channels) const {
        if (fitting_.receiver.has(key::seismogram::station))
            return {code_in(fitting_.receiver[key::seismogram::station])};
        // An export from here may have had to change the name.
        const Texts all = names_of(channels);
        const SeedId& first = fitting_.record->front().id;
        const bool is_own_mseed = is_from_wavetank(first) && !fitting_.record->front().origin;
        if (is_own_mseed) return {station_codes(all, mseed_station_width).at(fitting_.station)};
        return {plain_code(fitting_.station), station_codes(all, sac_station_width).at(fitting_.station)};
    }

    // The time of the run at a waveform's reference. `leader` is the first of its sensor.
    double start_in_run(const Waveform& waveform, const Waveform& leader) const {
        const auto since = [&](Microseconds date) { return 1e-6 * static_cast<double>(waveform.reference - date); };
        const double shift = fitting_.receiver[key::seismogram::shift];
        if (leader.origin) return shift + since(leader.reference) - *leader.origin + fitting_.origin;
        if (knows_its_origin(leader)) return shift + since(0);
        return shift +
               (fitting_.start ? since(*fitting_.start) : since(leader.reference) - leader.segments.front().start);
    }

    // In the model, of a level component. Nothing if that cannot be told.
    std::optional<double> azimuth_in_model(const Waveform& waveform) const {
        const char letter = waveform.id.component();
        // Rotating a record often leaves the old angles in its header, so these letters count for more.
        if (letter == 'R' || letter == 'T') return fitting_.back_azimuth + (letter == 'R' ? 180 : 270);
        std::optional<double> azimuth = waveform.azimuth;
        if (!azimuth && (letter == 'N' || letter == 'E')) azimuth = letter == 'N' ? 0 : 90;
        if (!azimuth || !is_section_ || is_from_wavetank(waveform.id)) return azimuth;
        // A section runs along the path from the source, whichever way that went in the world.
        if (waveform.back_azimuth) return *azimuth - *waveform.back_azimuth + fitting_.back_azimuth;
        return follows_a_path_ ? std::nullopt : azimuth;
    }

    // What its values are multiplied by to be in SI units, if that is known.
    std::optional<double> unit_of(const std::vector<const Waveform*>& sensor) const {
        if (fitting_.receiver.has(key::seismogram::scale)) return fitting_.receiver[key::seismogram::scale];
        if (is_from_wavetank(sensor.front()->id)) return 1;
        // SAC's units are nanometres, but many programs write metres under the same name. Those never reach 10.
        const auto is_in_nanometres = [](const Waveform* own) {
            const auto is_large = [](float value) { return std::abs(value) >= 10; };
            return own->measure && std::ranges::any_of(own->segments.front().values, is_large);
        };
        return std::ranges::any_of(sensor, is_in_nanometres) ? std::optional(1e-9) : std::nullopt;
    }

    void fit(const std::vector<const Waveform*>& sensor) {
        const Waveform& leader = *sensor.front();
        const bool is_own = is_from_wavetank(leader.id);
        const Point band = fitting_.receiver.value_or(key::seismogram::band, is_own ? Point{} : fitting_.band);
        const std::optional<double> unit = unit_of(sensor);
        has_unit = unit.has_value();
        times = times_for(leader, start_in_run(leader, leader), fitting_.duration, band.z);
        std::string left_out;
        for (const Waveform* waveform : sensor) {
            const int derivatives = is_pressure(waveform->id) ? 0 : 1 - static_cast<int>(measure_of(*waveform));
            const Conditioning steps{band.x, band.z, derivatives, !is_own, unit.value_or(1)};
            if (!add(*waveform, sensor.size() == 1,
                     conditioned(*waveform, start_in_run(*waveform, leader), steps, times)))
                left_out += " " + waveform->id.channel;
        }
        caption = "Observed " + leader.id.sensor() + remarks(leader, band);
        if (!left_out.empty()) caption += "; no direction is known for" + left_out;
    }

    // False if its direction is not known.
    bool add(const Waveform& waveform, bool is_alone, std::vector<float> values) {
        const char letter = waveform.id.component();
        const double incidence = waveform.incidence.value_or(90);
        const bool is_named_level = std::string_view("NERT12").find(letter) != std::string_view::npos;
        const std::optional<double> azimuth = azimuth_in_model(waveform);
        if (letter == 'Z' || is_pressure(waveform.id) ||
            (!is_named_level && (std::abs(incidence - 90) > 80 || (is_alone && !azimuth)))) {
            if (incidence > 170) std::ranges::transform(values, values.begin(), std::negate());
            parts_.insert(parts_.begin(), {std::nullopt, std::move(values)});
            return true;
        }
        if (azimuth) parts_.push_back({azimuth, std::move(values)});
        return azimuth.has_value();
    }

    std::string remarks(const Waveform& leader, Point band) const {
        const auto has_samples = [](const Part& part) {
            return std::ranges::any_of(part.values, [](float value) { return !std::isnan(value); });
        };
        if (!parts_.empty() && std::ranges::none_of(parts_, has_samples)) {
            return fmt::format(": nothing to show in this run; it lasts {} from {}",
                               format_quantity(leader.end() - leader.segments.front().start, Unit::second, 3),
                               format_date(leader.date_of(leader.segments.front().start)));
        }
        const auto hertz = [](double frequency) { return format_quantity(frequency, Unit::hertz, 2); };
        std::string text;
        if (band.x > 0 && band.z > 0) text += fmt::format(", {} to {}", hertz(band.x), hertz(band.z));
        if ((band.x > 0) != (band.z > 0)) text += (band.x > 0 ? ", above " : ", below ") + hertz(band.x + band.z);
        if (!has_unit) text += ", scaled to the trace";
        if (!knows_its_origin(leader) && !fitting_.start) text += ", from its start: set origin_time to align it";
        return text;
    }

    Fitting fitting_;
    bool is_section_, follows_a_path_ = false;
    std::vector<Part> parts_;
};

std::shared_ptr<const StationRecord> record_at_station(const RunToMatch& run, const Channel& channel) {
    const Model& model = run.model;
    const Scene& scene = model.scene();
    const Record* receiver = channel.field == Channel::echo ? nullptr : scene.find("receiver", channel.receiver);
    if (receiver == nullptr || !waveforms_of(*receiver)) return nullptr;
    const Fitting fitting{waveforms_of(*receiver),
                          *receiver,
                          station_in(channel.name),
                          run.channels.size(),
                          origin_in_run(model, run.birth).value_or(0),
                          scene.duration(),
                          origin_date(scene) ? std::optional(start_date(model, run.birth)) : std::nullopt,
                          band_of_sources(model),
                          geometry_at(model, channel.at).value_or(StationGeometry{}).back_azimuth};
    return scene.contents.derived("observed at " + fitting.station, fitting,
                                  [&] { return std::make_shared<const StationRecord>(fitting, model, run.channels); });
}

}  // namespace

std::vector<const Waveform*> choose_sensor(const std::vector<Waveform>& record, const Texts& names, bool takes_any,
                                           bool wants_pressure) {
    std::vector<const Waveform*> suited;
    std::set<std::string> stations;
    for (const Waveform& waveform : record) {
        if (!(wants_pressure ? is_pressure(waveform.id) : is_ground_motion(waveform.id))) continue;
        suited.push_back(&waveform);
        stations.insert(waveform.id.station);
    }
    auto leader = suited.end();
    for (auto name = names.begin(); name != names.end() && leader == suited.end(); ++name)
        leader = std::ranges::find_if(suited, [&](const Waveform* own) { return answers_to(own->id, *name); });
    if (leader == suited.end() && takes_any && stations.size() == 1) leader = suited.begin();
    if (leader == suited.end()) return {};
    const std::string sensor = (*leader)->id.sensor();
    std::erase_if(suited, [&](const Waveform* own) { return own->id.sensor() != sensor; });
    return suited;
}

// An export from a scene without a date counts from the start of 1970.
bool knows_its_origin(const Waveform& waveform) {
    constexpr Microseconds year = 365LL * 86400 * 1'000'000;
    return waveform.origin || (is_from_wavetank(waveform.id) && waveform.reference >= 0 && waveform.reference < year);
}

double ObservedTraces::peak() const {
    float largest = 0;
    for (const std::vector<float>& trace : traces) {
        for (const float value : trace) largest = std::fmax(largest, std::abs(value));
    }
    return largest;
}

std::optional<ObservedTraces> observed_traces(const RunToMatch& run, const Channel& channel,
                                              std::span<const TraceToMatch> wanted, bool as_displacement) {
    const std::shared_ptr<const StationRecord> record = record_at_station(run, channel);
    if (!record) return std::nullopt;
    ObservedTraces observed{record->times, {}, record->caption};
    double peak = 0;
    for (const TraceToMatch& own : wanted) {
        std::vector<float>& trace = observed.traces.emplace_back(record->along(own.orientation));
        if (as_displacement) integrate(trace, observed.times.interval);
        if (!trace.empty()) peak = std::max(peak, own.peak);
    }
    // One factor for all, so that the components keep their ratios.
    const double own_peak = observed.peak(), factor = record->has_unit || own_peak == 0 ? 1 : peak / own_peak;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        for (float& value : observed.traces[i])
            value = static_cast<float>(value * factor * wanted[i].orientation.component.sign);
    }
    return observed;
}

}  // namespace wt
