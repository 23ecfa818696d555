// A whole scene, run into a folder.
#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>

#include "engine/base/protected_files.hpp"
#include "engine/sim/simulation.hpp"

namespace wt {

struct RunObserver {
    std::function<void(double share)> progress = [](double) {};
    std::function<void(const std::string&)> warning = [](const std::string&) {};  // once for each
};

// Tells of each kind of warning once, though its figures change as a ramp goes on.
class Warner {
public:
    explicit Warner(const RunObserver& observer) : observer_(observer) {}

    void check(const Simulation& simulation);
    void tell(const std::string& warning);

private:
    const RunObserver& observer_;
    std::set<std::string> told_;
};

// From rest to a time. Throws an InputError if they are absurdly many.
std::int64_t steps_until(const Simulation& simulation, double time);

// Writes traces.csv and simulated.toml, and what the scene asks for of gathers, gates, a scan, maps, snapshots and the
// model. It replaces neither a file that the scene names nor one of `other_inputs`.
void run_into_folder(const Scene& scene, Backend backend, const std::filesystem::path& folder,
                     const RunObserver& observer = {}, const ProtectedFiles& other_inputs = {});

}  // namespace wt
