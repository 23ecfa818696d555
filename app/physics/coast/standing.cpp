#include "app/physics/coast/standing.hpp"

#include <numbers>

#include "app/physics/coast/footprint.hpp"

namespace wt {
namespace {

// From 0 to 1, and always the same for one place in the model.
float chance_at(glm::ivec2 place, unsigned which) {
    unsigned bits = static_cast<unsigned>(place.x) * 0x9E3779B1U ^ static_cast<unsigned>(place.y) * 0x85EBCA77U ^
                    which * 0xC2B2AE3DU;
    for (int round = 0; round < 2; ++round) bits = (bits ^ bits >> 15U) * 0x2C1B3C6DU;
    return static_cast<float>(bits >> 8U) / (1U << 24U);
}

glm::vec3 raised(glm::vec2 place, float height) { return {place.x, height, place.y}; }

// Its places are (cells, metres, cells).
class Mason {
public:
    Mason(const Landscape& landscape, const Staging& staging)
        : land_(landscape),
          staging_(staging),
          per_cell_(1.0F / glm::vec3(land_.size().x, 1, land_.size().y)),
          origin_(land_.crop.cells.x0, land_.crop.cells.z0) {}

    void build(const Footprint& plan);
    void plant_forests();
    std::vector<LitCorner> take() { return std::move(corners_); }

private:
    struct Storey {
        float foot = INFINITY, top = -INFINITY;
    };

    void add_triangle(std::array<glm::vec3, 3> places, glm::vec3 colour);
    void add_quad(std::array<glm::vec3, 4> places, glm::vec3 colour);
    void include(glm::ivec2 cell, bool is_built, Storey& storey) const;
    Storey storey_at(const Footprint& plan, glm::ivec2 corner) const;
    void build_wall(const Footprint& plan);
    void build_house(const Footprint& plan, const Oblong& oblong);
    void plant(glm::vec3 foot, float radius, glm::ivec2 seed);

