// Scratch folders, and readers for what the program writes that share no code with its writers.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wt::test {

// A new, empty folder that goes away with all it holds.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

std::string read_text(const std::filesystem::path& path);
void write_text(const std::filesystem::path& path, std::string_view text);
void write_floats(const std::filesystem::path& path, std::span<const float> values);

// A CSV file of numbers under one row of names.
struct Table {
    std::vector<std::string> names;
    std::vector<std::vector<double>> columns;

    std::size_t rows() const { return columns.front().size(); }
    // Throws if there is no such column.
    const std::vector<double>& operator[](std::string_view name) const;
};
Table read_table(const std::filesystem::path& path);

// A two-dimensional NumPy array of float32.
struct Array {
    int rows = 0, columns = 0;
    std::vector<float> values;
};
Array read_npy(const std::filesystem::path& path);

std::filesystem::path project_root();

// A file under the folder that WAVETANK_DATA names; empty if either is missing.
std::filesystem::path reference_data(const std::filesystem::path& name);

}  // namespace wt::test
