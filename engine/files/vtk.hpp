// VTK's XML images, for ParaView.
#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace wt {

struct VtkArray {
    std::string name;
    int components = 1;
    // The values come in `levels` equal parts, so that no more than one need be held.
    std::function<void(int level, std::span<float> values)> read;
};

struct VtkImage {
    std::array<int, 3> points;
    std::array<double, 3> origin, spacing;
    int levels = 1;
    std::vector<VtkArray> arrays;
};

void write_vti(const std::filesystem::path& path, const VtkImage& image);
// Lists files by their times, so that ParaView plays them.
void write_pvd(const std::filesystem::path& path, std::span<const std::pair<double, std::string>> files);

}  // namespace wt
