#include "engine/physics/elastic/probe.hpp"

#include <fmt/format.h>

#include "engine/base/spectrum.hpp"
#include "engine/model/physics.hpp"
#include "engine/model/wavelet.hpp"
#include "engine/physics/elastic/part_outline.hpp"
#include "engine/physics/elastic/pieces/piece.hpp"
#include "engine/physics/elastic/probe_settings.hpp"
#include "engine/physics/elastic/surface.hpp"
#include "engine/physics/elastic/wedge_front.hpp"
#include "kernels/equations/elastic.hpp"

namespace wt {
namespace {

using enum ProbeKind;

// How far a probe will bend, or drop, to meet a surface.
double give(double width, const Grid& grid) { return 3 * grid.spacing + width / 8; }

class Layout {
public:
    Layout(const Model& model, const Record& source)
        : model_(model), grid_(model.grid()), source_(source), matter_(matter_of(model)) {
        probe_.name = source[key::name];
        probe_.kind = source[key::probe::kind];
        width_ = is(array) ? source[key::probe::elements] * setting(key::probe::pitch) : setting(key::probe::width);
        wave_ = wave_of(source);
        if (is(array)) probe_.array = array_of(source, setting(key::probe::pitch));
    }

    Probe finish() && {
        const Wavelet wavelet(source_);
        probe_.period = 1 / wavelet.frequency();
        const double angle = radians(setting(key::probe::angle));
        probe_.sender = probe_.receiver = {.centre = source_[key::place::at], .width = width_, .angle = angle};
        if (is(ring))
            lay_ring();
        else if (is(immersion) ? immerse(probe_.sender, Point{0, 1}.turned(-angle)) : seat_sender())
            couple();
        if (!probe_.is_pair) probe_.receiver = probe_.sender;

        probe_.zero = delay_of(source_) + probe_.sender.lag + probe_.receiver.lag;
        for (const Aperture::Strip& strip : probe_.sender.strips)
            probe_.ringing = std::max(probe_.ringing, 2 * (strip.delay - probe_.sender.lag));
        probe_.ringing = probe_.is_pair ? 0 : probe_.ringing + wavelet.lead() + probe_.period;
        if (probe_.problem.empty()) review();
        return std::move(probe_);
    }

private:
    bool is(ProbeKind kind) const { return probe_.kind == kind; }
    double setting(const Param<double>& param) const {
        return source_.has(param) ? source_[param] : usual_probe_setting(source_, param, grid_).value();
    }
    Material material_under(const Aperture& aperture) const {
        return model_.material(aperture.centre + aperture.normal * (0.75 * grid_.spacing), Role::part);
    }
    bool is_fluid(Point place) const { return matter_(place) && model_.material(place, Role::part)[Elastic::vs] == 0; }
    bool fail(std::string_view cause) {
        probe_.problem = fmt::format("probe \"{}\" {}", probe_.name, cause);
        return false;
    }

    int asked_for_last() const { return source_[key::probe::first] + source_.value_or(key::probe::active, 1) - 1; }

    double time_to_cross() const {
        const auto [low, high] = corners_of(probe_.ring_places.places);
        return 2 * probe_.zero + std::max(high.x - low.x, high.z - low.z) / probe_.speed;
    }

    void review() {
        const Scene& scene = model_.scene();
        const auto time = [](double seconds) { return format_quantity(seconds, Unit::second, 3); };
        const double opens = scene.table("gate").value_or(key::gate::from, 0.0);
        if (probe_.has_wedge() && !probe_.wedge_angle()) {
            fail("makes a beam that no Perspex wedge could in so slow a part; a real one would need a lower angle");
        } else if ((is(array) || is(ring)) && asked_for_last() > source_[key::probe::elements]) {
            fail(fmt::format("has only {} elements, so its active ones stop short of element {}",
                             source_[key::probe::elements], asked_for_last()));
        } else if (probe_.zero > scene.duration()) {
            fail(fmt::format("is still firing when the run ends, since its frequency is {}",
                             format_quantity(1 / probe_.period, Unit::hertz)));
        } else if (is(ring) && time_to_cross() > scene.duration()) {
            fail(fmt::format("needs a duration of {} for its pulse to cross the ring", time(time_to_cross())));
        } else if (opens > scene.duration()) {
            fail(fmt::format("has a gate that opens at {}, after the run ends at {}", time(opens),
                             time(scene.duration())));
        }
    }

