// The ripple tank: a damped scalar wave, with walls, moving sources, drops and rain.
#include "kernels/equations/ripple.hpp"

#include <numbers>
#include <random>

#include "engine/model/complete.hpp"
#include "engine/model/host_medium.hpp"
#include "engine/model/physics.hpp"
#include "engine/model/resolution.hpp"
#include "engine/physics/ripple/keys.hpp"
#include "engine/physics/ripple/setup.hpp"
#include "engine/physics/ripple/theories.hpp"

namespace wt {
namespace {

using key::tank::is_drops, key::tank::is_rain, key::tank::radius, key::tank::rate, key::tank::seed;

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
        const double size = drop_radius(source_, grid);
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

    std::vector<Swatch> swatches(const Scene& scene, const Grid& /*grid*/) const override {
        if (kind_of_tank(scene) != TankKind::light) return {};
        return {{"Glass", "A refractive index of 1.5.", {{&key::tank::index, 1.5}}},
                {"Water", "A refractive index of 1.33.", {{&key::tank::index, 1.33}}},
                {"Mirror", "Reflects everything.", {{&key::tank::wall, true}}},
                {"Black", "Soaks light up within a wavelength or two.", {{&key::medium::damping, 1.5e15}}}};
    }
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

    // Heights fall as the square of the speed, so this is 1 for ripples and 1e6 for water as fast as sound.
    double usual_amplitude(const Scene& scene, const Record& /*source*/) const override {
        return std::pow(1e6, std::round(std::log10(background_speed(scene)) / 3));
    }

    void suit_click(const Model& model, Record& source) const override {
        complete_tone(source, model.scene(),
                      source.has(key::source::frequency) ? 0 : suited_frequency(model.scene(), model.grid()));
    }

    double expected_amplitude(const Model& model, const Record& source) const override {
        if (!is_drops(source)) return Acquisition::expected_amplitude(model, source);
        return 0.3 * std::abs(source[key::source::amplitude]) *
               std::sqrt(10 * drop_radius(source, model.grid()) / model.grid().size.length());
    }

    // A drop has the spectrum of a Ricker pulse that is pi radii long.
    Bandwidth bandwidth(const Model& model, const Record& source, double wave_speed) const override {
        if (is_drops(source)) return {2.5 * wave_speed / (std::numbers::pi * drop_radius(source, model.grid()))};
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
         .properties = {{key::tank::speed, Ripple::speed},
                        {key::medium::damping, Ripple::damping},
                        {key::tank::wall, Ripple::wall}},
         .fields = {{"u", "Height", "", Ripple::u}},
         .size = {0.6, 0.4},
         .order = 4,
         .mask = Mask::wall,
         .is_seen_from_above = true,
         .theories = {&theory::interference, &theory::snell, &theory::focus, &theory::doppler, &theory::wavefront},
         .drawing = DrawingHabits{2, "500 mm", "0.1 m/s", "0.2 m/s", {0.15, 0.5}},
         .benchmark = {"speed = 2000", "speed = 3500"}},
        {.adapt_keys = key::tank::adapt,
         .setup = &tank_setup(),
         .medium = part<RippleMedium>(),
         .acquisition = part<RippleAcquisition>()});
    return physics;
}

}  // namespace wt
