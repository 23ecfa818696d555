#include "engine/base/file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>

#include "engine/base/protected_files.hpp"
#include "kernels/mpi.hpp"

namespace wt {

namespace fs = std::filesystem;

namespace {

[[noreturn]] void fail_to_write(const fs::path& path) {
    throw std::runtime_error(fmt::format("cannot write {}: {}", path.string(), std::strerror(errno)));
}

// A link is followed, so that it is not replaced by a plain file.
fs::path file_to_replace(const fs::path& path) {
    check_replaceable(path);
    std::error_code ignored;
    return fs::is_symlink(path, ignored) ? fs::weakly_canonical(path) : path;
}

// If the group cannot be the same, the rights of the old one must not pass to another.
void copy_permissions(const fs::path& from, const fs::path& to) {
    struct stat old {};
    if (stat(from.c_str(), &old) != 0) return;
    const bool keeps_group =
        chown(to.c_str(), old.st_uid, old.st_gid) == 0 || chown(to.c_str(), static_cast<uid_t>(-1), old.st_gid) == 0;
    const mode_t as_others = (old.st_mode & 0707) | ((old.st_mode & 0007) << 3);
    chmod(to.c_str(), keeps_group ? old.st_mode & 0777 : as_others);
}

// Makes an empty file that only its owner can read. Another process may be after the same name.
fs::path claim_unused_path(const fs::path& wanted) {
    while (true) {
        fs::path path = unused_path(wanted);
        const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
        if (file >= 0 && close(file) == 0) return path;
        if (errno != EEXIST) fail_to_write(path);
    }
}

}  // namespace

std::size_t size_of_file(const fs::path& path, const Origin& origin) {
    std::error_code error;
    const std::size_t size = fs::file_size(path, error);
    if (error) throw InputError(origin, fmt::format("cannot read {}: {}", path.string(), error.message()));
    Companions::note(path);
    return size;
}

void read_bytes(const fs::path& path, std::span<std::byte> bytes, const Origin& origin) {
    Companions::note(path);
    if (!std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) {
        throw InputError(origin, fmt::format("cannot read {}: {}", path.string(), std::strerror(errno)));
    }
}

std::string read_file(const fs::path& path, const Origin& origin) {
    std::string text(size_of_file(path, origin), '\0');
    read_bytes(path, std::as_writable_bytes(std::span(text)), origin);
    return text;
}

fs::path with_home(const std::string& typed) {
    const char* home = std::getenv("HOME");
    return typed.starts_with("~/") && home != nullptr ? home + typed.substr(1) : typed;
}

fs::path unused_path(const fs::path& path) {
    fs::path candidate = path;
    std::error_code ignored;
    for (int number = 2; fs::exists(fs::symlink_status(candidate, ignored)); ++number)
        candidate.replace_filename(fmt::format("{}-{}{}", path.stem().string(), number, path.extension().string()));
    return candidate;
}

std::optional<FileStamp> stamp_of(const fs::path& path) {
    struct stat file {};
    if (stat(path.c_str(), &file) != 0 || !S_ISREG(file.st_mode)) return std::nullopt;
    return FileStamp{
        {file.st_dev, file.st_ino}, file.st_size, file.st_ctim.tv_sec * 1'000'000'000 + file.st_ctim.tv_nsec};
}

// A rename needs no leave from the old file, and root needs none at all, so the permissions are looked at here.
void check_replaceable(const fs::path& path) {
    struct stat file {};
    if (stat(path.c_str(), &file) != 0) return;
    if (S_ISDIR(file.st_mode)) throw InputError(fmt::format("cannot write {}: it is a folder", path.string()));
    if ((file.st_mode & 0222) == 0 || access(path.c_str(), W_OK) != 0)
        throw InputError(fmt::format("cannot write {}: it is read-only", path.string()));
}

ScratchFile::ScratchFile(const fs::path& beside, std::string_view extension)
    : path_(fmt::format("{}.{}.{}", beside.string(), getpid(), extension)) {}

ScratchFile::~ScratchFile() {
    std::error_code ignored;
    fs::remove(path_, ignored);
}

// A device is written in place, so that it is not replaced by a plain file.
OutputFile::OutputFile(const fs::path& path) {
    if (!mpi::leads()) return;
    path_ = file_to_replace(path);
    if (!fs::exists(path_) || fs::is_regular_file(path_)) draft_.emplace(path_, "part");
    file_.reset(std::fopen((draft_ ? draft_->path() : path_).c_str(), "wb"));
    if (!file_) fail();
    if (draft_) copy_permissions(path_, draft_->path());
}

void OutputFile::write(std::string_view bytes) {
    if (file_ && std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
}

void OutputFile::commit(bool lasting) {
    if (!mpi::leads()) return;
    if (lasting && draft_ && (std::fflush(file_.get()) != 0 || fsync(fileno(file_.get())) != 0)) fail();
    if (std::fclose(file_.release()) != 0 || (draft_ && std::rename(draft_->path().c_str(), path_.c_str()) != 0))
        fail();
}

void OutputFile::fail() const { fail_to_write(path_); }

void write_file(const fs::path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit(true);
}

void write_through(const fs::path& path, const std::function<bool(const fs::path&)>& write) {
    if (!mpi::leads()) return;
    const fs::path target = file_to_replace(path);
    if (fs::exists(target) && !fs::is_regular_file(target))
        throw InputError(fmt::format("cannot write {}: it is not a plain file", path.string()));
    const ScratchFile draft(target, "part");
    if (!write(draft.path())) fail_to_write(path);
    copy_permissions(target, draft.path());
    if (std::rename(draft.path().c_str(), target.c_str()) != 0) fail_to_write(path);
}

fs::path write_safety_copy(const fs::path& path, std::string_view bytes, const fs::path& like) {
    fs::path copy = claim_unused_path(path);
    try {
        write_file(copy, bytes);
    } catch (const std::runtime_error&) {
        std::remove(copy.c_str());
        throw;
    }
    copy_permissions(like, copy);
    return copy;
}

}  // namespace wt