    bool immerse(Aperture& aperture, Point direction) {
        aperture.normal = direction;
        aperture.angle = 0;
        if (is_fluid(aperture.centre)) return true;
        return fail("is out of the fluid; an immersion probe must lie in one, such as water");
    }

    bool seat(Aperture& aperture, double reach) {
        const auto place = nearest_surface(model_, aperture.centre, reach);
        if (!place) return fail(explain_unseated(aperture.centre));
        aperture.centre = *place;
        aperture.normal = inward_normal(matter_, *place, grid_.spacing);
        // The chord across the face gives a better normal than the few cells around its centre.
        const auto left = surface_under(aperture, -0.4 * width_), right = surface_under(aperture, 0.4 * width_);
        if (left && right && width_ > 16 * grid_.spacing) aperture.normal = (*right - *left).unit().turned(radians(90));
        return true;
    }

    std::string explain_unseated(Point place) const {
        const auto surface = nearest_surface(model_, place);
        if (!surface)
            return R"(is off the part, which has no free surface; set edges.top = "free", or paint air above it)";
        return fmt::format("is off the part: the nearest surface is {} away, at {}",
                           format_quantity((*surface - place).length(), Unit::metre, 3),
                           format_place(tidy(*surface, grid_)));
    }

    bool seat_sender() {
        Aperture &sender = probe_.sender, &receiver = probe_.receiver;
        sender.centre = lowered_onto_piece(model_.scene(), sender.centre);
        if (!seat(sender, give(width_, grid_))) return false;
        if (!is(tofd)) return true;
        const double half = setting(key::probe::separation) / 2;
        probe_.is_pair = true;
        receiver.centre = sender.centre + sender.tangent() * half;
        sender.centre = sender.centre - sender.tangent() * half;
        sender.angle = std::abs(sender.angle);
        receiver.angle = -sender.angle;
        if (grid_.contains(tidy(sender.centre, grid_)) && grid_.contains(tidy(receiver.centre, grid_)))
            return seat(sender, half / 2) && seat(receiver, half / 2);
        return fail("is off the part: one of the pair is beyond the model; move it, or lessen the separation");
    }

    void couple() {
        const Material material = material_under(probe_.sender);
        probe_.speed = speed_of(material, wave_);
        if (probe_.speed == 0) return void(fail("is made for shear waves, which the fluid under it cannot carry"));
        probe_.impedance = material[Elastic::density] * probe_.speed;
        if (probe_.array && !activate(*probe_.array)) return;
        const Aperture& sender = probe_.sender;
        probe_.beam = trace_beam(model_, sender.centre, sender.normal, sender.angle, wave_, model_.scene().duration());
        is(array) && probe_.has_wedge() ? cut_foot(*probe_.array) : cut_into_strips(probe_.sender);
        if (is(array) && !probe_.has_wedge()) {
            for (const Aperture::Strip& strip : sender.strips) probe_.array->law.push_back(strip.delay);
        }
        if (source_[key::probe::through]) probe_.is_pair = face_sender(probe_.receiver);
        if (probe_.is_pair) cut_into_strips(probe_.receiver);
    }

    void lay_ring() {
        const RingPlaces& places = probe_.ring_places = ring_places(model_, source_);
        floats_ = !places.is_seated();
        for (const Point place : places.places) probe_.ring.push_back({place, (places.middle - place).unit()});
        double slowest = INFINITY;
        for (Aperture& element : probe_.ring) {
            if (!floats_ && !seat(element, give(0, grid_))) return;
            const Material material = material_under(element);
            if (!grid_.contains(element.centre) || model_.is_masked(material))
                return void(
                    fail(fmt::format("has an element outside the medium, at {}; lessen its diameter, or leave that out",
                                     format_place(tidy(element.centre, grid_)))));
            slowest = std::min(slowest, speed_of(material, wave_));
            probe_.impedance = material[Elastic::density] * speed_of(material, wave_);
        }
        probe_.speed = slowest;
        const std::size_t count = probe_.ring.size(),
                          firing = std::min<std::size_t>(source_[key::probe::first], count) - 1;
        // Narrow enough to send its wave every way.
        const double width = std::min(slowest * probe_.period / 5, (places.places[1] - places.places[0]).length() / 2);
        for (Aperture& element : probe_.ring) {
            element.width = std::max(width, grid_.spacing / 2);
            cut_into_strips(element);
        }
        probe_.sender = probe_.ring[firing];
        probe_.receiver = probe_.ring[(firing + count / 2) % count];
        probe_.is_pair = true;
        probe_.beam =
            trace_beam(model_, probe_.sender.centre, probe_.sender.normal, 0, wave_, model_.scene().duration());
    }

