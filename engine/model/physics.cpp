#include "engine/model/physics.hpp"

#include <fmt/format.h>

#include <numbers>

#include "engine/model/drawn_medium.hpp"
#include "engine/model/materials.hpp"
#include "engine/model/model_file.hpp"
#include "engine/model/receiver_files.hpp"
#include "engine/model/shapes.hpp"
#include "engine/model/wavelet.hpp"
#include "engine/model/wavelet_emitter.hpp"
#include "engine/model/wavelet_table.hpp"
#include "engine/studies/theory/theory.hpp"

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
    sections_.insert(sections_.end(), {key::picture::section(), key::picture::colour_section(params),
                                       key::output::section(), key::view::section(params), key::shape::section(params),
                                       key::source::section(), key::receiver::section()});

    for (const Theory* theory : traits_.theories)
        param_to_edit("view", key::view::theory).choices.push_back(theory->name);
    for (const ParamInfo* tool : {&key::view::ruler, &key::view::protractor, &key::view::profile})
        param_to_edit("view", *tool).unit = traits_.is_geographic ? Unit::degree : Unit::metre;

    const RecordedField& first = traits_.fields.front();
    if (traits_.displays.empty())
        traits_.displays.push_back({first.name, first.label, {Observable::Kind::field, first.index}});
    if (traits_.displays.size() == 1) return;
    ParamInfo field = key::view::field;
    field.fallback = std::string(traits_.displays.front().name);
    field.choices.clear();
    for (const Display& display : traits_.displays) field.choices.push_back(display.name);
    add_params("view", {field}, key::view::show);
}

const Property* Physics::property(std::string_view key) const {
    const auto found =
        std::ranges::find(traits_.properties, key, [](const Property& property) { return property.param.key; });
    return found == traits_.properties.end() ? nullptr : &*found;
}

const Display& Physics::display(std::string_view name) const {
    return *std::ranges::find(traits_.displays, name, &Display::name);
}

const Display& Physics::display(const Record& view) const {
    return traits_.displays.size() > 1 ? display(view[key::view::field]) : traits_.displays.front();
}

bool Physics::has_probes() const { return std::ranges::count(sections_, "gate", &Section::name) > 0; }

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

ParamInfo& Physics::param_to_edit(std::string_view section, const ParamInfo& shared) {
    return *std::ranges::find(section_to_edit(section).params, shared.key, &ParamInfo::key);
}

void Physics::add_params(std::string_view section, const std::vector<ParamInfo>& params, const ParamInfo& after) {
    std::vector<ParamInfo>& own = section_to_edit(section).params;
    own.insert(std::ranges::find(own, after.key, &ParamInfo::key) + 1, params.begin(), params.end());
}

void Physics::remove_params(std::string_view section, const std::vector<ParamInfo>& params) {
    std::erase_if(section_to_edit(section).params,
                  [&](const ParamInfo& own) { return std::ranges::count(params, own.key, &ParamInfo::key) > 0; });
}

void Physics::remove_section(std::string_view name) {
    sections_.erase(std::ranges::find(sections_, name, &Section::name));
}

void Physics::load_medium(Scene& scene) const {
    load_model_files(scene);
    load_picture(scene);
}

void Physics::load_source(Scene& scene, Record& source, const Grid& /*grid*/) const {
    if (key::source::has_wavelet(source)) load_wavelet(scene, source);
}

void Physics::load_receiver(Scene& scene, Record& receiver, const Grid& grid) const {
    load_receiver_list(scene, receiver, grid);
    load_observations(scene, receiver);
}

void Physics::paint_shape(const Record& shape, const Scene& scene, const Grid& grid, Painting& painting) const {
    std::ranges::move(painted_marks(shape, scene, grid), std::back_inserter(painting.marks));
}

std::vector<Channel> Physics::channels_of(const Scene& /*scene*/, const Record& receiver) const {
    const std::string name = receiver[key::name];
    const bool in_line = forms_line(receiver);
    const auto list = listed_receivers(receiver);
    std::vector<Channel> channels;
    std::size_t number = 0;
    for (const Point place : places_of(receiver)) {
        std::string own_name = list ? list->places[number].name : "";
        ++number;
        if (own_name.empty()) own_name = in_line || list ? fmt::format("{}_{}", name, number) : name;
        for (const RecordedField& field : traits_.fields)
            channels.push_back({fmt::format("{}.{}", own_name, field.name), name, in_line, place, field.index});
    }
    return channels;
}

void Physics::add_section(Section section, std::string_view before) {
    sections_.insert(std::ranges::find(sections_, before, &Section::name), std::move(section));
}

void Physics::add_materials(Section section) {
    add_section(std::move(section), "medium");
    std::vector<ParamInfo>& medium = section_to_edit("medium").params;
    ParamInfo painted = key::medium::material;
    for (const Property& property : properties()) painted.replaces.push_back(property.param.key);
    medium.insert(medium.begin(), painted);
    add_params("colour", {painted}, key::picture::rgb);
    painted.applies = [](const Record& shape) { return !shape[key::shape::erase]; };
    add_params("shape", {painted}, key::shape::erase);
}

std::optional<Value> Physics::derived_default(const Model& model, const Record& record, const ParamInfo& param) const {
    const Value* given = given_property(model.scene(), record, param);
    return given != nullptr ? std::optional(*given) : std::nullopt;
}

