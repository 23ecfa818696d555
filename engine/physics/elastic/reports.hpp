// What `simulate` writes for probes.
#pragma once

#include <filesystem>

#include "engine/physics/elastic/scan.hpp"

namespace wt {

// A row for each probe: what the gate reads at the end of a run.
void write_gates(const Simulation& simulation, EchoRecorder& echoes, const std::filesystem::path& path);

// Of a scan that is done: scan.csv, with a row for every `stride` steps, scan-gates.csv, and any sector.npy.
void write_scan(const Scan& scan, std::size_t stride, const std::filesystem::path& folder);
Texts scan_files(const Scan& scan);

}  // namespace wt
