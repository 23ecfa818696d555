// The ripple tank: a damped scalar wave, with walls, moving sources, drops and rain.
#include "kernels/equations/ripple.hpp"

#include <numbers>
#include <random>

#include "engine/model/physics.hpp"
#include "engine/physics/ripple/theories.hpp"

namespace wt {
namespace {

using Basis = Slider::Basis;

bool is_rain(const Record& source) { return source[key::source::kind] == "rain"; }
bool is_drops(const Record& source) { return source[key::source::kind] != "pressure"; }

// clang-format off
const Param<double> speed({.key = "speed", .label = "Speed", .unit = Unit::speed, .range = {1e-4, 1e9},
    .slider = {0.3, 2, Basis::speed, true}, .fallback = 0.2, .effect = Effect::medium, .panel = Panel::model,
    .help = "Speed of the ripples; in a real tank, shallow water is slow."});
const Param<bool> solid({.key = "wall", .label = "Wall", .fallback = false, .effect = Effect::medium,
    .help = "A wall reflects waves upright; false opens one painted before."});
const Param<double> radius({.key = "radius", .label = "Radius", .unit = Unit::metre, .range = {1e-9, 1e9},
    .slider = {3, 30, Basis::cell, true}, .applies = is_drops,
    .help = "Radius of a drop, whose height is the amplitude; by default eight cells."});
const Param<double> rate({.key = "rate", .label = "Rate", .unit = Unit::per_second, .range = {1e-6, 1e9},
    .slider = {0.05, 10, Basis::frequency, true}, .fallback = 5.0, .applies = is_rain,
    .help = "Drops of rain each second, over the whole tank."});
const Param<int> seed({.key = "seed", .label = "Seed", .range = {0, 1e9}, .slider = {0, 100}, .fallback = 1.0,
    .applies = is_rain, .help = "Chooses where and when the rain falls."});
// clang-format on

double radius_of(const Record& source, const Grid& grid) { return source.value_or(radius, 8 * grid.spacing); }

// The water within `reach` of a place that no wall cuts off from it. Each weight is the distance.
std::vector<Share> water_around(const Model& model, Point place, double reach) {
    const Grid& grid = model.grid();
    const Rect first = grid.cell_at(place);
    const Rect cells = first.grown(static_cast<int>(std::min(reach / grid.spacing, 1e7)) + 1).cut_to(grid.reach());
    std::vector<bool> seen(cells.area());
    std::vector<Share> water;
    const auto visit = [&](int x, int z) {
        if (!cells.contains(x, z)) return;
        const std::size_t index = static_cast<std::size_t>(z - cells.z0) * cells.width() + (x - cells.x0);
        if (seen[index]) return;
        seen[index] = true;
        const double distance = (grid.centre_of(x, z) - place).length();
        if (distance <= reach && !model.is_masked(model.material(x, z))) water.push_back({x, z, distance});
    };
    visit(first.x0, first.z0);
    for (std::size_t next = 0; next < water.size();) {
        const Share cell = water[next++];
        for (const int step : {-1, 1}) {
            visit(cell.x + step, cell.z);
            visit(cell.x, cell.z + step);
        }
    }
    return water;
}

// Drops are released from rest. Each is a hump in a moat of the same volume, so rain does not fill the tank.
class Drops final : public Emitter {
public:
    Drops(Record source, double now)
        : source_(std::move(source)), born_(now), next_(now + source_.value_or(key::source::delay, 0.0)) {}

    std::unique_ptr<Emitter> clone() const override { return std::make_unique<Drops>(*this); }
    void change(const Record& source, double now) override {
        source_ = source;
        next_ = std::max(now, count_ > 0 ? last_ + pause() : born_ + source_.value_or(key::source::delay, 0.0));
    }
    void stop(double /*now*/) override { stopped_ = true; }
    bool finished() const override { return stopped_; }

    void emit(const Model& model, const Interval& steps, DriveBuilder& drive) override {
        for (int step = 0; step < steps.count && !stopped_; ++step) {
            if (next_ > steps.time(step + 1)) continue;
            const int column = drive.add_signal();
            drive.signal(step, column) = static_cast<float>(source_[key::source::amplitude]);
            add_drop(model, column, drive.taps());
            last_ = std::max(next_, steps.time(step));  // no more than one drop a step
            ++count_;
            next_ = last_ + pause();
        }
    }

private:
    // From 0 to 1, the same for the same drop of the same rain. The standard fixes every output of seed_seq.
    double random(unsigned which) const {
        std::array<std::uint32_t, 1> word{};
        std::seed_seq({static_cast<unsigned>(source_[seed]), count_, which}).generate(word.begin(), word.end());
        return (word[0] + 0.5) / 0x1p32;
    }

