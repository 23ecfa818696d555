// Writes the traces of one shot as they are computed.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/base/decimator.hpp"
#include "engine/files/csv.hpp"
#include "engine/sim/simulation.hpp"
#include "engine/studies/output/gathers.hpp"

namespace wt {

// Every channel that a run will ever have, through all its events.
std::vector<std::string> all_channel_names(const Scene& scene);

// Steps from one row of a table of traces to the next.
std::int64_t row_stride(const Simulation& simulation);

class TraceWriter {
public:
    // For a run of so many steps that is at its start.
    TraceWriter(const Simulation& simulation, std::int64_t steps, const Destination& to, const std::string& stem);

    // A Simulation::RowSink.
    void operator()(std::int64_t step, std::span<const float> values);
    void commit() { csv_.commit(); }
    // It holds the values only if a format or the stack needs them all at once.
    const Gather& gather() const { return gather_; }

private:
    void make_room(std::int64_t steps);
    void warn_of_filter() const;
    void add_row();
    void write_row(std::int64_t row, std::span<const float> values);
    void follow_channels();

    const Simulation& simulation_;
    const Destination& to_;
    std::vector<std::string> names_;
    TraceCsv csv_;
    Gather gather_;
    std::vector<float> row_;
    std::vector<Channel> channels_;
    std::vector<std::size_t> columns_;
    std::vector<TimeSpan> mutes_;
    std::int64_t stride_, checked_ = -1;
    Decimator decimator_;
    bool holds_values_;
};

}  // namespace wt
