// An array of numbers as a file stores it, with whatever the file says about it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/base/value.hpp"
#include "engine/files/input.hpp"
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
    bool has_trend = false;                      // the values bear out the guess of the axes
    std::optional<bool> is_first_index_fastest;  // of an array that has indices, as NumPy's has
    std::string unit;                            // of the values
    double white = 0;                            // of a picture
    bool is_gather = false;                      // it holds recorded traces, and so is no model

    const Side& across() const { return is_z_fastest ? slow : fast; }
    const Side& down() const { return is_z_fastest ? fast : slow; }
    float at(int x, int z) const {
        return values[is_z_fastest ? static_cast<std::size_t>(x) * fast.count + z
                                   : static_cast<std::size_t>(z) * fast.count + x];
    }
    // Takes what the user says of [across, down] and of the fastest axis, and works out the other from it. Throws an
    // InputError if the values do not fit.
    void arrange(std::optional<Point> shape, std::optional<bool> z_fastest, const Input& file);
    // For such an array: depth is the axis along which the values trend, or else the first.
    void guess_axes(bool first_index_fastest);
    // What makes it lie as another of the same model does: the same shape, or else the same order of indices.
    std::optional<bool> z_fastest_like(const Samples& other) const;
    Raster raster() const;
};

// Of any format that holds an array. A raw file has its likeliest shape. `variable` names the array in a file that has
// several, and one named after `property` is taken without it.
Samples read_samples(const Input& file, std::optional<Point> shape = {}, const std::string& variable = {},
                     std::string_view property = {});
// The names of the arrays in a file that can hold several.
Texts arrays_in(const Input& file);
// The one that has the earliest of the usual names, in any case and in any group.
std::optional<std::string> name_among(const Texts& names, std::initializer_list<std::string_view> usual);
std::optional<std::string> array_for(std::string_view property, const Texts& names);

// The lengths that the fastest axis of these values may have, the likeliest first. The right one makes neighbouring
// rows alike, and puts the jumps at their ends.
std::vector<int> likely_lengths(std::span<const float> values, std::size_t stride = 1);
// An earth changes more with depth than sideways. Nothing if these values do not show which axis that is.
std::optional<bool> seems_z_fastest(const Samples& samples);

}  // namespace wt
