// The medium of a slab: painted, counted, and turned into the planes that the equations read.
#pragma once

#include <algorithm>
#include <optional>

#include "kernels/equations/quake.hpp"
#include "kernels/mpi.hpp"
#include "kernels/volume/absorber.hpp"

namespace wt {

struct CountRock {
    Ground ground;
    int first = 0;  // section

    WT_CELL MediumStats operator()(int x, int row) const {
        return ground.count(x, first + row / ground.nz, row % ground.nz);
    }
};

struct FillRock {
    Volume volume;
    Ground ground;
    int planes = 0;

    WT_CELL void operator()(int x, int row) const {
        const Slab& slab = volume.slab;
        const int y = row / slab.rows() - Slab::halo, z = row % slab.rows() - Slab::halo;
        const int east = x - slab.margin[X], north = y + slab.first - slab.margin[Y], down = z - slab.margin[Z];
        const auto medium = [&](int level, float sunk) {
            return Quake::medium_of(ground.at(east, north, level, sunk), ground.relaxation);
        };
        auto values = medium(down, 0);
        // A mesh may differ on the two sides of the face.
        if (!ground.is_even_at_top(east, north, down))
            values[Quake::top_compliance] =
                0.5F * (medium(down, -0.5F)[Quake::compliance] + medium(down - 1, 0.5F)[Quake::compliance]);
        // On a free surface nothing resists shear, and above a rigid one nothing can be moved.
        if (z == 0 && slab.top == Edge::free) values[Quake::top_compliance] = INFINITY;
        if (z < 0 && slab.top == Edge::rigid) values[Quake::density] = INFINITY;
        for (int i = 0; i < Quake::medium_count; ++i) {
            if (i < planes) volume.medium[i * volume.medium_stride + row * slab.stride(Z) + x] = values[i];
        }
    }
};

template <class Device>
class Rock {
public:
    explicit Rock(const Slab& slab) : slab_(slab) {}

    const Ground& ground() const { return ground_; }
    bool is_lossy() const { return stats_.high[Ground::qp] > 0 || stats_.high[Ground::qs] > 0; }
    // As of the last update.
    const Painting& painting() const { return met_; }
    Steps steps() const { return steps_; }

    MediumStats paint(const Painting& painting) {
        if (painting == painted_) return stats_;
        painted_.reset();
        bodies_.assign(painting.bodies);
        if (painting.mesh && painting.mesh != mesh_) {
            mesh_.reset();
            nodes_.resize(painting.mesh->values.size());
            nodes_.assign(painting.mesh->values);
            mesh_ = painting.mesh;
        }
        ground_ = Ground::of(painting, bodies_.data(), nodes_.data(), slab_.model[X], slab_.model[Y], slab_.model[Z]);
        ground_.relaxation = Relaxation(painting.band);
        is_same_northward_ = !painting.mesh && std::ranges::all_of(painting.bodies, &Body::is_same_northward);
        const int sections = lesser(slab_.sections_of_model(), is_same_northward_ ? 1 : slab_.model[Y]);
        MediumStats own;
        if (sections > 0) {
            own = Device::template reduce<MediumStats>({0, 0, ground_.nx, ground_.nz * sections},
                                                       CountRock{ground_, slab_.first_of_model()});
        }
        stats_ = mpi::merged(own);
        painted_ = painting;
        return stats_;
    }

    // Brings the medium, the absorbers and the rates in `volume` up to date.
    void update(Volume& volume, Steps steps) {
        const bool is_stale = volume.medium == nullptr || met_ != painted_;
        if (is_stale) fill(volume);
        if (!is_stale && steps == steps_) return;
        for (const Axis axis : {X, Z, Y}) {
            profiles_[axis].assign(absorber_profile(slab_, axis, stats_, steps));
            volume.profiles[axis] = {profiles_[axis].data(), slab_.size[axis]};
        }
        std::ranges::transform(ground_.relaxation.times, volume.rates.begin(),
                               [&](float time) { return steps.time / (time + steps.time / 2); });
        steps_ = steps;
    }

private:
    template <class T>
    using Buffer = typename Device::template Buffer<T>;

    void fill(Volume& volume) {
        const int sections = is_same_northward_ ? 1 : slab_.size[Y] + 2 * Slab::halo;
        const int planes = is_lossy() ? Quake::medium_count : Quake::lossless_medium_count;
        volume.medium = nullptr;  // until the end, in case memory runs out
        volume.medium_section = is_same_northward_ ? 0 : slab_.section();
        volume.medium_stride = sections * slab_.section();
        planes_.resize(planes * volume.medium_stride);
        volume.medium = planes_.data();
        Device::for_each({0, 0, slab_.size[X], slab_.rows() * sections}, FillRock{volume, ground_, planes});
        met_ = *painted_;
    }

    Slab slab_;
    std::optional<Painting> painted_;
    Painting met_;
    Steps steps_;
    Ground ground_;
    MediumStats stats_;
    bool is_same_northward_ = true;
    Buffer<Body> bodies_;
    std::shared_ptr<const Mesh> mesh_;  // that `nodes_` are a copy of
    Buffer<float> nodes_, planes_;
    std::array<Buffer<float>, 3> profiles_;
};

}  // namespace wt
