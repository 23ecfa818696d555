#include "engine/files/file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "kernels/team.hpp"

namespace wt {

namespace fs = std::filesystem;

std::size_t size_of_file(const fs::path& path, const Origin& origin) {
    std::error_code error;
    const std::size_t size = fs::file_size(path, error);
    if (error) throw InputError(origin, fmt::format("cannot read {}: {}", path.string(), error.message()));
    return size;
}

void read_bytes(const fs::path& path, std::span<std::byte> bytes, const Origin& origin) {
    if (!std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) {
        throw InputError(origin, fmt::format("cannot read {}: {}", path.string(), std::strerror(errno)));
    }
}

std::string read_file(const fs::path& path, const Origin& origin) {
    std::string text(size_of_file(path, origin), '\0');
    read_bytes(path, std::as_writable_bytes(std::span(text)), origin);
    return text;
}

fs::path with_slashes(std::string typed) {
    std::ranges::replace(typed, '\\', '/');
    return typed;
}

fs::path with_home(const std::string& typed) {
    const char* home = std::getenv("HOME");
    return typed.starts_with("~/") && home != nullptr ? home + typed.substr(1) : typed;
}

ScratchFile::ScratchFile(const fs::path& beside, std::string_view extension)
    : path_(fmt::format("{}.{}.{}", beside.string(), getpid(), extension)) {}

ScratchFile::~ScratchFile() {
    std::error_code ignored;
    fs::remove(path_, ignored);
}

// A link is followed and a device is written in place, so that neither is replaced by a plain file.
OutputFile::OutputFile(const fs::path& path) : path_(fs::is_symlink(path) ? fs::weakly_canonical(path) : path) {
    if (!team::leads()) return;
    if (!fs::exists(path_) || fs::is_regular_file(path_)) draft_.emplace(path_, "part");
    file_.reset(std::fopen((draft_ ? draft_->path() : path_).c_str(), "wb"));
    if (!file_) fail();
}

void OutputFile::write(std::string_view bytes) {
    if (file_ && std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
}

void OutputFile::commit(bool lasting) {
    if (!team::leads()) return;
    if (lasting && draft_ && (std::fflush(file_.get()) != 0 || fsync(fileno(file_.get())) != 0)) fail();
    std::error_code absent;
    if (const fs::file_status old = fs::status(path_, absent); draft_ && !absent)
        fs::permissions(draft_->path(), old.permissions(), absent);
    if (std::fclose(file_.release()) != 0 || (draft_ && std::rename(draft_->path().c_str(), path_.c_str()) != 0))
        fail();
}

void OutputFile::fail() const {
    throw std::runtime_error(fmt::format("cannot write {}: {}", path_.string(), std::strerror(errno)));
}

void write_file(const fs::path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit(true);
}

void write_through(const fs::path& path, const std::function<bool(const fs::path&)>& write) {
    if (!team::leads()) return;
    const ScratchFile draft(path, "part");
    if (!write(draft.path()) || std::rename(draft.path().c_str(), path.c_str()) != 0)
        throw std::runtime_error(fmt::format("cannot write {}: {}", path.string(), std::strerror(errno)));
}

}  // namespace wt
