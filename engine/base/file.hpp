// Whole-file reading, and writing that leaves either the old file or the complete new one.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/base/error.hpp"

namespace wt {

// These throw an InputError at `origin`, the place that named the file.
std::size_t size_of_file(const std::filesystem::path& path, const Origin& origin = {});
void read_bytes(const std::filesystem::path& path, std::span<std::byte> bytes, const Origin& origin = {});
std::string read_file(const std::filesystem::path& path, const Origin& origin = {});

// With a leading ~/ as the user's home.
std::filesystem::path with_home(const std::string& typed);

// `path`, or if that is taken, the same with -2, -3 and so on after its stem.
std::filesystem::path unused_path(const std::filesystem::path& path);

// Equal for as long as a name leads to the same file, unchanged.
struct FileStamp {
    std::pair<std::uint64_t, std::uint64_t> identity;  // device and inode, which all the links to a file share
    std::int64_t size = 0, changed = 0;                // the time is in nanoseconds
    bool operator==(const FileStamp&) const = default;
};
// Nothing unless the path leads to a plain file.
std::optional<FileStamp> stamp_of(const std::filesystem::path& path);

// Throws an InputError if a folder or a read-only file has this name.
void check_replaceable(const std::filesystem::path& path);

// A name beside a file, for this process alone. Whatever has that name is removed when this is destroyed.
class ScratchFile {
public:
    ScratchFile(const std::filesystem::path& beside, std::string_view extension);
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;
    ~ScratchFile();

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

// Writes beside its destination, and takes its place on commit(). Under MPI only the leader's writes.
class OutputFile {
public:
    explicit OutputFile(const std::filesystem::path& path);

    void write(std::string_view bytes);
    // A lasting file is on the disk before it takes the old one's place, so that it survives a power cut.
    void commit(bool lasting = false);

private:
    [[noreturn]] void fail() const;

    std::filesystem::path path_;
    std::optional<ScratchFile> draft_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

void write_file(const std::filesystem::path& path, std::string_view bytes);
// The same for a library that opens the file itself. `write` is given the draft's path, and returns whether it worked.
void write_through(const std::filesystem::path& path, const std::function<bool(const std::filesystem::path&)>& write);
// Replaces nothing: takes the first unused path, and returns it. The file is as private as `like`; without that, only
// its owner can read it.
std::filesystem::path write_safety_copy(const std::filesystem::path& path, std::string_view bytes,
                                        const std::filesystem::path& like = {});

inline std::string_view bytes_of(std::span<const float> values) {
    return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

}  // namespace wt
