#include "app/services/file_chooser.hpp"

#include <algorithm>
#include <cstring>
#include <system_error>

namespace wt {
namespace {

// Nobody has seen a dialog and closed it in less.
constexpr std::chrono::seconds quickest_cancel(1);

std::vector<std::string> dialog_command(const std::filesystem::path& program, const FileChooser::Question& question) {
    const std::string pattern = "*" + question.extension;
    if (program.filename() == "kdialog") {
        return {program,        "--title",
                question.title, question.is_saving ? "--getsavefilename" : "--getopenfilename",
                question.start, pattern};
    }
    std::vector<std::string> command{program, "--file-selection", "--title=" + question.title,
                                     "--filename=" + question.start.string()};
    if (!question.extension.empty())
        command.insert(command.end(), {"--file-filter=" + pattern, "--file-filter=All files | *"});
    if (question.is_saving) command.insert(command.end(), {"--save", "--confirm-overwrite"});
    return command;
}

bool mentions(const std::string& text, std::initializer_list<const char*> phrases) {
    return std::ranges::any_of(phrases,
                               [&](const char* phrase) { return strcasestr(text.c_str(), phrase) != nullptr; });
}

bool lacks_display(const std::string& line) {
    return mentions(line, {"open display", "connect to display", "unable to init server"});
}

// GTK and Qt print these on a sound desktop.
bool is_toolkit_chatter(const std::string& line) { return mentions(line, {"warning", "-message", "kf.", "qt."}); }

}  // namespace

std::vector<std::filesystem::path> dialog_programs() {
    std::vector<std::filesystem::path> programs;
    for (const char* name : {"zenity", "kdialog"}) {
        if (const auto program = find_program(name)) programs.push_back(*program);
    }
    return programs;
}

FileChooser::FileChooser(Question question) : question_(std::move(question)) {
    std::ranges::copy(dialog_programs(), std::back_inserter(untried_));
    start_next();
}

void FileChooser::start_next() {
    for (dialog_.reset(); !dialog_ && !untried_.empty(); untried_.pop_front()) {
        try {
            dialog_.emplace(dialog_command(untried_.front(), question_));
        } catch (const std::system_error& error) {
            note_failure(error.what());
        }
    }
    started_ = Clock::now();
}

void FileChooser::note_failure(const std::string& words) { failures_ += (failures_.empty() ? "" : "; ") + words; }

// Both programs exit with 1 for Cancel, and also for some failures.
bool FileChooser::was_cancelled() {
    const std::vector<std::string> lines = dialog_->error_lines();
    return dialog_->wait() == 1 && std::ranges::none_of(lines, lacks_display) &&
           (Clock::now() - started_ > quickest_cancel || std::ranges::all_of(lines, is_toolkit_chatter));
}

std::optional<FileChooser::Answer> FileChooser::answer() {
    while (dialog_) {
        if (!dialog_->has_ended()) return std::nullopt;
        const std::string printed = dialog_->output(), path = printed.substr(0, printed.find('\n'));
        if (dialog_->wait() == 0 && !path.empty()) return Answer{Answer::Kind::chosen, path};
        if (was_cancelled()) return Answer{Answer::Kind::cancelled, {}};
        note_failure(dialog_->wait() == 0 ? dialog_->name() + " named no file" : dialog_->failure());
        start_next();
    }
    return Answer{Answer::Kind::unasked, failures_};
}

}  // namespace wt
