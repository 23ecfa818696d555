#include "engine/physics/physics.hpp"

#include <numbers>

#include "engine/sources/wavelet.hpp"
#include "engine/sources/wavelet_emitter.hpp"

namespace wt {

Physics::Physics(Traits traits) : traits_(std::move(traits)) {
    std::vector<ParamInfo> params;
    Section medium{"medium"};
    for (const Property& property : traits_.properties) {
        params.push_back(property.param);
        if (property.param.type == Type::number) medium.params.push_back(property.param);
    }
    sections_ = {key::top::section(), key::grid::section(), key::edges::section(), medium};
    for (const ParamInfo& param : medium.params) sections_.push_back(key::file::section(param));
    sections_.insert(sections_.end(), {key::output::section(), key::view::section(params), key::shape::section(params),
                                       key::source::section(), key::receiver::section()});
}

const Property* Physics::wall() const {
    const auto found =
        std::ranges::find(traits_.properties, Type::flag, [](const Property& property) { return property.param.type; });
    return found == traits_.properties.end() ? nullptr : &*found;
}

const Section& Physics::section(std::string_view name) const {
    const auto found = std::ranges::find(sections_, name, &Section::name);
    if (found == sections_.end()) throw std::logic_error("no section is named " + std::string(name));
    return *found;
}

Section& Physics::section_to_edit(std::string_view name) { return sections_[&section(name) - sections_.data()]; }

void Physics::add_section(Section section) {
    sections_.insert(std::ranges::find(sections_, "output", &Section::name), std::move(section));
}

std::unique_ptr<Emitter> Physics::make_emitter(const Record& source, double now) const {
    return make_wavelet_emitter(source, now);
}

double Physics::expected_amplitude(const Stage& stage, const Record& source) const {
    const bool is_line = key::place::is_line(source);
    const double speed = horizontal_speed(stage.material(source[is_line ? key::place::from : key::place::at]));
    const double amplitude = std::abs(source[key::source::amplitude]),
                 wavelength = speed / source[key::source::frequency];
    // The far fields of the Green's functions in one and two dimensions.
    const double plane = amplitude * wavelength / (4 * std::numbers::pi * speed * speed);
    const double distance = stage.grid().size.length() / 10;
    const double length = is_line ? (source[key::place::to] - source[key::place::from]).length() : 1;
    const double cylindrical = plane * length / std::sqrt(wavelength * distance);
    return is_line ? std::min(plane, cylindrical) : cylindrical;
}

double Physics::highest_frequency(const Stage& /*stage*/, const Record& source, double /*speed*/) const {
    return Wavelet(source).highest_frequency();
}

bool Physics::is_endless(const Record& source) const {
    return Wavelet(source).is_continuous() || source[key::source::repeat] > 0;
}

}  // namespace wt
