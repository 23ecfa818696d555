// The desktop's dialog for choosing a file, which is another program: zenity, or failing that, kdialog.
#pragma once

#include <chrono>
#include <deque>

#include "engine/base/process.hpp"

namespace wt {

// Those that are installed, in the order in which they are tried.
std::vector<std::filesystem::path> dialog_programs();

class FileChooser {
public:
    struct Question {
        std::string title;
        std::filesystem::path start;
        std::string extension;  // empty for any
        bool is_saving = false;
    };
    struct Answer {
        enum class Kind { chosen, cancelled, unasked } kind;  // unasked, if no program could show a dialog
        std::string text;                                     // the path; or why not, unless none is installed
    };

    explicit FileChooser(Question question);

    // Nothing while the dialog is open.
    std::optional<Answer> answer();

private:
    using Clock = std::chrono::steady_clock;

    void start_next();
    bool was_cancelled();
    void note_failure(const std::string& words);

    Question question_;
    std::deque<std::filesystem::path> untried_;
    std::optional<Process> dialog_;
    Clock::time_point started_;
    std::string failures_;
};

}  // namespace wt
