#include "engine/base/protected_files.hpp"

#include <fmt/format.h>

#include <mutex>
#include <set>
#include <utility>

#include "engine/base/file.hpp"
#include "engine/base/paths.hpp"

namespace wt {
namespace {

namespace fs = std::filesystem;

// For the whole process, since a file that an event names is read by a copy of the scene that nobody keeps.
struct KnownCompanions {
    std::mutex mutex;
    std::map<fs::path, std::set<fs::path>> of;
};

KnownCompanions& known_companions() {
    static KnownCompanions known;
    return known;
}

thread_local const Companions* innermost_reading = nullptr;

}  // namespace

Companions::Companions(fs::path file) : file_(std::move(file)), outer_(std::exchange(innermost_reading, this)) {}

Companions::~Companions() { innermost_reading = outer_; }

void Companions::note(const fs::path& path) {
    if (innermost_reading == nullptr || innermost_reading->file_ == path) return;
    const std::scoped_lock lock(known_companions().mutex);
    known_companions().of[innermost_reading->file_].insert(path);
}

void ProtectedFiles::add(const fs::path& path) {
    const auto add_one = [this](const fs::path& own) {
        if (const std::optional<FileStamp> stamp = stamp_of(own)) files_.emplace(stamp->identity, own);
    };
    add_one(path);
    const std::scoped_lock lock(known_companions().mutex);
    if (const auto found = known_companions().of.find(path); found != known_companions().of.end()) {
        for (const fs::path& companion : found->second) add_one(companion);
    }
}

void ProtectedFiles::add(const ProtectedFiles& others) { files_.insert(others.files_.begin(), others.files_.end()); }

bool ProtectedFiles::holds(const fs::path& path) const {
    const std::optional<FileStamp> stamp = stamp_of(path);
    return stamp && files_.contains(stamp->identity);
}

void ProtectedFiles::check_output(const fs::path& output) const {
    const fs::path path = tidy_path(output);  // it may lead through a folder that is yet to be made
    const std::optional<FileStamp> stamp = stamp_of(path);
    const auto input = stamp ? files_.find(stamp->identity) : files_.end();
    if (input == files_.end()) return check_replaceable(path);
    const bool is_same_name = tidy_path(fs::absolute(path)) == tidy_path(fs::absolute(input->second));
    throw InputError(fmt::format("cannot write {}: it is {}an input of this scene; choose another place for the output",
                                 output.string(), is_same_name ? "" : input->second.string() + ", "));
}

}  // namespace wt
