#include "engine/files/npy.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/files/file.hpp"

namespace wt {

std::string npy_header(std::initializer_list<int> shape) {
    using namespace std::string_view_literals;
    // Format 1.0: the magic word, the version and the header's length (118), which puts the data at byte 128.
    return fmt::format(
        "{}{:<117}\n", "\x93NUMPY\x01\x00\x76\x00"sv,
        fmt::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({}), }}", fmt::join(shape, ", ")));
}

void write_npy(const std::filesystem::path& path, std::span<const float> values, int rows, int columns) {
    OutputFile file(path);
    file.write(npy_header({rows, columns}));
    file.write({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
    file.commit();
}

}  // namespace wt
