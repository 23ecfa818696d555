// Paths as a scene spells them, and as the system follows them.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace wt {

// Without "." and "..". Unlike lexically_normal() it leads to the same file, since ".." after a link is the parent of
// the link's target.
std::filesystem::path tidy_path(const std::filesystem::path& path);

// The file that a scene in `folder` means. Backslashes may stand for slashes, as typed on Windows, and %XX for a byte.
std::filesystem::path path_named(const std::string& name, const std::filesystem::path& folder);
// What a scene in `folder` calls a file: a relative path in UTF-8, from which path_named() finds it again.
std::string name_for(const std::filesystem::path& file, const std::filesystem::path& folder);

// Bytes that are not UTF-8, as in the name of an old file, are taken as Latin-1.
std::string as_utf8(std::string_view text);
// For a path, such bytes become %XX instead.
std::string path_as_utf8(std::string_view path);

}  // namespace wt
