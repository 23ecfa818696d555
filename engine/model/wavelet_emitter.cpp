#include "engine/model/wavelet_emitter.hpp"

#include <map>

#include "engine/model/physics.hpp"
#include "engine/model/wavelet.hpp"

namespace wt {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

// A smooth rise from 0 to 1.
struct Fade {
    double start = never, length = 1;

    double at(double time) const {
        const double s = std::clamp((time - start) / length, 0.0, 1.0);
        return s * s * s * (10 + s * (6 * s - 15));
    }
};

// Folds a straight path into [0, size], like a ball between two cushions.
double bounced(double position, double size) { return std::abs(std::remainder(position, 2 * size)); }

// A source between two edits.
class Voice {
public:
    Voice(const Record& source, double now)
        : source_(source),
          wavelet_(source),
          repeat_(source[key::source::repeat] > 0 ? std::max(source[key::source::repeat], 1 / wavelet_.frequency())
                                                  : 0),
          velocity_(source[key::source::velocity]),
          born_(now),
          began_(now),
          origin_(now + delay_of(source)),
          rise_{origin_, fade_length()} {
        if (wavelet_.is_continuous()) origin_ -= source[key::source::phase] / 360 / wavelet_.frequency();
    }

    // Ends this voice, and returns the one that takes over from it.
    Voice hand_over(const Record& source, double now) {
        Voice next(source, born_);
        next.began_ = now;
        if (source.has(key::source::velocity)) next.head_start_ = path(now);
        const bool sounded = wavelet_.is_continuous() ? rise_.start < now : pulses_before(now) > 0;
        next.last_peak_ = sounded && !wavelet_.is_continuous() ? peak(pulses_before(now) - 1) : last_peak_;
        stop(now);
        if (next.wavelet_.is_continuous()) {
            next.rise_.start = std::max(next.rise_.start, now);
            next.last_peak_ = -never;
            if (sounded && wavelet_.is_continuous()) next.continue_from(*this, now);
        } else {
            if (next.last_peak_ > -never) next.origin_ = next.repeat_ > 0 ? next.last_peak_ + next.repeat_ : never;
            if (now > born_) next.origin_ = std::max(next.origin_, now + next.wavelet_.lead());
        }
        return next;
    }

    void stop(double now) {
        pulses_ = pulses_before(now);
        fall_ = {now, fade_length()};
        if (rise_.start >= now) rise_ = fall_;  // it never sounded, and now never will
        end_ = wavelet_.is_continuous() ? std::max(now + fall_.length, rise_.start + rise_.length)
               : pulses_ > 0            ? peak(pulses_ - 1) + wavelet_.lead()
                                        : now;
    }

    bool finished() const { return time_ > end_ + lag_ && is_drained(); }

    Point travel(const Grid& grid, double time) const {
        if (key::place::is_line(source_) || path(time) == Point{}) return {};
        const Point start = source_[key::place::at], free = start + path(time);
        return Point{bounced(free.x, grid.size.x), bounced(free.z, grid.size.z)} - start;
    }

    void emit(const Model& model, const Interval& steps, DriveBuilder& drive) {
        if (time_ == -never) time_ = steps.time(-0.5);
        const auto sounds = [&] { return !is_drained() || !is_silent(time_ - lag_, steps.time(steps.count)); };
        // A new medium may change the delays, and so whether it sounds. A probe that was off the part has none yet.
        if (revision_ != model.revision() && (lag_ > 0 || elements_.empty() || sounds())) settle(model, steps.time(0));
        if (sounds()) velocity_ == Point{} ? emit_in_place(steps, drive) : emit_moving(model, steps, drive);
        time_ = steps.time(steps.count - 0.5);
    }

private:
    bool is_drained() const {
        return std::ranges::all_of(flows_, [](double flow) { return flow == 0; });
    }
    double fade_length() const { return 2 / wavelet_.frequency(); }
    double peak(double index) const { return origin_ + index * repeat_; }
    Point path(double time) const { return head_start_ + velocity_ * (time - began_); }

