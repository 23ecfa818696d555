#include "engine/physics/quake/seismogram.hpp"

#include "engine/physics/quake/mechanism.hpp"
#include "engine/studies/processing/filters.hpp"

namespace wt {

std::vector<Station> stations_of(const Model& model, const std::vector<Channel>& channels) {
    const auto sources = model.scene().sources();
    const Point origin = sources.empty() ? model.grid().centre() : hypocentre_of(sources.front(), model.grid());
    std::vector<Station> stations;
    for (std::size_t i = 0; i < channels.size(); i += 3) {
        const Channel& east = channels[i];
        stations.push_back({east.name.substr(0, east.name.rfind('.')), east.receiver, east.in_line, i,
                            Point::xyz(east.at.x - origin.x, east.at.y - origin.y, 0)});
    }
    return stations;
}

Seismogram seismogram_of(const Traces& traces, const Station& station, Components components, Quantity quantity) {
    const std::size_t east = station.first_channel;
    Seismogram motion{traces.column(east + 2), traces.column(east + 1), traces.column(east)};
    const double turn = components == Components::zrt ? radians(station.azimuth()) : 0;
    for (std::size_t i = 0; i < motion[1].size(); ++i) {
        const Point level = Point{motion[1][i], motion[2][i]}.turned(-turn);
        motion[1][i] = static_cast<float>(level.x);
        motion[2][i] = static_cast<float>(level.z);
    }
    for (std::vector<float>& samples : motion) {
        if (quantity == Quantity::displacement) integrate(samples, traces.interval());
    }
    return motion;
}

}  // namespace wt
