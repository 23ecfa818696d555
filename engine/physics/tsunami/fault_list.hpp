// Files of faults: easyWave's lists, tables and slip models.
#pragma once

#include "engine/files/input.hpp"
#include "engine/physics/tsunami/fault.hpp"

namespace wt {

constexpr std::size_t most_faults = 20'000;

struct FaultList {
    std::string format;  // for people
    std::vector<Fault> faults;
    bool lacks_anchors = false;  // the file does not say which point of a fault its place and depth are

    // Throws an InputError if that makes too many.
    void add(const Fault& fault, const Origin& origin);
};

// `anchor` is for the rows of a table that give none. Throws an InputError with the line.
FaultList read_faults(const Input& file, std::optional<Anchor> anchor = {});

// An empty [[source]], for a reader to describe one fault in and have it checked by fault_of().
Record blank_fault(const Origin& origin);

// Each of these reads one format.
FaultList read_easywave_faults(const Input& file);
FaultList read_slip_model(const Input& file);

}  // namespace wt
