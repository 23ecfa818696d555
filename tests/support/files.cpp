#include "tests/support/files.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace wt::test {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> fields_of(const std::string& line) {
    std::vector<std::string> fields(1);
    bool quoted = false;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (line[i] == '"' && quoted && line[i + 1] == '"') {
            fields.back() += line[++i];
        } else if (line[i] == '"') {
            quoted = !quoted;
        } else if (line[i] == ',' && !quoted) {
            fields.emplace_back();
        } else if (line[i] != '\r') {
            fields.back() += line[i];
        }
    }
    return fields;
}

}  // namespace

TempFolder::TempFolder() {
    std::string pattern = fs::temp_directory_path() / "wavetank-test-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
    path_ = pattern;
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

std::string read_text(const fs::path& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error("cannot read " + path.string());
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

void write_text(const fs::path& path, std::string_view text) {
    if (!(std::ofstream(path, std::ios::binary) << text << std::flush))
        throw std::runtime_error("cannot write " + path.string());
}

void write_floats(const fs::path& path, std::span<const float> values) {
    write_text(path, {reinterpret_cast<const char*>(values.data()), values.size_bytes()});
}

const std::vector<double>& Table::operator[](std::string_view name) const {
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) throw std::runtime_error("no column is named " + std::string(name));
    return columns[found - names.begin()];
}

Table read_table(const fs::path& path) {
    std::istringstream text(read_text(path));
    std::string line;
    std::getline(text, line);
    Table table{fields_of(line)};
    table.columns.resize(table.names.size());
    while (std::getline(text, line)) {
        const std::vector<std::string> fields = fields_of(line);
        if (fields.size() != table.names.size()) throw std::runtime_error(path.string() + " has a ragged row");
        for (std::size_t i = 0; i < fields.size(); ++i) table.columns[i].push_back(std::stod(fields[i]));
    }
    return table;
}

Array read_npy(const fs::path& path) {
    using namespace std::string_view_literals;
    const std::string bytes = read_text(path);
    Array array;
    const bool known = bytes.size() > 10 && bytes.starts_with("\x93NUMPY\x01\x00"sv) &&
                       std::sscanf(&bytes[10], "{'descr': '<f4', 'fortran_order': False, 'shape': (%d, %d)",
                                   &array.rows, &array.columns) == 2;
    if (!known) throw std::runtime_error(path.string() + " is not an array of float32");
    const std::size_t start = 10 + static_cast<unsigned char>(bytes[8]) + 256 * static_cast<unsigned char>(bytes[9]);
    array.values.resize(static_cast<std::size_t>(array.rows) * array.columns);
    if (bytes.size() != start + sizeof(float) * array.values.size() || bytes[start - 1] != '\n')
        throw std::runtime_error(path.string() + " does not match its header");
    std::memcpy(array.values.data(), &bytes[start], bytes.size() - start);
    return array;
}

fs::path project_root() { return WT_SOURCE_FOLDER; }

fs::path reference_data(const fs::path& name) {
    const char* folder = std::getenv("WAVETANK_DATA");
    return folder != nullptr && fs::exists(folder / name) ? fs::absolute(folder / name) : fs::path();
}

}  // namespace wt::test
