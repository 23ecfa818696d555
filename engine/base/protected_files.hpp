// Keeps outputs from replacing inputs.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>

namespace wt {

// While one lives, each file that its thread reads is remembered as belonging to `file`: the data of a header, or a
// sidecar. Only the readers know which those are.
class Companions {
public:
    explicit Companions(std::filesystem::path file);
    Companions(const Companions&) = delete;
    Companions& operator=(const Companions&) = delete;
    ~Companions();

    static void note(const std::filesystem::path& path);

private:
    std::filesystem::path file_;
    const Companions* outer_;
};

// Files are told apart by their identity, so that no link and no other spelling gets round it.
class ProtectedFiles {
public:
    // With its companions. A path that leads to no file adds nothing.
    void add(const std::filesystem::path& path);
    void add(const ProtectedFiles& others);

    bool holds(const std::filesystem::path& path) const;
    // Throws an InputError if the output is one of them, or cannot be replaced.
    void check_output(const std::filesystem::path& output) const;

private:
    std::map<std::pair<std::uint64_t, std::uint64_t>, std::filesystem::path> files_;
};

}  // namespace wt
