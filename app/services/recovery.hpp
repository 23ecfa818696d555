// A copy of unsaved work that outlives a crash. Each window locks its own, so one that is not locked is an orphan.
#pragma once

#include <optional>

#include "app/state/scene_files.hpp"
#include "engine/base/process.hpp"

namespace wt {

class Recovery {
public:
    // Takes over the newest orphan, if there is one.
    static std::unique_ptr<Recovery> of_orphan();
    Recovery();

    void keep(const Draft& draft);
    // Without this, the copy stays when the program ends.
    void forget();

    std::string name() const;
    // Throws an InputError if the scene can no longer be opened.
    Draft draft() const;

private:
    explicit Recovery(std::filesystem::path folder) : folder_(std::move(folder)) {}
    bool lock();

    std::filesystem::path folder_;
    FileDescriptor lock_;
    std::optional<Scene> kept_;
};

}  // namespace wt
