// What makes a medium a scene.
#include <fmt/format.h>

#include "engine/model/physics.hpp"
#include "engine/studies/import/wizard.hpp"

namespace wt {
namespace {

constexpr int samples_a_side = 48;

// Of a lattice over the model, or over a section through its middle.
Points samples_of(const Grid& grid) {
    Points places;
    for (int row = 0; row < samples_a_side; ++row) {
        for (int column = 0; column <= samples_a_side; ++column)
            places.push_back(grid.place_of({grid.size.x * (column + 0.5) / (samples_a_side + 1),
                                            grid.size.z * (row + 0.5) / samples_a_side, grid.size.y / 2}));
    }
    return places;
}

double slowest_speed(const Model& model) {
    double own = INFINITY;
    for (const Point place : samples_of(model.grid())) {
        const Material material = model.material(place);
        for (const auto& [param, index] : model.physics().properties()) {
            if (param.unit == Unit::speed && material[index] > 0 && !model.is_masked(material))
                own = std::min<double>(own, material[index]);
        }
    }
    return std::isfinite(own) ? own : background_speed(model.scene());
}

}  // namespace

void keep_playable(ImportWizard& wizard) {
    const Grid grid = grid_of(wizard.scene());
    const double cells = 1.0 * grid.nx() * grid.ny() * grid.nz();
    const double factor = std::ceil(grid.is_3d() ? std::cbrt(cells / 2e6) : std::sqrt(cells / 1.2e6));
    if (factor > 1) {
        wizard.set("grid", key::grid::spacing, rounded(grid.spacing * factor, 7));
        wizard.note(fmt::format(
            "The cells are {0} times as wide as the samples, so that it plays well. A detail of {0} uses them all.",
            factor));
    } else if (const double finer =
                   std::floor((grid.is_3d() ? 48.0 : 300.0) / std::max({grid.nx(), grid.ny(), grid.nz()}));
               finer > 1) {
        wizard.set("grid", key::grid::detail, std::min(finer, 64.0));
    }
}

Point free_place(const Model& model, Point share_of_size, const std::function<double(Point, double away)>& cost) {
    const Grid& grid = model.grid();
    const double room = 2 * grid.spacing;
    const Point wanted =
        grid.place_of({grid.size.x * share_of_size.x,
                       std::max(grid.size.z * share_of_size.z, std::min(room, grid.size.z)), grid.size.y / 2});
    const auto is_cramped = [&](Point place) {
        return std::ranges::any_of(std::array{Point{}, Point{room}, Point{-room}, Point{0, room}, Point{0, -room}},
                                   [&](Point offset) { return model.is_masked(model.material(place + offset)); });
    };
    Points places = samples_of(grid);
    places.push_back(wanted);
    std::erase_if(places, is_cramped);
    if (places.empty()) throw InputError("this leaves no room for a wave: it is all walls, land or empty space");
    const auto cost_of = [&](Point place) { return cost(place, (place - wanted).length() / grid.size.length()); };
    return grid.nearest_inside(tidy(*std::ranges::min_element(places, {}, cost_of), grid));
}

void add_source(ImportWizard& wizard, Point share_of_size) {
    const Model model(wizard.scene());
    const Point place = free_place(model, share_of_size, [](Point, double away) { return away; });
    const double share = slowest_speed(model) / background_speed(model.scene());
    wizard.add(wizard.item("source")
                   .set(key::place::at, place)
                   .set(key::source::frequency, rounded(suited_frequency(model.scene(), model.grid()) * share, 2)));
    wizard.set("view", key::view::compress, true);
    // From the middle, the waves have half as far to go.
    if (share_of_size.x == 0.5) wizard.set("", key::top::duration, rounded(model.scene().duration() / 2, 2));
}

void add_receivers(ImportWizard& wizard) {
    const Grid grid = grid_of(wizard.scene());
    const double depth = std::min(tidy(2 * grid.spacing, grid), grid.size.z);
    wizard.add(wizard.item("receiver")
                   .set(key::name, std::string("line"))
                   .set(key::place::from, Point{0, depth})
                   .set(key::place::to, Point{rounded_down(grid.size.x, 6), depth})
                   .set(key::receiver::count, std::clamp(grid.nx() / 2, 2, 400) * 1.0));
    wizard.set("view", key::view::drawer, std::string("gather"));
    wizard.set("view", key::view::trace_gain, 12.0);
    wizard.set("view", key::view::gain, 6.0);
}

}  // namespace wt
