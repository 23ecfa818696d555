#include "engine/studies/processing/stack.hpp"

#include <fmt/format.h>

#include "engine/studies/processing/filters.hpp"
#include "kernels/processors.hpp"

namespace wt {
namespace {

void check_stack_fits(const SurveyLine& line, const Sampling& bins, const Scene& settings) {
    // The sums, their counts, the speeds and two results; and the speeds by depth.
    const double each = 24.0 * static_cast<double>(line.times().count) + 40.0 * line.model().grid().nz() + 256;
    const double bytes = each * static_cast<double>(bins.count), room = static_cast<double>(free_host_memory()) / 2;
    if (bytes <= room) return;
    throw InputError(
        processing_of(settings).origin(key::processing::bin),
        fmt::format("a stack of {} midpoints needs {}, and there is room for {}. A processing.bin of {} would fit",
                    bins.count, format_bytes(bytes), format_bytes(room),
                    format_quantity(1.1 * bins.interval * bytes / room, Unit::metre, 2)));
}

}  // namespace

Ensemble prepared(Ensemble shot, const SurveyLine& line, const Scene& settings) {
    apply_filters(shot, settings, line.pulse(), true);
    apply_agc(shot, settings);
    return shot;
}

Stack::Stack(const SurveyLine& line, const Scene& settings, const VelocityField& field)
    : bins_(line.bins(settings)), datum_(line.datum()), sums_{line.times()} {
    check_stack_fits(line, bins_, settings);
    for (std::size_t bin = 0; bin < bins_.count; ++bin) {
        const Point place{bins_[bin], datum_};
        sums_.headers.push_back({0, place, place});
        moveouts_.emplace_back(velocities_.emplace_back(field(place.x)), line.times(),
                               processing_of(settings)[key::processing::stretch]);
    }
    folds_.resize(bins_.count);
    live_.resize(bins_.count * line.times().count);
    sums_.values = live_;
}

void Stack::add(const Ensemble& shot) {
    std::vector<float> corrected(sums_.times.count);
    for (std::size_t i = 0; i < shot.size(); ++i) {
        const auto bin = static_cast<std::size_t>(bin_of(bins_, shot.headers[i].midpoint()));
        if (bin >= bins_.count) continue;  // an event has put a receiver beyond the line
        moveouts_[bin].correct(shot, i, corrected);
        ++folds_[bin];
        for (std::size_t j = 0, at = bin * corrected.size(); j < corrected.size(); ++j, ++at) {
            sums_.values[at] += corrected[j];
            live_[at] += static_cast<float>(corrected[j] != 0);
        }
    }
}

Ensemble Stack::in_time() const {
    Ensemble section = sums_;
    for (std::size_t i = 0; i < live_.size(); ++i) section.values[i] /= std::max(live_[i], 1.0F);
    return section;
}

Ensemble Stack::in_depth(const Grid& grid) const {
    const Ensemble section = in_time();
    Ensemble deep{{grid.spacing / 2, grid.spacing, static_cast<std::size_t>(grid.nz())}, section.headers};
    for (std::size_t bin = 0; bin < bins_.count; ++bin) {
        for (std::size_t z = 0; z < deep.times.count; ++z)
            deep.values.push_back(section.at(bin, velocities_[bin].time_at(deep.times[z] - datum_)));
    }
    return deep;
}

std::vector<float> Stack::image(const Grid& grid) const {
    const Ensemble deep = in_depth(grid);
    const auto last = static_cast<double>(bins_.count - 1);
    std::vector<float> image(deep.times.count * grid.nx());
    for (int x = 0; x < grid.nx(); ++x) {
        const double index = bins_.index_of(grid.centre_of(x, 0).x), inside = std::clamp(index, 0.0, last);
        if (std::abs(index - inside) > 0.5) continue;
        const auto left = deep.trace(static_cast<std::size_t>(inside)),
                   right = deep.trace(static_cast<std::size_t>(std::ceil(inside)));
        for (std::size_t z = 0; z < deep.times.count; ++z)
            image[z * grid.nx() + x] = std::lerp(left[z], right[z], static_cast<float>(inside - std::floor(inside)));
    }
    return image;
}

}  // namespace wt
