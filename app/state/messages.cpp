#include "app/state/messages.hpp"

#include <algorithm>

#include "kernels/processors.hpp"

namespace wt {

void Messages::tell(std::string text, bool is_error) {
    // A drag that is refused is refused in every frame, so only the latest of each kind is kept.
    std::erase_if(messages_, [&](const Message& message) { return message.is_error == is_error; });
    const double age = -2 * static_cast<double>(std::ranges::count(text, '\n'));  // more lines take longer to read
    messages_.push_back({std::move(text), is_error, age});
}

void Messages::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const DeviceError&) {
        throw;
    } catch (const std::bad_alloc&) {
        tell("There is not enough memory for that", true);
    } catch (const std::runtime_error& error) {
        tell(error.what(), true);
    }
}

void Messages::age(double seconds) {
    for (Message& message : messages_) message.age += seconds;
    std::erase_if(messages_, [](const Message& message) { return message.age > (message.is_error ? 20 : 5); });
}

void Messages::drop_old_errors() {
    std::erase_if(messages_, [](const Message& message) { return message.is_error && message.age > 1; });
}

}  // namespace wt
