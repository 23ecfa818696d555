// What has happened in a run so far, scripted or live, as the events that would make it happen again.
#pragma once

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "engine/scene/scene.hpp"

namespace wt {

// Copies share their past, so every checkpoint can have one.
class EventLog {
public:
    void add(Event event) { last_ = std::make_shared<Link>(std::move(event), last_); }
    void amend_last(Event event) { last_ = std::make_shared<Link>(std::move(event), last_->earlier); }

    // Null if nothing has happened.
    const Event* last() const { return last_ ? &last_->event : nullptr; }
    std::vector<Event> events() const {
        std::vector<Event> events;
        for (const Link* link = last_.get(); link != nullptr; link = link->earlier.get()) events.push_back(link->event);
        std::ranges::reverse(events);
        return events;
    }

private:
    struct Link {
        Link(Event what, std::shared_ptr<Link> after) : event(std::move(what)), earlier(std::move(after)) {}
        Link(const Link&) = delete;
        Link& operator=(const Link&) = delete;
        // In a loop, since a long performance would overflow the stack.
        ~Link() {
            while (earlier.use_count() == 1) earlier = std::exchange(earlier->earlier, nullptr);
        }

        Event event;
        std::shared_ptr<Link> earlier;
    };

    std::shared_ptr<Link> last_;
};

}  // namespace wt
