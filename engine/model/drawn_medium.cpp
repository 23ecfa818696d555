#include "engine/model/drawn_medium.hpp"

#include <fmt/format.h>

#include "engine/files/picture.hpp"
#include "engine/model/complete.hpp"
#include "engine/model/materials.hpp"
#include "engine/model/model_file.hpp"
#include "engine/model/physics.hpp"
#include "engine/scene/attachments.hpp"

namespace wt {
namespace {

constexpr std::size_t most_colours = 255;

struct Labels {
    int nx = 0, nz = 0;
    std::vector<std::uint8_t> values;
};

std::string names_of_colours(const Scene& scene) {
    std::string names;
    for (const Record& colour : scene.records("colour")) names += colour.value_or(key::picture::rgb, {});
    return names;
}

std::shared_ptr<const Labels> labels_in(const Scene& scene) {
    return scene.records("colour").empty()
               ? nullptr
               : attached<Labels>(scene, scene.table("picture"), key::picture::file, names_of_colours(scene));
}

std::vector<Colour> palette_in(const Scene& scene) {
    std::vector<Colour> palette;
    for (const Record& colour : scene.records("colour")) {
        require(colour, key::picture::rgb);
        const std::optional<Colour> own = parse_colour(colour[key::picture::rgb]);
        if (!own)
            throw InputError(colour.origin(key::picture::rgb),
                             "write a colour as six hexadecimal digits, such as \"#ff8000\"");
        if (std::ranges::count(palette, *own) > 0)
            throw InputError(colour.origin(key::picture::rgb), "this colour is given twice");
        if (palette.size() == most_colours)
            throw InputError(colour.origin(), fmt::format("a picture has at most {} colours", most_colours));
        palette.push_back(*own);
    }
    return palette;
}

// For each colour; empty if none gives this property.
std::vector<float> values_of(const Scene& scene, const ParamInfo& property) {
    const auto colours = scene.records("colour");
    const auto giver = std::ranges::find_if(
        colours, [&](const Record& colour) { return given_property(scene, colour, property) != nullptr; });
    if (giver == colours.end()) return {};
    if (model_file(scene, property) != nullptr)
        throw InputError(giver->origin(property),
                         fmt::format("{} comes from a file, so a colour cannot give it", property.key));
    std::vector<float> values;
    for (const Record& colour : colours) {
        const Value* value = given_property(scene, colour, property);
        if (value == nullptr) value = value_in_force(scene, scene.medium(), property);
        if (value == nullptr)
            throw InputError(colour.origin(),
                             fmt::format("give this colour {}, as another has, or give it in [medium]", property.key));
        values.push_back(as_number(*value));
    }
    return values;
}

// Every edit paints the medium again, and an unchanged raster must be the very same one.
std::shared_ptr<const Raster> raster_of(const Scene& scene, const std::vector<float>& values,
                                        std::string_view property) {
    const auto labels = labels_in(scene);
    return scene.contents.derived(fmt::format("picture of {}", property), std::pair(labels, values), [&] {
        Raster raster{labels->nx, labels->nz, std::vector<float>(labels->values.size())};
        std::ranges::transform(labels->values, raster.values.begin(),
                               [&](std::uint8_t label) { return values[label]; });
        return std::make_shared<const Raster>(std::move(raster));
    });
}

}  // namespace

void load_picture(Scene& scene) {
    const Record& table = scene.table("picture");
    if (table.empty() && scene.records("colour").empty()) return;
    require(table, key::picture::file);
    const std::vector<Colour> palette = palette_in(scene);
    if (palette.size() < 2)
        throw InputError(table.origin(key::picture::file),
                         "a picture needs a [[colour]] for each thing in it, the background too");
    if (!table.has(key::picture::spacing) && !scene.grid().has(key::grid::size))
        throw InputError(table.origin(key::picture::file),
                         "a picture does not say how large it is; give its spacing, or grid.size");
    const auto read = [&](const Input& file) {
        const Drawing drawing = read_picture(file);
        return Labels{drawing.nx, drawing.nz, labels_of(drawing, palette)};
    };
    attach(scene, table, key::picture::file, read, names_of_colours(scene));
    for (const Property& property : scene.physics().properties()) values_of(scene, property.param);
}

std::optional<Extent> extent_of_picture(const Scene& scene) {
    const auto labels = labels_in(scene);
    if (!labels || !scene.table("picture").has(key::picture::spacing)) return std::nullopt;
    const double spacing = scene.table("picture")[key::picture::spacing];
    return Extent{{spacing * labels->nx, spacing * labels->nz}, spacing};
}

void paint_picture(const Scene& scene, const Grid& grid, Painting& painting) {
    const auto labels = labels_in(scene);
    if (!labels) return;
    const Point size = extent_of_picture(scene).value_or(Extent{grid.size}).size;
    const Spot step{static_cast<float>(grid.spacing * labels->nx / size.x),
                    static_cast<float>(grid.spacing * labels->nz / size.z)};
    for (const auto& [param, index] : scene.physics().properties()) {
        const std::vector<float> values = values_of(scene, param);
        if (values.empty()) continue;
        const bool is_uniform = std::ranges::count(values, values[0]) == std::ssize(values);
        painting.background[index] =
            is_uniform ? Background{{.value = values[0]}}
                       : Background{{.value = 1, .nx = labels->nx, .nz = labels->nz, .step = step, .sharp = true},
                                    raster_of(scene, values, param.key)};
    }
}

}  // namespace wt
