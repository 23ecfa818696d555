// Small files of each format, made here and not by the program's own writers.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace wt::test {

// Folded layers that grow faster with depth: whole numbers from 1500 up, in m/s.
float earth_at(int x, int z);
std::vector<float> earth(int nx, int nz, bool z_fastest);

// `type` is NumPy's: "<f4", ">f8", "<i2" and so on.
std::string encoded(std::span<const float> values, std::string_view type = "<f4");
std::string npy_file(std::span<const float> values, std::string_view shape, std::string_view type = "<f4",
                     bool fortran = false);
// Of .npy files, by their names without the extension.
std::string npz_file(const std::vector<std::pair<std::string, std::string>>& arrays);
// 20 m between traces, and 10 m between samples.
std::string segy_file(std::span<const float> values, int samples, int format, bool little_endian = false);
// 10 m between samples.
std::string seismic_unix_file(std::span<const float> values, int samples, bool little_endian);
std::string png_file(int nx, int nz, const std::function<unsigned(int, int)>& rgb);

struct Node {
    int x, y, z;
};
std::string awp_source_file(Node node, std::span<const float> rates);

// One of each kind that the program reads, by a name with the usual extension.
std::vector<std::pair<std::string, std::string>> sample_files();

}  // namespace wt::test
