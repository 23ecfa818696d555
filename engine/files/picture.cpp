#include "engine/files/picture.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <stb_image.h>

#include <charconv>

#include "engine/base/file.hpp"

namespace wt {
namespace {

constexpr double most_pixels = 1e8;
constexpr std::size_t most_colours = 12;
constexpr int alike = 40 * 40;  // as squared distances; JPEG moves a colour by less
constexpr int even = 14 * 14;

int distance(Colour a, Colour b) {
    int sum = 0;
    for (int i = 0; i < 3; ++i) sum += (a[i] - b[i]) * (a[i] - b[i]);
    return sum;
}

struct Tally {
    std::size_t count = 0;
    Colour colour{};
};

// How often each colour fills an even area, in bins of 8 levels. Each bin goes by the colour that holds its majority.
std::vector<Tally> tally_of(const Drawing& drawing) {
    std::vector<Tally> bins(32768), votes(bins.size());
    const std::vector<Colour>& pixels = drawing.colours;
    const auto is_even = [&](std::size_t at, std::size_t step) {
        return at + step >= pixels.size() || distance(pixels[at], pixels[at + step]) <= even;
    };
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        if (!is_even(i, 1) || !is_even(i, drawing.nx)) continue;
        const int bin = (pixels[i][0] >> 3) << 10 | (pixels[i][1] >> 3) << 5 | pixels[i][2] >> 3;
        Tally& vote = votes[bin];
        if (vote.count == 0) vote.colour = pixels[i];
        vote.colour == pixels[i] ? ++vote.count : --vote.count;
        bins[bin] = {bins[bin].count + 1, vote.colour};
    }
    std::ranges::stable_sort(bins, std::greater(), &Tally::count);
    return bins;
}

}  // namespace

std::string format_colour(Colour colour) { return fmt::format("#{:02x}{:02x}{:02x}", colour[0], colour[1], colour[2]); }

std::optional<Colour> parse_colour(std::string_view text) {
    unsigned bits = 0;
    if (text.size() != 7 || text[0] != '#' || std::from_chars(&text[1], text.end(), bits, 16).ptr != text.end())
        return std::nullopt;
    return Colour{static_cast<std::uint8_t>(bits >> 16), static_cast<std::uint8_t>(bits >> 8),
                  static_cast<std::uint8_t>(bits)};
}

Drawing read_picture(const Input& file) {
    Drawing drawing;
    const auto fail = [&] {
        file.fail(fmt::format("is damaged or cut short, or is no PNG or JPEG ({})", stbi_failure_reason()));
    };
    const std::string start = file.start(3);
    if (start != "\x89PN" && start != "\xFF\xD8\xFF") file.fail("is not a PNG or a JPEG");
    if (stbi_info(file.path.c_str(), &drawing.nx, &drawing.nz, nullptr) == 0) fail();
    if (1.0 * drawing.nx * drawing.nz > most_pixels)
        file.fail(fmt::format("has {} x {} pixels; the limit is {:.0f} in all", drawing.nx, drawing.nz, most_pixels));
    const std::size_t count = file.count({1.0 * drawing.nx, 1.0 * drawing.nz});
    drawing.is_deep = stbi_is_16_bit(file.path.c_str()) != 0;
    const std::unique_ptr<stbi_us, void (*)(void*)> pixels(
        stbi_load_16(file.path.c_str(), &drawing.nx, &drawing.nz, nullptr, 4), stbi_image_free);
    if (!pixels) fail();
    drawing.colours.resize(count);
    drawing.greys.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
        const stbi_us* rgba = pixels.get() + 4 * i;
        std::array<double, 3> rgb{};
        for (int c = 0; c < 3; ++c) {
            rgb[c] = 65535 - (65535 - rgba[c]) * (rgba[3] / 65535.0);
            drawing.colours[i][c] = static_cast<std::uint8_t>(std::lround(rgb[c] / 257));
        }
        const double luma = 0.299 * rgb[0] + 0.587 * rgb[1] + 0.114 * rgb[2];
        drawing.greys[i] = static_cast<float>(std::round(drawing.is_deep ? luma : luma / 257));
    }
    return drawing;
}

Samples grey_levels(Drawing drawing) {
    return {.format = drawing.is_deep ? "picture, grey levels from 0 to 65535" : "picture, grey levels from 0 to 255",
            .values = std::move(drawing.greys),
            .fast = {drawing.nx},
            .slow = {drawing.nz},
            .is_z_fastest = false,
            .white = drawing.is_deep ? 65535.0 : 255.0};
}

std::vector<Colour> palette_of(const Drawing& drawing) {
    std::vector<Colour> palette;
    std::size_t total = 0, plain = 0;
    const std::vector<Tally> bins = tally_of(drawing);
    for (const Tally& bin : bins) {
        if (bin.count == 0) break;
        int nearest = std::numeric_limits<int>::max();
        for (const Colour known : palette) nearest = std::min(nearest, distance(known, bin.colour));
        const bool is_new =
            nearest > alike && bin.count * 5000 >= drawing.colours.size() && palette.size() < most_colours;
        if (is_new) palette.push_back(bin.colour);
        total += bin.count;
        plain += is_new || nearest <= even ? bin.count : 0;
    }
    return plain * 10 >= total * 9 ? palette : std::vector<Colour>{};
}

std::vector<std::uint8_t> labels_of(const Drawing& drawing, std::span<const Colour> palette) {
    const std::vector<Colour>& pixels = drawing.colours;
    std::vector<std::uint8_t> nearest(pixels.size());
    std::ranges::transform(pixels, nearest.begin(), [&](Colour pixel) {
        return std::ranges::min_element(palette, {}, [&](Colour own) { return distance(own, pixel); }) -
               palette.begin();
    });
    const auto is_sure = [&](std::size_t at) { return distance(pixels[at], palette[nearest[at]]) <= alike; };
    std::vector<std::uint8_t> labels = nearest;
    const auto row = static_cast<std::size_t>(drawing.nx);
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        if (is_sure(i)) continue;
        int best = std::numeric_limits<int>::max();
        for (const std::size_t other : {i - 1, i + 1, i - row, i + row, i - 2, i + 2, i - 2 * row, i + 2 * row}) {
            if (other >= pixels.size() || !is_sure(other) || distance(pixels[i], palette[nearest[other]]) >= best)
                continue;
            labels[i] = nearest[other];
            best = distance(pixels[i], palette[labels[i]]);
        }
    }
    return labels;
}

}  // namespace wt