    // Narrows the sender to the active elements, and moves it to where the middle of their beam enters the part.
    bool activate(ArrayLayout& layout) {
        Aperture& sender = probe_.sender;
        layout.seat = sender.centre;
        layout.normal = sender.normal;
        if (layout.has_wedge() && !source_.has(key::probe::angle))
            sender.angle = std::clamp(angle_in_part(layout.slope, probe_.speed), radians(-80), radians(80));
        const ArrayLayout::Ray ray = layout.ray_from(layout.middle(), tilt_in_wedge(sender.angle, probe_.speed));
        if (layout.has_wedge() && std::abs(ray.steering) > radians(60))
            return fail(fmt::format("cannot steer to {:.3g}° from a wedge whose own beam is at {:.3g}°",
                                    degrees(sender.angle), degrees(angle_in_part(layout.slope, probe_.speed))));
        if (ray.exit != 0) sender.centre = surface_under(sender, ray.exit).value_or(layout.in_scene({ray.exit, 0}));
        const double widening = layout.has_wedge() ? std::cos(ray.steering) / std::cos(ray.steering + layout.slope) : 1;
        sender.width = probe_.receiver.width = layout.active * layout.pitch * widening;
        return true;
    }

    // Puts the receiver where the beam leaves the part, looking back along it.
    bool face_sender(Aperture& receiver) {
        const std::vector<Beam::Vertex>& vertices = probe_.beam.vertices;
        for (std::size_t i = 1; i + 1 < vertices.size(); ++i) {
            const Point back = (vertices[i - 1].at - vertices[i].at).unit(),
                        on = (vertices[i + 1].at - vertices[i].at).unit();
            receiver.centre = vertices[i].at;
            if (!is(immersion) && vertices[i].turn == Beam::Turn::reflection && seat(receiver, give(width_, grid_))) {
                receiver.angle = std::atan2(back.dot(receiver.tangent()), back.dot(receiver.normal));
                return true;
            }
            receiver.centre =
                receiver.centre + on * std::min(vertices[1].path, 0.8 * (vertices[i + 1].path - vertices[i].path));
            if (is(immersion) && i > 1 && model_.material(receiver.centre, Role::part)[Elastic::vs] == 0)
                return immerse(receiver, on * -1);
        }
        return fail("finds no far side of the part to listen on, so it listens to its own echo");
    }

    std::optional<Point> surface_under(const Aperture& aperture, double offset) const {
        const Point place = aperture.centre + aperture.tangent() * offset;
        if (floats_) return place;
        if (is(immersion) && !is_fluid(place)) return std::nullopt;
        const Point toward = aperture.normal * (matter_(place) ? -1 : 1);
        const auto found = is(immersion) ? place : crossing(matter_, place, toward, give(width_, grid_), grid_.spacing);
        return found && (grid_.nearest_inside(*found) - *found).length() < grid_.spacing ? found : std::nullopt;
    }

    // Against the centre: the strips that are furthest from the focus, or from a plane front, fire first.
    double delay_at(const Aperture& aperture, double offset) const {
        const double focus = source_[key::probe::focus], sine = std::sin(aperture.angle);
        if (focus == 0) return offset * sine / probe_.speed;
        return (focus - std::hypot(focus * sine - offset, focus * std::cos(aperture.angle))) / probe_.speed;
    }

    // A Tukey window, at a share of the face from its middle.
    double gain_at(double share) const {
        const double from_end = 1 - 2 * std::abs(share), taper = is(ring) ? 0 : source_[key::probe::taper];
        return from_end >= taper ? 1 : fade_in(from_end / taper);
    }

    int pieces(double length) const { return static_cast<int>(std::ceil(length / grid_.spacing * (1 - 1e-9))); }

