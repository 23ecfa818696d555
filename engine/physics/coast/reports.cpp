#include "engine/physics/coast/reports.hpp"

#include <fmt/format.h>

#include "engine/base/file.hpp"
#include "engine/physics/coast/inundation.hpp"
#include "engine/studies/output/arrays.hpp"
#include "kernels/equations/coast.hpp"

namespace wt {
namespace {

struct FloodMap {
    const char *stem, *unit;
    Coast::Map map;
};

constexpr std::array<FloodMap, 4> flood_maps{{{"highest", "m", Coast::highest},
                                              {"deepest", "m", Coast::deepest},
                                              {"fastest", "m/s", Coast::fastest},
                                              {"arrival", "s", Coast::arrival}}};

std::string table_of(const Inundation& flood, const Grid& grid) {
    const std::string run_up =
        flood.run_up ? fmt::format("{:.6g},{:.9g},{:.9g}", flood.run_up->height, flood.run_up->at.x, flood.run_up->at.z)
                     : ",,";
    return fmt::format("flooded_area,deepest_on_land,run_up,{}\n{:.6g},{:.6g},{}\n",
                       grid.is_geographic() ? "longitude,latitude" : "x,z", flood.area, flood.deepest, run_up);
}

class CoastReports final : public Reports {
public:
    Texts end_files(const Grid& grid, const Destination& to) const override {
        Texts files{"flood.csv"};
        for (const FloodMap& own : flood_maps) add_files(files, picture_files(grid, to, own.stem));
        return files;
    }

    void write_end(const Simulation& simulation, const Destination& to) const override {
        const std::vector<float> deepest = simulation.read({Observable::Kind::map, Coast::deepest});
        for (const auto& [stem, unit, map] : flood_maps) {
            std::vector<float> values = simulation.read({Observable::Kind::map, map});
            for (std::size_t i = 0; i < values.size(); ++i) {
                if ((map == Coast::arrival ? values : deepest)[i] == 0) values[i] = NAN;
            }
            write_picture(simulation.grid(), std::move(values), unit, to, stem, true);
        }
        write_file(to.file("flood", ".csv"), table_of(inundation_of(simulation), simulation.grid()));
    }

    Texts file_patterns() const override {
        return {R"((highest|deepest|fastest|arrival)\.(npy|bin|rsf|tif))", R"(flood\.csv)"};
    }
};

}  // namespace

const Reports& coast_reports() { return *part<CoastReports>(); }

}  // namespace wt
