// Paints the medium, cell by cell, on the solver's own processor.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <vector>

#include "kernels/mark_bins.hpp"
#include "kernels/medium_site.hpp"
#include "kernels/planes.hpp"

namespace wt {

// The mixtures are handed out in no fixed order, which changes where each lies and not what it holds.
WT_CELL int next_number(int& counter) {
#ifdef __CUDA_ARCH__
    return atomicAdd(&counter, 1) + 1;
#else
    return ++std::atomic_ref(counter);
#endif
}

template <class Eq>
struct PaintCell {
    Properties properties;
    std::array<Wash, Eq::property_count> washes{};
    std::array<const float*, Eq::property_count> rasters{};
    BinnedMarks marks;
    int* mixtures_used = nullptr;
    int room = 0;  // for mixtures

    WT_CELL void operator()(int x, int z) const {
        Material background{};
        for (int i = 0; i < Eq::property_count; ++i) background[i] = washes[i].at(rasters[i], x, z);
        PaintedCell cell = paint_cell(background, marks.at(x, z), x, z);
        if constexpr (has_cut_cells<Eq>) {
            if (properties.slots != nullptr) {
                int& slot = properties.slots[properties.index(x, z)];
                slot = -abs(slot);  // it keeps its place, for when it is cut again
                if (cell.may_be_cut) cell.material = cut(background, cell.material, x, z, slot);
            }
        }
        for (int i = 0; i < Eq::property_count; ++i) {
            if (properties.planes[i].data != nullptr)
                properties.planes[i].data[properties.index(x, z)] = cell.material[i];
        }
    }

private:
    WT_APART Material cut(const Material& background, const Material& blended, int x, int z, int& slot) const {
        const Pieces pieces(background, marks.at(x, z), x, z);
        if (pieces.count() == 1) return pieces.begin()->material;
        slot = slot < 0 ? -slot : next_number(*mixtures_used);
        if (slot <= room) properties.mixtures[slot - 1] = mixture_of<Eq>(pieces);
        return blended;
    }
};

template <class Eq>
struct SurveyPatch {
    Properties properties;

    WT_CELL void operator()(int column, int row) const {
        const auto keep = [&](int x, int z) {
            return properties.sketch(x, z) = sketch_of<Eq>(MediumSite{properties, x, z});
        };
        properties.rough[static_cast<std::ptrdiff_t>(row) * properties.patches(X) + column] =
            is_rough_patch(column, row, keep) ? 1 : 0;
    }
};

template <class Eq>
struct CountCell {
    Properties properties;

    WT_CELL MediumStats operator()(int x, int z) const {
        const MediumSite here{properties, x, z};
        MediumStats cell;
        Eq::count(here, cell);
        // An absorber continues the edge, but among other neighbours, which may make it the first to be unstable.
        if (!here.inside(X) || !here.inside(Z))
            return {.limiting_speed = here.beyond() == Edge::absorbing ? cell.limiting_speed : 0};
        for (int i = 0; i < Eq::property_count; ++i) cell.low[i] = cell.high[i] = here(i);
        if (cell.flagged != 0) cell.first_flagged = properties.index(x, z);
        return cell;
    }
};

template <class Eq, class Device>
class Canvas {
public:
    explicit Canvas(const Lattice& lattice)
        : properties_{.nx = lattice.model.width(),
                      .nz = lattice.model.height(),
                      .edges = lattice.edges,
                      .absorber = lattice.absorber} {}

    const Properties& properties() const { return properties_; }
    const Painting& painting() const { return painting_; }
    const MediumStats& stats() const { return stats_; }
    unsigned varying() const { return painting_.varying(); }

