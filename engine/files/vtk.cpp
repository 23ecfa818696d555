#include "engine/files/vtk.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/file.hpp"

namespace wt {

void write_vti(const std::filesystem::path& path, const VtkImage& image) {
    const auto [nx, ny, nz] = image.points;
    const std::size_t count = static_cast<std::size_t>(nx) * ny * nz;
    OutputFile file(path);
    file.write(fmt::format(R"(<?xml version="1.0"?>
<VTKFile type="ImageData" version="1.0" byte_order="LittleEndian" header_type="UInt64">
<ImageData WholeExtent="{0}" Origin="{1}" Spacing="{2}">
<Piece Extent="{0}">
<PointData>
)",
                           fmt::format("0 {} 0 {} 0 {}", nx - 1, ny - 1, nz - 1), fmt::join(image.origin, " "),
                           fmt::join(image.spacing, " ")));
    std::uint64_t offset = 0;
    for (const VtkArray& array : image.arrays) {
        file.write(fmt::format(
            R"(<DataArray type="Float32" Name="{}" NumberOfComponents="{}" format="appended" offset="{}"/>{})",
            array.name, array.components, offset, '\n'));
        offset += sizeof offset + count * array.components * sizeof(float);
    }
    file.write("</PointData>\n</Piece>\n</ImageData>\n<AppendedData encoding=\"raw\">\n_");
    for (const VtkArray& array : image.arrays) {
        const std::uint64_t bytes = count * array.components * sizeof(float);
        file.write({reinterpret_cast<const char*>(&bytes), sizeof bytes});
        std::vector<float> values(count * array.components / image.levels);
        for (int level = 0; level < image.levels; ++level) {
            array.read(level, values);
            file.write(bytes_of(values));
        }
    }
    file.write("\n</AppendedData>\n</VTKFile>\n");
    file.commit();
}

void write_pvd(const std::filesystem::path& path, std::span<const std::pair<double, std::string>> files) {
    std::string text = "<?xml version=\"1.0\"?>\n<VTKFile type=\"Collection\" version=\"1.0\">\n<Collection>\n";
    for (const auto& [time, name] : files)
        text += fmt::format("<DataSet timestep=\"{:.12g}\" file=\"{}\"/>\n", time, name);
    write_file(path, text + "</Collection>\n</VTKFile>\n");
}

}  // namespace wt
