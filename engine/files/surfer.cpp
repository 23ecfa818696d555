#include "engine/files/surfer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>

#include "engine/base/file.hpp"

namespace wt {
namespace {

constexpr float blank = 1.70141e38F;
constexpr double most_nodes = 1e9;

struct SurferHeader {
    std::array<char, 4> tag;
    std::int16_t nx, ny;
    std::array<double, 6> limits;  // of x, of y, and of the values
};
static_assert(sizeof(SurferHeader) == 56);

class SurferReader {
public:
    SurferReader(const std::filesystem::path& path, const Origin& origin)
        : name_(path.string()), origin_(origin), bytes_(read_file(path, origin)) {}

    GeoGrid read() && {
        if (bytes_.starts_with("\xEF\xBB\xBF")) bytes_.erase(0, 3);
        if (!bytes_.starts_with("DSAA") && !bytes_.starts_with("DSBB"))
            fail("is not a Surfer grid, which starts with DSAA or DSBB");
        bytes_.starts_with("DSAA") ? read_text() : read_binary();
        for (float& value : grid_.values) value = std::abs(value) < blank ? value : NAN;
        // The file has the southern row first.
        const auto row = [&](int y) { return grid_.values.begin() + std::ptrdiff_t{y} * grid_.nx; };
        for (int y = 0; y < grid_.ny / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(grid_.ny - 1 - y));
        return std::move(grid_);
    }

private:
    [[noreturn]] void fail(const std::string& cause) const {
        throw InputError(origin_, fmt::format("{} {}", name_, cause));
    }

    [[noreturn]] void fail_for_surplus() const {
        fail(fmt::format("has more values than its {} x {} nodes", grid_.nx, grid_.ny));
    }

    void lay_out(double nx, double ny, const std::array<double, 6>& limits, std::size_t room) {
        if (nx < 2 || ny < 2 || nx != std::floor(nx) || ny != std::floor(ny) || nx * ny > most_nodes)
            fail(fmt::format("claims {} x {} nodes; a grid has from 2 x 2 to {:.0f} in all", nx, ny, most_nodes));
        if (nx * ny > static_cast<double>(room))
            fail(fmt::format("is cut short: it is too small for its {} x {} nodes", nx, ny));
        if (!(limits[1] > limits[0] && limits[3] > limits[2]) ||
            !std::isfinite(limits[1] - limits[0] + limits[3] - limits[2]))
            fail("has limits of x or y that do not rise");
        grid_ = {static_cast<int>(nx),
                 static_cast<int>(ny),
                 limits[0],
                 limits[3],
                 (limits[1] - limits[0]) / (nx - 1),
                 (limits[3] - limits[2]) / (ny - 1),
                 std::vector<float>(static_cast<std::size_t>(nx * ny))};
    }

    void read_binary() {
        SurferHeader header{};
        if (bytes_.size() < sizeof header) fail("is cut short within its header");
        std::memcpy(&header, bytes_.data(), sizeof header);
        lay_out(header.nx, header.ny, header.limits, (bytes_.size() - sizeof header) / sizeof(float));
        if ((bytes_.size() - sizeof header) / sizeof(float) > grid_.values.size()) fail_for_surplus();
        std::memcpy(grid_.values.data(), bytes_.data() + sizeof header, grid_.values.size() * sizeof(float));
    }

    void read_text() {
        std::replace(bytes_.begin(), bytes_.end(), ',', '.');
        const double nx = next_number(), ny = next_number();
        std::array<double, 6> limits{};
        for (double& limit : limits) limit = next_number();
        lay_out(nx, ny, limits, bytes_.size() / 2);
        for (float& value : grid_.values) value = static_cast<float>(std::clamp<double>(next_number(), -blank, blank));
        if (bytes_.find_first_not_of(spaces, at_) != std::string::npos) fail_for_surplus();
    }

    double next_number() {
        const std::size_t start = bytes_.find_first_not_of(spaces, at_);
        if (start == std::string::npos) fail("is cut short: it has fewer values than nodes");
        at_ = std::min(bytes_.find_first_of(spaces, start), bytes_.size());
        double value = 0;
        const auto [end, error] =
            std::from_chars(&bytes_[start + (bytes_[start] == '+' ? 1 : 0)], bytes_.data() + at_, value);
        if (error == std::errc{} && end == bytes_.data() + at_) return value;
        fail(fmt::format("has \"{}\" where a number should be, on line {}",
                         bytes_.substr(start, std::min<std::size_t>(at_ - start, 20)),
                         std::count(bytes_.data(), &bytes_[start], '\n') + 1));
    }

    static constexpr const char* spaces = " \t\r\n\x1a";
    std::string name_;
    const Origin& origin_;
    std::string bytes_;
    std::size_t at_ = 4;
    GeoGrid grid_;
};

}  // namespace

GeoGrid read_surfer(const std::filesystem::path& path, const Origin& origin) {
    return SurferReader(path, origin).read();
}

void write_surfer(const std::filesystem::path& path, const GeoGrid& grid, bool binary) {
    float low = blank, high = -blank;
    for (const float value : grid.values) {
        low = std::fmin(low, value);
        high = std::fmax(high, value);
    }
    if (high < low) low = high = 0;
    binary = binary && std::max(grid.nx, grid.ny) <= INT16_MAX;
    OutputFile file(path);
    const SurferHeader header{{'D', 'S', 'B', 'B'},
                              static_cast<std::int16_t>(grid.nx),
                              static_cast<std::int16_t>(grid.ny),
                              {grid.west, grid.east(), grid.south(), grid.north, low, high}};
    const auto& limits = header.limits;
    binary ? file.write({reinterpret_cast<const char*>(&header), sizeof header})
           : file.write(fmt::format("DSAA\n{} {}\n{:.12g} {:.12g}\n{:.12g} {:.12g}\n{} {}\n", grid.nx, grid.ny,
                                    limits[0], limits[1], limits[2], limits[3], low, high));
    std::vector<float> row(grid.nx);
    for (int y = grid.ny - 1; y >= 0; --y) {
        for (int x = 0; x < grid.nx; ++x) row[x] = std::isnan(grid.at(x, y)) ? blank : grid.at(x, y);
        binary ? file.write(bytes_of(row)) : file.write(fmt::format("{}\n", fmt::join(row, " ")));
    }
    file.commit();
}

}  // namespace wt
