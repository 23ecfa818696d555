// An array of numbers as a file stores it, with whatever the file says about it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/files/input.hpp"
#include "engine/scene/value.hpp"
#include "kernels/painting.hpp"

namespace wt {

struct Samples {
    struct Side {
        int count = 1;
        double first = 0, step = 0;  // the step is 0 unless the file gives it
        std::string unit;
        bool is_even = true;  // false if the file places its samples otherwise than by one step
    };

    std::string format;  // for people: "SEG-Y, big-endian IBM float"
    std::vector<float> values;
    Side fast, slow;
    int planes = 1;  // along a third axis, the slowest
    bool is_z_fastest = true;
    // What the file leaves to be guessed.
    bool has_shape = true, has_axes = true;
    std::string unit;        // of the values
    double white = 0;        // of a picture
    bool is_gather = false;  // it holds recorded traces, and so is no model

    const Side& across() const { return is_z_fastest ? slow : fast; }
    const Side& down() const { return is_z_fastest ? fast : slow; }
    float at(int x, int z) const {
        return values[is_z_fastest ? static_cast<std::size_t>(x) * fast.count + z
                                   : static_cast<std::size_t>(z) * fast.count + x];
    }
    // Takes what the user says of [across, down] and of the fastest axis, and works out the other from it. Throws an
    // InputError if the values do not fit.
    void arrange(std::optional<Point> shape, std::optional<bool> z_fastest, const Input& file);
    Raster raster() const;
};

// Of any format that holds an array. A raw file has its likeliest shape.
Samples read_samples(const Input& file, std::optional<Point> shape = {});

// The lengths that the fastest axis of these values may have, the likeliest first. The right one makes neighbouring
// rows alike, and puts the jumps at their ends.
std::vector<int> likely_lengths(std::span<const float> values, std::size_t stride = 1);
// An earth changes more with depth than sideways. Nothing if these values do not show which axis that is.
std::optional<bool> seems_z_fastest(const Samples& samples);

}  // namespace wt
