// The files that a scene names: in its tables, its events and its steps.
#pragma once

#include "engine/base/protected_files.hpp"
#include "engine/scene/scene.hpp"

namespace wt {

// With those of the scenes that its steps open.
ProtectedFiles inputs_of(const Scene& scene);
// A scene file and all that it names, whatever --set or an edit has since put in their place.
ProtectedFiles inputs_of_file(const std::filesystem::path& file);

// Gives each relative path the name that it has from another folder.
void rename_files(Scene& scene, const std::filesystem::path& folder);

}  // namespace wt
