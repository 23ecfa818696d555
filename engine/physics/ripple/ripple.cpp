// The ripple tank: a damped scalar wave, with walls, moving sources, drops and rain.
#include "kernels/equations/ripple.hpp"

#include <numbers>
#include <random>

#include "engine/model/complete.hpp"
#include "engine/model/host_medium.hpp"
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

double radius_of(const Record& source, const Grid& grid) { return source.value_or(radius, 8 * grid.usual_spacing()); }

// The water within `reach` of a place that no wall cuts off from it. Each weight is the distance.
std::vector<Share> water_around(const Model& model, Point place, double reach) {
    const Grid& grid = model.grid();
    const Rect first = grid.cell_at(place);
    const Rect cells = first.grown(static_cast<int>(std::min(reach / grid.spacing, 1e7)) + 1).cut_to(grid.reach());
    std::vector<bool> seen(cells.area());
    std::vector<Share> water;
    HostMedium<Ripple> medium(model);
    const auto is_water = [&](int x, int z) {
        if (model.is_masked(model.material(x, z))) return false;
        return model.is_even_near(grid.centre_of(x, z), 1, Ripple::wall) ||
               water_in(covers_around<Ripple>(medium.at(x, z))) > 0;
    };
    const auto visit = [&](int x, int z) {
        if (!cells.contains(x, z)) return;
        const std::size_t index = static_cast<std::size_t>(z - cells.z0) * cells.width() + (x - cells.x0);
        if (seen[index]) return;
        seen[index] = true;
        const double distance = (grid.centre_of(x, z) - place).length();
        if (distance <= reach && is_water(x, z)) water.push_back({x, z, distance});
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

class RippleSetup final : public Setup {
public:
    // A performance has a number for its detail, and must have the same drops.
    void complete(Scene& scene, const Grid& grid) const override {
        if (!has_auto_detail(scene) && shortening_of(scene) == 1) return;
        for (Record& source : scene.records_to_edit("source"))
            fill(source, radius, rounded(radius_of(source, grid), 6));
    }
};

class RippleMedium final : public Medium {
public:
    bool is_masked(const Material& material) const override { return material[Ripple::wall] >= 0.5F; }

    Neighbourhood neighbourhood(const Model& model, Point place, int cells, double slack) const override {
        if (model.is_even_near(place, cells, Ripple::wall) && !is_masked(model.material(place))) return {};
        HostMedium<Ripple> medium(model);
        const auto water = [&](int x, int z) -> double {
            const Gap gap = gap_at(covers_around<Ripple>(medium.at(x, z)));
            return gap.exists() ? gap.clear : mixture_at<Ripple>(medium.at(x, z)).body.share();
        };
        return {model.grid(), place, cells, {water, [&](Point at) { return !is_masked(model.material(at)); }}, slack};
    }

    double source_damping(const Material& material) const override { return material[Ripple::damping]; }
};

class RippleAcquisition final : public Acquisition {
public:
    std::unique_ptr<Emitter> make_emitter(const Record& source, double now) const override {
        return is_drops(source) ? std::make_unique<Drops>(source, now) : Acquisition::make_emitter(source, now);
    }

    // The same volume raises part of a cell further.
    std::vector<Tap> source_taps(const Model& model, const std::vector<Share>& shares) const override {
        std::vector<Tap> taps = Acquisition::source_taps(model, shares);
        if ((model.painting().varying() & bit(Ripple::wall)) == 0 || !model.grid().cuts_cells()) return taps;
        HostMedium<Ripple> medium(model);
        for (Tap& tap : taps) {
            if (model.is_even_near(model.grid().centre_of(tap.x, tap.z), 1, Ripple::wall)) continue;
            const float area = Ripple::area_of(medium.at(tap.x, tap.z));
            tap.weight = area > 0 ? tap.weight / area : 0;
        }
        return taps;
    }

    // Heights fall as the square of the speed, so this is 1 for water, 1e6 for sound and 1e18 for light.
    double usual_amplitude(const Scene& scene, const Record& /*source*/) const override {
        return std::pow(1e6, std::round(std::log10(background_speed(scene)) / 3));
    }

    double expected_amplitude(const Model& model, const Record& source) const override {
        if (!is_drops(source)) return Acquisition::expected_amplitude(model, source);
        return 0.3 * std::abs(source[key::source::amplitude]) *
               std::sqrt(10 * radius_of(source, model.grid()) / model.grid().size.length());
    }

    // A drop has the spectrum of a Ricker pulse that is pi radii long.
    Bandwidth bandwidth(const Model& model, const Record& source, double wave_speed) const override {
        if (is_drops(source)) return {2.5 * wave_speed / (std::numbers::pi * radius_of(source, model.grid()))};
        const Bandwidth band = Acquisition::bandwidth(model, source, wave_speed);
        const double mach = source[key::source::velocity].length() / wave_speed;
        if (mach == 0) return band;
        // Ahead of a moving source, up to what its width lets out.
        const double doppler = std::clamp(1 / std::abs(1 - mach), 1.0, 2.5);
        return {band.highest * doppler, band.centre * doppler, band.spread};
    }

    void shorten(Record& source, double factor) const override {
        Acquisition::shorten(source, factor);
        if (source.has(radius)) source.set(radius, std::max(source[radius] / factor, radius.range.low));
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
         .second_order_solver = solver_for<Ripple2>,
         .properties = {{speed, Ripple::speed}, {key::medium::damping, Ripple::damping}, {solid, Ripple::wall}},
         .fields = {{"u", "Height", "", Ripple::u}},
         .size = {0.6, 0.4},
         .order = 4,
         .mask = Mask::wall,
         .theories = {&theory::interference, &theory::snell, &theory::doppler, &theory::wavefront},
         .drawing = DrawingHabits{2, "500 mm", "0.1 m/s", "0.2 m/s", {0.15, 0.5}},
         .benchmark = {"speed = 2000", "speed = 3500"}},
        {.adapt_keys = adapt_keys,
         .setup = part<RippleSetup>(),
         .medium = part<RippleMedium>(),
         .acquisition = part<RippleAcquisition>()});
    return physics;
}

}  // namespace wt
