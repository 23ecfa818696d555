#include "engine/studies/output/shared_shots.hpp"

#include <fmt/format.h>

#include "engine/model/physics.hpp"
#include "kernels/mpi.hpp"

namespace wt {
namespace {

struct GatherHeading {
    double interval;
    std::size_t values;
};

}  // namespace

std::vector<int> own_shots(const Scene& scene) {
    const int shots = scene.survey()[key::survey::shots];
    if (mpi::size() > 1 && grid_of(scene).is_3d()) return {0};
    if (mpi::size() > shots) {
        throw InputError(shots > 1 ? fmt::format("{} shots cannot be shared among {} processes", shots, mpi::size())
                                   : fmt::format("only a quake is split over processes, and only a survey shares out "
                                                 "its shots; run this {} scene without a launcher",
                                                 scene.physics().traits().name));
    }
    std::vector<int> own;
    for (int shot = mpi::rank(); shot < shots; shot += mpi::size()) own.push_back(shot);
    return own;
}

bool hands_on_shots(const Scene& scene) { return !mpi::leads() && scene.survey()[key::survey::shots] > 1; }

void send_to_leader(const Gather& gather) {
    const GatherHeading heading{gather.interval, gather.values.size()};
    Points places(gather.channels.size());
    std::ranges::transform(gather.channels, places.begin(), &Channel::at);
    mpi::send(std::as_bytes(std::span(&heading, 1)));
    mpi::send(std::as_bytes(std::span(places)));
    mpi::send(std::as_bytes(std::span(gather.values)));
}

Gather receive_shot(int shot, const Gather& own) {
    const int from = shot % mpi::size();
    GatherHeading heading{};
    Points places(own.channels.size());
    mpi::receive(from, std::as_writable_bytes(std::span(&heading, 1)));
    mpi::receive(from, std::as_writable_bytes(std::span(places)));
    Gather gather{own.channels, shot, own.start, heading.interval, std::vector<float>(heading.values), own.birth};
    mpi::receive(from, std::as_writable_bytes(std::span(gather.values)));
    for (std::size_t i = 0; i < places.size(); ++i) gather.channels[i].at = places[i];
    return gather;
}

}  // namespace wt