    // Returns the cells that changed.
    Rect paint(const Painting& painting) {
        Rect damage = complete_ ? damage_between(painting_, painting, model()) : model();
        if (damage.empty()) return {};
        complete_ = false;  // until the end, in case memory runs out on the way
        painting_ = painting;
        properties_.metric = painting.metric;
        allocate_planes();
        if (allocate_slots()) damage = model();
        if (repaint(damage) > static_cast<int>(mixtures_.size())) repaint_with_room();
        if constexpr (has_cut_links<Eq>) survey(damage);
        stats_ = Device::template reduce<MediumStats>(model().grown(Eq::reach), CountCell<Eq>{properties_});
        complete_ = true;
        return damage;
    }

private:
    template <class T>
    using Buffer = typename Device::template Buffer<T>;

    Rect model() const { return {0, 0, properties_.nx, properties_.nz}; }

    void allocate_planes() {
        for (int i = 0; i < Eq::property_count; ++i) {
            const auto& [wash, raster] = painting_.background[i];
            planes_[i].resize((varying() & bit(i)) != 0 ? model().area() : 0);
            properties_.planes[i] = {planes_[i].data(), wash.value};
            if (raster == uploaded_[i]) continue;
            raster ? rasters_[i].assign(raster->values) : rasters_[i].resize(0);
            uploaded_[i] = raster;
        }
    }

    // Returns whether they are new.
    bool allocate_slots() {
        const bool is_cut = has_cut_cells<Eq> && std::ranges::any_of(painting_.marks, &Mark::is_hard);
        const bool is_new = is_cut && slots_.size() == 0;
        slots_.resize(is_cut ? model().area() : 0);
        properties_.slots = slots_.data();
        if (is_new) start_mixtures(16 * static_cast<std::size_t>(properties_.nx + properties_.nz));
        return is_new;
    }

    void start_mixtures(std::size_t room) {
        mixtures_.resize(std::max(room, mixtures_.size()));
        properties_.mixtures = mixtures_.data();
        slots_.zero();
        mixtures_used_.resize(1);
        mixtures_used_.zero();
    }

    // Returns how many mixtures have been asked for, by now or earlier.
    int repaint(const Rect& cells) {
        if (varying() == 0 && slots_.size() == 0) return 0;
        PaintCell<Eq> brush{.properties = properties_,
                            .marks = marks_.fill(painting_.marks, cells),
                            .mixtures_used = mixtures_used_.data(),
                            .room = static_cast<int>(mixtures_.size())};
        for (int i = 0; i < Eq::property_count; ++i) {
            brush.washes[i] = painting_.background[i].wash;
            brush.rasters[i] = rasters_[i].data();
        }
        Device::for_each(cells, brush);
        int used = 0;
        if (slots_.size() > 0) mixtures_used_.copy_to({&used, 1});
        return used;
    }

    // A shape that is dragged leaves unused mixtures behind, so starting afresh may be enough.
    void repaint_with_room() {
        start_mixtures(0);
        const auto used = static_cast<std::size_t>(repaint(model()));
        if (2 * used <= mixtures_.size()) return;
        start_mixtures(3 * used);
        repaint(model());
    }

    // What lies near an edge is continued or mirrored beyond it.
    void survey(const Rect& damage) {
        const Rect all{0, 0, properties_.patches(X), properties_.patches(Z)};
        rough_.resize(all.area());
        properties_.rough = rough_.data();
        sketches_.resize(all.area() * Properties::patch * Properties::patch);
        properties_.sketches = sketches_.data();
        const Rect patches{properties_.patch_of(X, damage.x0), properties_.patch_of(Z, damage.z0),
                           properties_.patch_of(X, damage.x1) + 1, properties_.patch_of(Z, damage.z1) + 1};
        Device::for_each(patches.grown(2 * Properties::patch_margin + 1).cut_to(all), SurveyPatch<Eq>{properties_});
    }

    Painting painting_;
    bool complete_ = false;
    Properties properties_;
    MediumStats stats_;
    std::array<Buffer<float>, Eq::property_count> planes_, rasters_;
    std::array<std::shared_ptr<const Raster>, Eq::property_count> uploaded_;
    MarkBins<Device> marks_;
    Buffer<int> slots_, mixtures_used_;
    Buffer<Mixture> mixtures_;
    Buffer<Sketch> sketches_;
    Buffer<std::uint8_t> rough_;
};

}  // namespace wt