    void cut_into_strips(Aperture& aperture) {
        const bool has_elements = is(array) && !probe_.has_wedge();
        const double width = aperture.width;
        const int strips = has_elements ? probe_.array->active : pieces(width), patches = pieces(width / strips);
        // A wedge keeps a tenth of its width of Perspex under the lower end of its crystal.
        const double stand_off = probe_.has_wedge() ? 0.1 * width / wedge_speed : 0, pitch = width / strips;
        int missed = 0;
        for (int i = 0; i < strips; ++i) {
            const double offset = (i + 0.5) * pitch - width / 2;
            Aperture::Strip strip{offset, delay_at(aperture, offset)};
            for (int j = 0; j < patches; ++j) {
                const auto place = surface_under(aperture, offset + ((j + 0.5) / patches - 0.5) * pitch);
                if (place) {
                    strip.patches.push_back({*place, gain_at(offset / width) * pitch / patches});
                } else {
                    ++missed;
                }
            }
            aperture.strips.push_back(std::move(strip));
        }
        // The strips of a crystal follow the grid, and its timing must not.
        const double end = (has_elements ? width - pitch : width) / 2;
        aperture.lag = stand_off - std::min({delay_at(aperture, -end), delay_at(aperture, end), 0.0});
        for (Aperture::Strip& strip : aperture.strips) strip.delay += aperture.lag;
        aperture.push = is(contact) && wave_ == Wave::shear ? aperture.tangent() : aperture.normal;
        check_contact(missed, strips * patches);
    }

    void check_contact(int missed, int patches) {
        if (4 * missed <= patches) return;
        const int percent = 100 * missed / patches;
        fail(is(immersion) ? fmt::format("is partly out of the fluid: {} % of its face is dry", percent)
                           : fmt::format("is partly off the part: {} % of its face touches nothing", percent));
    }

    void cut_foot(ArrayLayout& layout) {
        Aperture& sender = probe_.sender;
        const WedgeFront front(layout, {sender.angle, source_[key::probe::focus], probe_.speed, probe_.period});
        layout.law = front.law();
        sender.lag = front.lag();
        sender.push = sender.normal;
        const double length = std::min(front.span().high - front.span().low, 4 * grid_.size.length());
        const int strips = std::max(pieces(length), 1);
        const double pitch = length / strips;
        double heard = 0, face = 0;
        int missed = 0;
        for (int i = 0; i < strips; ++i) {
            const double offset = front.span().low + (i + 0.5) * pitch;
            const WedgeFront::Arrival arrival = front.at(offset);
            const auto place = surface_under(sender, offset);
            sender.strips.push_back({offset, arrival.time});
            const double weight = arrival.strength * gain_at(arrival.share) * pitch;
            if (place) {
                sender.strips.back().patches.push_back({*place, weight});
            } else {
                ++missed;
            }
            heard += place ? weight : 0;
            face += gain_at(layout.active == 1 ? 0 : (i + 0.5) / strips - 0.5) / strips;
        }
        // By reciprocity, so that the unsteered beam hears the mean velocity of its part of the foot.
        sender.sensitivity = heard * std::cos(layout.slope) / (face * layout.active * layout.pitch);
        check_contact(missed, strips);
    }

    const Model& model_;
    const Grid& grid_;
    const Record& source_;
    Region matter_;
    Wave wave_;
    double width_;
    bool floats_ = false;  // of a ring
    Probe probe_;
};

}  // namespace

std::optional<double> Probe::wedge_angle() const {
    const double sine = std::abs(std::sin(sender.angle)) * wedge_speed / speed;
    return sine < 1 ? std::optional(std::asin(sine)) : std::nullopt;
}

Probe lay_out(const Model& model, const Record& source) { return Layout(model, source).finish(); }

Aperture element_of(const Model& model, Record source, int element) {
    source.set(key::probe::first, element + 1.0).set(key::probe::active, 1.0).set(key::probe::taper, 0.0);
    return lay_out(model, source).sender;
}

std::vector<Probe> probes_of(const Model& model) {
    std::vector<Probe> probes;

    const std::span<const Record> sources = model.scene().sources();
    double loudest = 1e-30;  // sets the height for a probe that only listens
    for (const Record& source : sources) loudest = std::max(loudest, std::abs(source[key::source::amplitude]));
    for (const Record& source : sources) {
        if (!key::probe::is_probe(source)) continue;
        Probe& probe = probes.emplace_back(lay_out(model, source));
        const double amplitude = std::abs(source[key::source::amplitude]);
        if (probe.impedance > 0)
            probe.full_height = (probe.kind == immersion ? 1
                                 : probe.is_ring()       ? ring_strength
                                                         : 2) *
                                (amplitude > 0 ? amplitude : loudest) / probe.impedance;
    }
    return probes;
}

Point resting_place(const Model& model, const Record& source, Point place) {
    const Grid& grid = model.grid();
    place = grid.nearest_inside(place);
    if (source[key::probe::kind] != immersion && source[key::probe::kind] != ring)
        place = nearest_surface(model, place).value_or(place);
    return grid.nearest_inside(tidy(place, grid));
}

}  // namespace wt
