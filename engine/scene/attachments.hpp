// Files that a scene's records name. Each is read once, by complete(), and then shared by every copy of the scene.
#pragma once

#include <any>

#include "engine/base/file.hpp"
#include "engine/base/paths.hpp"
#include "engine/base/protected_files.hpp"
#include "engine/files/input.hpp"
#include "engine/scene/scene.hpp"

namespace wt {

inline Input input_of(const Scene& scene, const Record& record, const Param<std::string>& param) {
    return {path_named(record[param], scene.folder), record.origin(param)};
}

// `manner` tells apart the ways in which one file may be read.
inline std::string attachment_key(const Scene& scene, const Record& record, const Param<std::string>& param,
                                  const std::string& manner = {}) {
    return record.section().name + "." + std::string(param.key) + ":" + (scene.folder / record[param]).string() + '\n' +
           manner;
}

// Null unless the record names a file that has been read as a T.
template <class T>
std::shared_ptr<const T> attached(const Scene& scene, const Record& record, const Param<std::string>& param,
                                  const std::string& manner = {}) {
    if (!record.has(param)) return nullptr;
    const auto found = scene.attachments.find(attachment_key(scene, record, param, manner));
    const auto* held =
        found != scene.attachments.end() ? std::any_cast<std::shared_ptr<const T>>(&found->second) : nullptr;
    return held != nullptr ? *held : nullptr;
}

// `read(input)` makes what the file holds. Returns that, or null if the record names none.
template <class Read, class T = std::invoke_result_t<Read, Input>>
std::shared_ptr<const T> attach(Scene& scene, const Record& record, const Param<std::string>& param, Read read,
                                const std::string& manner = {}) {
    if (!record.has(param)) return nullptr;
    if (const std::string key = attachment_key(scene, record, param, manner); !scene.attachments.contains(key)) {
        const Input file = input_of(scene, record, param);
        const Companions companions(file.path);
        auto content = std::make_shared<const T>(read(file));
        scene.attachments[key] = std::move(content);
    }
    return attached<T>(scene, record, param, manner);
}

}  // namespace wt
