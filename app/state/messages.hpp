// What the window has to tell the user, and the way from a failure to a message.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace wt {

struct Message {
    std::string text;
    bool is_error = false;
    double age = 0;  // seconds
};

class Messages {
public:
    void tell(std::string text, bool is_error);
    // What fails in it becomes a message, unless it is the GPU.
    void attempt(const std::function<void()>& action);

    const std::vector<Message>& all() const { return messages_; }
    bool empty() const { return messages_.empty(); }
    void clear() { messages_.clear(); }
    // Drops those that have been shown for long enough.
    void age(double seconds);
    // After a success. An error that has only just appeared stays, so that it can be read.
    void drop_old_errors();

private:
    std::vector<Message> messages_;
};

}  // namespace wt
