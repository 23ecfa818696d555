#include "engine/model/growth.hpp"

#include "engine/model/receiver_files.hpp"
#include "engine/scene/limits.hpp"

namespace wt {
namespace {

// It never counts too many: what it cannot follow without playing the events, it forgets.
class Tally {
public:
    explicit Tally(const Scene& scene) : scene_(scene) {
        for (const Record& shape : scene.shapes()) note(shape);
        for (const Record& receiver : scene.receivers()) note(receiver);
    }

    void count(const Add& add) {
        if (!add.before.empty()) forget_indices();
        ++items_in(add.item.section());
        note(add.item);
    }

    void count(const Set& set) {
        const Address& address = set.address;
        const std::string& section = address.section->name;
        if (section == "receiver" && address.param->key != key::place::at.key) forget_receiver(address.item);
        if (section != "shape") return;
        if (!set.appends) {
            if (address.param->key == key::shape::points.key || address.param->key == key::shape::kind.key)
                forget_points(address.item);
        } else if (const Points* more = set.value ? std::get_if<Points>(&*set.value) : nullptr;
                   more != nullptr && !more->empty()) {
            auto& lengths = is_index(address.item) ? points_by_index_ : points_;
            key::shape::points.check_length(lengths[address.item] += more->size(), set.origin);
        }
    }

    void count(const Move& /*move*/) { forget_indices(); }

    void count(const Remove& remove) {
        const Address& address = remove.address;
        std::size_t& items = items_in(*address.section);
        items -= std::min<std::size_t>(items, 1);
        forget_indices();
        if (address.section->name == "receiver") forget_receiver(address.item);
    }

    // At the end of an event, which may remove as much as it adds.
    void check(const Origin& origin) const {
        for (const auto& [section, count] : items_) check_count(section, count, origin);
        check_receiver_count(receivers_, origin);
    }

private:
    std::size_t& items_in(const Section& section) {
        return items_.try_emplace(section.name, scene_.records(section.name).size()).first->second;
    }

    void note(const Record& item) {
        const std::string& section = item.section().name;
        if (section == "shape") points_[item[key::name]] = item.value_or(key::shape::points, {}).size();
        if (section != "receiver") return;
        forget_receiver(item[key::name]);
        receivers_ += entries_[item[key::name]] = receivers_in(item);
    }

    void forget_indices() { points_by_index_.clear(); }

    void forget_points(const std::string& shape) {
        forget_indices();
        if (is_index(shape)) {
            points_.clear();
        } else {
            points_.erase(shape);
        }
    }

    void forget_receiver(const std::string& entry) {
        if (is_index(entry)) {
            entries_.clear();
            receivers_ = 0;
        } else if (const auto found = entries_.extract(entry)) {
            receivers_ -= found.mapped();
        }
    }

    const Scene& scene_;
    std::map<std::string_view, std::size_t> items_;                // by section
    std::map<std::string, std::size_t> points_, points_by_index_;  // of each shape
    std::map<std::string, std::size_t> entries_;                   // the receivers of each
    std::size_t receivers_ = 0;
};

}  // namespace

std::size_t receivers_in(const Record& entry) {
    if (const auto list = listed_receivers(entry)) return list->places.size();
    return key::place::is_line(entry) ? entry[key::receiver::count] : 1;
}

void check_growth(const Scene& scene, std::span<const Event> events) {
    Tally tally(scene);
    for (const Event& event : events) {
        for (const Edit& edit : event.edits) std::visit([&](const auto& change) { tally.count(change); }, edit);
        tally.check(event.timing.origin());
    }
}

}  // namespace wt