Reference Physics::reference(const Scene& scene) const {
    const ParamInfo& speed = properties().front().param;
    const ModelFile* file = scene.file_of(speed);
    return {file != nullptr ? file->raster->values[file->lowest] * file_factor(scene, speed)
                            : std::get<double>(*scene.medium().value(speed))};
}

void Physics::check_density(const MediumStats& stats, int index, std::vector<std::string>& warnings) {
    // Heavier than air, and in the range of solids if it were read as g/cm3.
    const float lightest = stats.low[index];
    if (lightest <= 1.4F || lightest >= 25 || stats.high[index] <= 300) return;
    warnings.push_back(fmt::format("the density is {0} kg/m³ in places, as in a gas; for a solid, write \"{0} g/cm3\"",
                                   format_number(lightest, 3)));
}

std::vector<Element> Physics::source_elements(const Model& model, const Record& source) const {
    namespace k = key::place;
    const std::vector<Share> shares =
        k::is_line(source) ? model.shares_along(source[k::from], source[k::to]) : model.shares_at(source[k::at]);
    return {{source_taps(model, shares), 0, true}};
}

std::vector<Tap> Physics::source_taps(const Model& model, const std::vector<Share>& shares) const {
    const double area = model.grid().spacing * model.grid().spacing;
    std::vector<Tap> taps;
    taps.reserve(shares.size());
    for (const auto& [x, z, weight] : shares)
        taps.push_back({x, z, traits_.fields.front().index, static_cast<float>(weight / area)});
    return taps;
}

std::vector<Element> Physics::listening_elements(const Model& model, const Channel& channel) const {
    Element element;
    for (const auto& [x, z, weight] : model.shares_at(channel.at))
        element.taps.push_back({x, z, channel.field, static_cast<float>(weight)});
    return {element};
}

std::vector<Tap> Physics::replaying_taps(const Model& model, const Channel& channel) const {
    const std::vector<Element> elements = listening_elements(model, channel);
    return elements.empty() ? std::vector<Tap>{} : elements.front().taps;
}

std::string_view Physics::why_dead(const Model& model, const Record& /*item*/, Point place) const {
    const std::vector<Share> shares = model.shares_at(place);
    if (shares.empty()) return "inside a wall; move it out";
    const bool cancels = std::ranges::all_of(shares, [](const Share& share) { return std::abs(share.weight) < 1e-6; });
    return cancels ? "on a free edge, where the field is always zero; move it a few cells in" : "";
}

std::unique_ptr<Emitter> Physics::make_emitter(const Record& source, double now) const {
    return make_wavelet_emitter(source, now);
}

std::string Physics::describe_loss(const Scene& scene, double /*frequency*/) const {
    if (property(key::medium::damping.key) == nullptr) return "";
    const double damping = std::get<double>(*value_in_force(scene, scene.medium(), key::medium::damping));
    if (damping == 0) return "";
    const double half_life = 2 * std::log(2.0) / damping;
    return fmt::format("Waves halve every {}, or {}.", format_quantity(half_life, Unit::second, 3),
                       format_quantity(half_life * background_speed(scene), Unit::metre, 3));
}

double Physics::expected_amplitude(const Model& model, const Record& source) const {
    const bool is_line = key::place::is_line(source);
    const double speed = horizontal_speed(model.material(source[is_line ? key::place::from : key::place::at]));
    const double amplitude = std::abs(source[key::source::amplitude]),
                 wavelength = speed / source[key::source::frequency];
    const double plane = amplitude * wavelength / (4 * std::numbers::pi * speed * speed);
    return plane * spreading(model, source, speed);
}

double Physics::spreading(const Model& model, const Record& source, double speed) {
    const double distance = model.grid().size.length() / 10, wavelength = speed / source[key::source::frequency];
    if (!key::place::is_line(source)) return 1 / std::sqrt(wavelength * distance);
    return std::min(1.0,
                    (source[key::place::to] - source[key::place::from]).length() / std::sqrt(wavelength * distance));
}

double Physics::highest_frequency(const Model& /*model*/, const Record& source, double /*speed*/) const {
    return Wavelet(source).highest_frequency();
}

// Folded layers of the physics' two materials, in cells of 5 m.
std::string Physics::benchmark_scene(int size) const {
    const double side = 5.0 * (size - 2 * std::get<double>(*key::edges::cells.fallback));
    const std::vector<std::string>& materials = traits_.benchmark;
    std::string text = fmt::format("physics = \"{}\"\n[grid]\nsize = [{}, {}]\nspacing = 5\n[medium]\n{}\n",
                                   traits_.name, side, side, materials[0]);
    constexpr int observables = 12;
    for (int i = 1; i <= observables; ++i) {
        const double top = side * i / observables;
        text += fmt::format(
            "[[shape]]\nkind = \"layer\"\ntop = {}\nbottom = {}\nfold = {}\nfold_length = {}\nfeather = {}\n{}\n", top,
            top + side / observables / 2, side / observables, side / 3, side / observables / 4, materials[1]);
    }
    text += fmt::format("[[source]]\nat = [{}, 20]\nfrequency = 10\nwavelet = \"sine\"\n", side / 2);
    text += fmt::format("[[receiver]]\nfrom = [0, 20]\nto = [{}, 20]\ncount = {}\n", side, size / 8);
    return text;
}

bool Physics::is_endless(const Record& source) const {
    return Wavelet(source).is_continuous() || source[key::source::repeat] > 0;
}

}  // namespace wt