    const Landscape& land_;
    const Staging& staging_;
    glm::vec3 per_cell_;
    glm::ivec2 origin_;
    float footing_ = 0.004F / staging_.size.y;  // walls go so far into the ground, which a coarse mesh may draw too low
    std::vector<LitCorner> corners_;
};

// Clockwise from outside.
void Mason::add_triangle(std::array<glm::vec3, 3> places, glm::vec3 colour) {
    for (glm::vec3& place : places) {
        place = (place - glm::vec3(0, staging_.datum, 0)) * per_cell_;
        // Just inside the cut sides of the block.
        for (float* share : {&place.x, &place.z}) *share = std::clamp(*share, 4e-4F, 1 - 4e-4F);
    }
    const glm::dvec3 area = glm::cross(glm::dvec3((places[2] - places[0]) * staging_.size),
                                       glm::dvec3((places[1] - places[0]) * staging_.size));
    if (area == glm::dvec3(0)) return;
    const glm::vec3 normal = glm::normalize(area);
    const glm::vec3 light = glm::vec3(0.60F, 0.62F, 0.68F) * (1 + 0.12F * normal.z - 0.1F * normal.y) +
                            glm::vec3(0.62F, 0.57F, 0.47F) * std::max(glm::dot(normal, staging_.sun), 0.0F);
    for (const glm::vec3 place : places) corners_.push_back({place, colour * light});
}

void Mason::add_quad(std::array<glm::vec3, 4> places, glm::vec3 colour) {
    add_triangle({places[0], places[1], places[2]}, colour);
    add_triangle({places[0], places[2], places[3]}, colour);
}

void Mason::include(glm::ivec2 cell, bool is_built, Storey& storey) const {
    if (!land_.contains(cell)) return;
    const std::size_t i = land_.index(cell);
    storey.foot = std::min(storey.foot, land_.ground[i] - land_.works[i]);
    if (is_built) storey.top = std::max(storey.top, land_.ground[i]);
}

Mason::Storey Mason::storey_at(const Footprint& plan, glm::ivec2 corner) const {
    Storey storey;
    for (const glm::ivec2 own : cell_corners) include(corner - own, plan.covers(corner - own), storey);
    return storey;
}

void Mason::build(const Footprint& plan) {
    const auto oblong = land_.stands_on_ground(land_.index(plan.cells().front())) ? plan.as_oblong() : std::nullopt;
    oblong ? build_house(plan, *oblong) : build_wall(plan);
}

void Mason::build_wall(const Footprint& plan) {
    constexpr glm::vec3 concrete{0.74F, 0.73F, 0.71F};
    const auto top_of = [&](glm::ivec2 corner) { return raised(plan.place_of(corner), storey_at(plan, corner).top); };
    const auto foot_of = [&](glm::ivec2 corner) {
        return raised(plan.place_of(corner), storey_at(plan, corner).foot - footing_);
    };
    for (const auto& [from, to] : plan.outline())
        add_quad({top_of(to), top_of(from), foot_of(from), foot_of(to)}, 0.85F * concrete);
    for (const glm::ivec2 cell : plan.cells()) {
        std::array<glm::vec3, 4> tops{};
        std::ranges::transform(cell_corners, tops.begin(), [&](glm::ivec2 own) { return top_of(cell + own); });
        add_quad(tops, concrete);
    }
}

// The level top that the water meets is halfway up its roof.
void Mason::build_house(const Footprint& plan, const Oblong& oblong) {
    constexpr std::array<glm::vec3, 4> tiles{
        {{0.70F, 0.35F, 0.25F}, {0.60F, 0.29F, 0.23F}, {0.75F, 0.46F, 0.32F}, {0.40F, 0.42F, 0.47F}}};
    constexpr glm::vec3 plaster{0.95F, 0.92F, 0.85F};
    Storey storey;
    for (const glm::ivec2 cell : plan.cells()) include(cell, true, storey);
    const float pitch = std::min(0.4F * glm::length(oblong.across) * staging_.size.x * per_cell_.x / staging_.size.y,
                                 0.25F * (storey.top - storey.foot));
    const float eaves = storey.top - pitch, ridge = storey.top + pitch, foot = storey.foot - footing_;
    const float chance = chance_at(origin_ + plan.cells().front() * land_.crop.block, 0);
    for (const float side : {1.0F, -1.0F}) {
        const auto at = [&](float along, float across, float height) {
            return raised(oblong.centre + side * (along * oblong.along + across * oblong.across), height);
        };
        add_quad({at(-1, 1, eaves), at(1, 1, eaves), at(1, 1, foot), at(-1, 1, foot)}, plaster);
        add_quad({at(1, 1, eaves), at(1, -1, eaves), at(1, -1, foot), at(1, 1, foot)}, plaster);
        add_triangle({at(1, 1, eaves), at(1, 0, ridge), at(1, -1, eaves)}, plaster);
        add_quad({at(-1, 0, ridge), at(1, 0, ridge), at(1, 1, eaves), at(-1, 1, eaves)},
                 tiles[static_cast<std::size_t>(chance * tiles.size())]);
    }
}

// The radius is in the tank.
void Mason::plant(glm::vec3 foot, float radius, glm::ivec2 seed) {
    constexpr int sides = 5;
    const glm::vec3 reach = radius * (0.75F + 0.5F * chance_at(seed, 3)) / (staging_.size * per_cell_);
    const glm::vec3 green =
        glm::mix(glm::vec3(0.13F, 0.33F, 0.18F), glm::vec3(0.30F, 0.47F, 0.20F), chance_at(seed, 4));
    const auto bough = [&](int i) {
        const float angle = 2 * std::numbers::pi_v<float> * (static_cast<float>(i) / sides + chance_at(seed, 5));
        return foot + reach * glm::vec3(std::cos(angle), 0.5F, std::sin(angle));
    };
    for (int i = 0; i < sides; ++i) add_triangle({bough(i), bough(i + 1), foot + reach * glm::vec3(0, 2.6F, 0)}, green);
}

// On a lattice that keeps its place as the view moves.
void Mason::plant_forests() {
    const auto block = static_cast<float>(land_.crop.block);
    const float per_model_cell = staging_.size.x * per_cell_.x / block, pitch = std::max(1.3F, 0.007F / per_model_cell);
    const glm::ivec2 first = glm::vec2(origin_) / pitch, count = glm::vec2(land_.size()) * block / pitch + 2.0F;
    for (int i = 0; i < count.x * count.y; ++i) {
        const glm::ivec2 seed = first + glm::ivec2(i % count.x, i / count.x);
        const glm::vec2 jitter(chance_at(seed, 1), chance_at(seed, 2));
        const glm::vec2 place = ((glm::vec2(seed) + 0.8F * jitter) * pitch - glm::vec2(origin_)) / block;
        if (!land_.contains(glm::floor(place))) continue;
        const std::size_t cell = land_.index(place);
        if (land_.manning[cell] >= forest_roughness && land_.built[cell] == 0 && land_.ground[cell] >= 0)
            plant({place.x, land_.ground[cell], place.y}, 0.62F * pitch * per_model_cell, seed);
    }
}

}  // namespace

std::vector<LitCorner> standing_on(const Landscape& landscape, const Staging& staging) {
    Mason mason(landscape, staging);
    for (const Footprint& plan : footprints_in(landscape)) mason.build(plan);
    mason.plant_forests();
    return mason.take();
}

}  // namespace wt