    // Both fades are alike, so the two voices sum to a steady wave.
    void continue_from(Voice& old, double now) {
        const double cycle = (now - old.origin_) * old.wavelet_.frequency() +
                             (source_[key::source::phase] - old.source_[key::source::phase]) / 360;
        origin_ = now - cycle / wavelet_.frequency();
        rise_ = old.fall_ = {now, std::max(fade_length(), old.fade_length())};
        old.end_ = std::max(now + rise_.length, old.rise_.start + old.rise_.length);
    }

    // How many pulses have begun. One that starts at `time`, to rounding, has not.
    double pulses_before(double time) const {
        const double since_first = time - (origin_ - wavelet_.lead()) - 1e-9 * wavelet_.lead();
        if (since_first <= 0 || time <= began_) return 0;
        return std::min(pulses_, repeat_ > 0 ? std::ceil(since_first / repeat_) : 1);
    }

    // The pulses that overlap a time span, as [first, last).
    std::pair<double, double> pulses_in(double from, double to) const {
        if (origin_ == never) return {0, 0};
        const double lead = wavelet_.lead();
        if (repeat_ == 0) return {0, from < origin_ + lead && to > origin_ - lead ? std::min(pulses_, 1.0) : 0};
        return {std::max(0.0, std::ceil((from - origin_ - lead) / repeat_)),
                std::min(pulses_, std::floor((to - origin_ + lead) / repeat_) + 1)};
    }

    bool is_silent(double from, double to) const {
        if (wavelet_.is_continuous()) return to <= rise_.start || from > end_;
        const auto [first, last] = pulses_in(from, to);
        return first >= last;
    }

    double integral_between(double from, double to, const Signal* own = nullptr) {
        if (wavelet_.is_continuous()) {
            const auto integral = [&](double t) {
                if (t != last_wave_.time) last_wave_ = {t, wavelet_.integral(t - origin_)};
                return (rise_.at(t) - fall_.at(t)) * last_wave_.integral;
            };
            const double before = integral(from);
            return integral(to) - before;
        }
        const auto integral = [&](double t) {
            return own != nullptr ? wavelet_.integral(t, *own) : wavelet_.integral(t);
        };
        double sum = 0;
        for (auto [pulse, last] = pulses_in(from, to); pulse < last;) {
            // Pulses that lie wholly within the span all add the same, however many there are.
            const bool whole = repeat_ > 0 && peak(pulse) - wavelet_.lead() >= from;
            const double alike =
                whole ? std::clamp(std::floor((to - wavelet_.lead() - peak(pulse)) / repeat_), 1.0, last - pulse) : 1;
            sum += alike * (integral(to - peak(pulse)) - integral(from - peak(pulse)));
            pulse = std::max(pulse + alike, std::nextafter(pulse, last));
        }
        return sum;
    }

    // What an element adds to the field over one step, for each unit of tap weight.
    double next_signal(std::size_t element, const Interval& steps, int step) {
        const double delay = elements_[element].delay;
        if (!elements_[element].integrates && !elements_[element].is_half_step)
            return amplitude_ * integral_between(steps.time(step) - delay, steps.time(step + 1) - delay);
        const double from = (step == 0 ? time_ : steps.time(step - 0.5)) - delay, to = steps.time(step + 0.5) - delay;
        if (elements_[element].is_half_step) return amplitude_ * integral_between(from, to, elements_[element].signal);
        // A Gaussian leaves a steady flow behind. Once its voice has ended, that drains within a few periods.
        const double kappa = 0.5 * steps.dt * (damping_ + (to > end_ ? 4 * wavelet_.frequency() : 0));
        const double push = integral_between(from, to);
        double& flow = flows_[element];
        flow = ((1 - kappa) * flow + push) / (1 + kappa);
        if (push == 0 && std::abs(flow) * wavelet_.frequency() < 1e-7) flow = 0;
        return amplitude_ * flow * steps.dt;
    }

