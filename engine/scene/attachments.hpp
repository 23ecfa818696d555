// Files that a scene's records name. Each is read once, by complete(), and then shared by every copy of the scene.
#pragma once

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
    return record.has(param) ? scene.contents.find<T>(attachment_key(scene, record, param, manner)) : nullptr;
}

// `read(input)` makes what the file holds. Returns that, or null if the record names none.
template <class Read, class T = std::invoke_result_t<Read, Input>>
std::shared_ptr<const T> attach(Scene& scene, const Record& record, const Param<std::string>& param, Read read,
                                const std::string& manner = {}) {
    if (!record.has(param)) return nullptr;
    if (const std::string key = attachment_key(scene, record, param, manner); !scene.contents.has(key)) {
        const Input file = input_of(scene, record, param);
        const Companions companions(file.path);
        scene.contents.keep(key, read(file));
    }
    return attached<T>(scene, record, param, manner);
}

}  // namespace wt