    double pause() const {
        if (is_rain(source_)) return -std::log(random(0)) / source_[rate];
        return source_[key::source::repeat] > 0 ? source_[key::source::repeat]
                                                : std::numeric_limits<double>::infinity();
    }

    void add_drop(const Model& model, int column, std::vector<Tap>& taps) const {
        const Grid& grid = model.grid();
        const Point centre =
            is_rain(source_) ? Point{grid.size.x * random(1), grid.size.z * random(2)} : source_[key::place::at];
        const double size = radius_of(source_, grid);
        constexpr double extent = 3.75;  // radii, beyond which the moat is under 1e-5 deep
        const std::vector<Share> water = water_around(model, centre, extent * size);
        double hump = 0, moat = 0;
        for (const auto& [x, z, distance] : water) {
            const double r = distance / size;
            hump += std::exp(-r * r);
            moat += r * r * std::exp(-r * r);
        }
        // A wall or an edge cuts more from one than from the other, so the moat is deepened to match.
        const double depth = hump / std::max(moat, 0.1 * hump);
        for (const auto& [x, z, distance] : water) {
            const double r = distance / size;
            taps.push_back({x, z, Ripple::u, static_cast<float>((1 - depth * r * r) * std::exp(-r * r)), column});
        }
    }

    Record source_;
    double born_, next_, last_ = 0;
    unsigned count_ = 0;
    bool stopped_ = false;
};

void adapt_keys(Schema& schema) {
    const auto param = [&](const ParamInfo& shared) -> ParamInfo& { return schema.param_to_edit("source", shared); };
    param(key::source::wavelet).applies = [](const Record& r) { return !is_drops(r); };
    param(key::source::kind).choices = {"pressure", "drop", "rain"};
    param(key::source::kind).help =
        "A dipper is the w of u_tt + K u_t = c² Δu + w δ(x); a drop falls from rest; rain falls anywhere.";
    param(key::source::repeat).applies = [](const Record& r) { return !is_rain(r) && r.uses(key::source::repeat); };
    param(key::place::at).applies = [](const Record& r) { return !is_rain(r) && r.uses(key::place::at); };
    param(key::place::from).applies =
        param(key::place::to).applies = [](const Record& r) { return !is_drops(r) && key::place::is_line(r); };
    schema.add_params("source", {key::source::velocity, radius, rate, seed}, key::place::to);
}

class RippleMedium final : public Medium {
public:
    bool is_masked(const Material& material) const override { return material[Ripple::wall] >= 0.5F; }

    double source_damping(const Material& material) const override { return material[Ripple::damping]; }
};

class RippleAcquisition final : public Acquisition {
public:
    std::unique_ptr<Emitter> make_emitter(const Record& source, double now) const override {
        return is_drops(source) ? std::make_unique<Drops>(source, now) : Acquisition::make_emitter(source, now);
    }

    double expected_amplitude(const Model& model, const Record& source) const override {
        if (!is_drops(source)) return Acquisition::expected_amplitude(model, source);
        return 0.3 * std::abs(source[key::source::amplitude]) *
               std::sqrt(10 * radius_of(source, model.grid()) / model.grid().size.length());
    }

    // A drop has the spectrum of a Ricker pulse that is pi radii long.
    double highest_frequency(const Model& model, const Record& source, double wave_speed) const override {
        if (!is_drops(source)) return Acquisition::highest_frequency(model, source, wave_speed);
        return 2.5 * wave_speed / (std::numbers::pi * radius_of(source, model.grid()));
    }

    bool is_endless(const Record& source) const override {
        return is_drops(source) ? is_rain(source) || source[key::source::repeat] > 0 : Acquisition::is_endless(source);
    }
};

}  // namespace

const Physics& ripple() {
    static const Physics physics(
        {.name = "ripple",
         .title = "Ripple tank",
         .solver = solver_for<Ripple>,
         .properties = {{speed, Ripple::speed}, {key::medium::damping, Ripple::damping}, {solid, Ripple::wall}},
         .fields = {{"u", "Height", "", Ripple::u}},
         .size = {0.6, 0.4},
         .cells_per_wavelength = 10,
         .mask = Mask::wall,
         .theories = {&theory::interference, &theory::snell, &theory::doppler, &theory::wavefront},
         .drawing = DrawingHabits{2, "500 mm", "0.1 m/s", "0.2 m/s", {0.15, 0.5}},
         .benchmark = {"speed = 2000", "speed = 3500"}},
        {.adapt_keys = adapt_keys, .medium = part<RippleMedium>(), .acquisition = part<RippleAcquisition>()});
    return physics;
}

}  // namespace wt
