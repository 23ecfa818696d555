#include "app/state/opener.hpp"

#include "engine/model/library.hpp"
#include "engine/studies/import/import.hpp"

namespace wt {

void Opener::leave(std::function<void()> action, bool closes) {
    if (files_.has_unsaved_changes() && (closes || files_.came_unsaved() || !files_.file().empty())) {
        leaving_ = std::move(action);
        return;
    }
    request_leaving(std::move(action));
}

void Opener::request_leaving(std::function<void()> action) {
    document_.request([this, action = std::move(action)] {
        const Draft old = files_.draft();
        action();
        if (!old.is_unsaved) return;
        left_behind = old;
        messages_.tell("Your changes to " + old.name + " are among the recent files", false);
    });
}

void Opener::open(const std::string& file_or_name, bool built_in) {
    messages_.attempt([&] {
        if (!built_in && is_data_file(file_or_name)) return void(data_files.emplace_back(file_or_name));
        const auto read = [=] {
            return built_in ? Draft{built_in_scene(file_or_name), file_or_name} : open_draft(file_or_name);
        };
        // First now, so that a bad file asks nothing; and again later, since the answer may have saved over it.
        if (files_.has_unsaved_changes() && !built_in) read();
        leave([=, this] { files_.adopt(read()); });
    });
}

void Opener::reload() {
    request_leaving([this] { files_.read_again(); });
}

void Opener::go_to_step(int number) {
    if (number < 0 || number > files_.lesson().size()) return;
    if (files_.is_writing())
        return files_.rewrite([=](const Lesson& lesson) { return Lesson(lesson.cover(), number); }, true);
    const auto go = [=, this] { files_.take_step(number); };
    // What is tried in a step is meant to be thrown away, but an edit of the lesson itself is not.
    files_.lesson().number() == 0 && !files_.file().empty() && !files_.came_unsaved() ? leave(go)
                                                                                      : document_.request(go);
}

}  // namespace wt