    void settle(const Model& model, double now) {
        revision_ = model.revision();
        const Points ends = places_of(source_);
        const Point middle = between(ends.front(), ends.back(), 0.5) + travel(model.grid(), now);
        damping_ = model.physics().medium().source_damping(model.material(middle));
        Record moved = source_;
        if (ends.size() == 1) moved.set(key::place::at, middle);
        elements_ = model.physics().acquisition().source_elements(model, moved);
        flows_.resize(elements_.size());
        lag_ = elements_.empty() ? 0 : std::ranges::max(elements_, {}, &Element::delay).delay;
    }

    void emit_in_place(const Interval& steps, DriveBuilder& drive) {
        for (std::size_t element = 0; element < elements_.size(); ++element) {
            const int column = drive.add_signal();
            for (int step = 0; step < steps.count; ++step)
                drive.signal(step, column) = static_cast<float>(next_signal(element, steps, step));
            for (Tap tap : elements_[element].taps) {
                tap.column = column;
                drive.taps().push_back(tap);
            }
        }
    }

    // Each cell on the way gets a signal of its own, so the source glides rather than jumps.
    void emit_moving(const Model& model, const Interval& steps, DriveBuilder& drive) {
        std::map<std::tuple<int, int, int>, int> columns;
        for (int step = 0; step < steps.count; ++step) {
            const Point place = source_[key::place::at] + travel(model.grid(), steps.time(step + 0.5));
            damping_ = model.physics().medium().source_damping(model.material(place));
            const double signal = next_signal(0, steps, step);
            for (const Tap& tap : model.physics().acquisition().source_taps(
                     model, model.shares_in_motion(place, velocity_.length(), source_[key::source::frequency]))) {
                const auto [entry, is_new] = columns.try_emplace({tap.x, tap.z, tap.field});
                if (is_new) drive.taps().push_back({tap.x, tap.z, tap.field, 1, entry->second = drive.add_signal()});
                drive.signal(step, entry->second) = static_cast<float>(signal * tap.weight);
            }
        }
    }

    Record source_;
    Wavelet wavelet_;
    double amplitude_ = source_[key::source::amplitude], repeat_;
    Point velocity_, head_start_;
    double born_, began_;  // when the source appeared, and when this voice took over
    double origin_;        // the wavelet's time zero
    Fade rise_, fall_;
    double pulses_ = never, last_peak_ = -never, end_ = never;

    // A step starts where the last one ended.
    struct WaveAt {
        double time = -never, integral = 0;
    };
    WaveAt last_wave_;
    double time_ = -never;        // the middle of the last step
    std::vector<double> flows_;   // the wavelet's integral by then, for each element
    std::uint64_t revision_ = 0;  // of the model that the rest were made for
    double damping_ = 0, lag_ = 0;
    std::vector<Element> elements_;
};

class WaveletEmitter final : public Emitter {
public:
    WaveletEmitter(const Record& source, double now) : voices_{Voice(source, now)} {}

    std::unique_ptr<Emitter> clone() const override { return std::make_unique<WaveletEmitter>(*this); }
    void emit(const Model& model, const Interval& steps, DriveBuilder& drive) override {
        for (Voice& voice : voices_) voice.emit(model, steps, drive);
        std::erase_if(voices_, [](const Voice& voice) { return voice.finished(); });
        before_edits_.reset();
    }
    // Of several edits between two steps, only the last counts.
    void change(const Record& source, double now) override {
        if (before_edits_) {
            voices_.pop_back();
            voices_.back() = *before_edits_;
        }
        before_edits_ = voices_.back();
        voices_.push_back(voices_.back().hand_over(source, now));
    }
    void stop(double now) override { voices_.back().stop(now); }
    bool finished() const override { return voices_.empty(); }
    Point travel(const Grid& grid, double now) const override { return voices_.back().travel(grid, now); }

private:
    std::vector<Voice> voices_;          // the last is the present one; the others are dying away
    std::optional<Voice> before_edits_;  // the present one as of the last step, if it has been edited since
};

}  // namespace

std::unique_ptr<Emitter> make_wavelet_emitter(const Record& source, double now) {
    return std::make_unique<WaveletEmitter>(source, now);
}

}  // namespace wt
