#include "engine/scene/edit.hpp"

#include <fmt/format.h>

#include <charconv>
#include <set>

#include "engine/scene/list_editor.hpp"

namespace wt {
namespace {

std::size_t index_of(const Scene& scene, const Address& address, const Origin& origin) {
    if (!address.section->is_list) return 0;
    const std::string &section = address.section->name, &item = address.item;
    const auto items = scene.records(section);
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(item.data(), item.data() + item.size(), index);
    if (error == std::errc{} && end == item.data() + item.size()) {
        if (index < items.size()) return index;
        throw InputError(
            origin, fmt::format("there is no {} {}: the scene has {}, counted from 0", section, index, items.size()));
    }
    if (const Record* named = scene.find(section, item)) return named - items.data();
    std::vector<std::string_view> names;
    for (const Record& record : items) {
        if (const Value* name = record.value(key::name)) names.emplace_back(std::get<std::string>(*name));
    }
    throw InputError(origin, unknown(section, item, names));
}

// A property is either a number or a file, so giving one removes the other.
void drop_rival(Scene& scene, const Address& address) {
    const std::string& section = address.section->name;
    if (section == "medium") {
        const std::string table = section + "." + std::string(address.param->key);
        if (scene.schema().has(table)) scene.records_to_edit(table) = {Record(scene.schema().section(table))};
    } else if (const std::size_t dot = section.find('.');
               dot != std::string::npos && address.has_key(key::file::path)) {
        Record& medium = scene.records_to_edit("medium").front();
        medium.unset(*medium.section().find(section.substr(dot + 1)));
    }
}

// Applies edits in order, in a time that grows with their number and with the scene, but not with the product.
class Editor {
public:
    explicit Editor(Scene scene) : scene_(std::move(scene)) {}
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;
    ~Editor() = default;

    void apply(const Edits& edits) {
        for (const Edit& edit : edits) std::visit([this](const auto& change) { this->make(change); }, edit);
    }

    // Of the records that differ from those of `before`.
    void drop_unused_keys(const Scene& before) {
        finish_lists();
        for (const Section& section : scene_.schema().sections()) {
            const std::size_t size = scene_.records(section.name).size();
            const auto [head, tail] = untouched_between(before.records(section.name), scene_.records(section.name));
            for (std::size_t index = head; index < size - tail; ++index)
                drop_unused_keys(scene_.record_to_edit(section.name, index), index);
        }
    }

    const Scene& scene() {
        finish_lists();
        return scene_;
    }

private:
    // An item has no name until its scene is complete.
    using Setting = std::tuple<const Section*, std::string, std::string_view>;
    static Setting setting_of(const Record& record, std::size_t index, const ParamInfo& param) {
        return {&record.section(), record.has(key::name) ? record[key::name] : std::to_string(index), param.key};
    }

    ListEditor& list_of(const Section& section) {
        return lists_.try_emplace(&section, scene_, section.name).first->second;
    }

    void finish_lists() {
        for (auto& [section, list] : lists_) list.finish();
    }

    std::size_t position_of(const Address& address, const Origin& origin) {
        if (!address.section->is_list) return 0;
        ListEditor& list = list_of(*address.section);
        if (const auto named = is_index(address.item) ? std::nullopt : list.find(address.item)) return *named;
        list.finish();
        return index_of(scene_, address, origin);
    }

    void make(const Set& set) {
        const Address& address = set.address;
        const std::string& section = address.section->name;
        const ParamInfo& param = *address.param;
        const std::size_t index = position_of(address, set.origin);
        Record& record =
            param.key == key::name.key ? scene_.records_to_edit(section)[index] : scene_.record_to_edit(section, index);
        if (!set.value) return record.unset(param);
        if (set.appends && param.type != Type::points)
            throw InputError(set.origin,
                             fmt::format("only a list of points can be appended to, and {} is none", address.path()));
        if (set.appends) {
            record.append(param, *set.value, set.origin);
        } else {
            record.set(param, *set.value, set.origin);
        }
        if (param.key == key::name.key) list_of(*address.section).note_name(index);
        given_.insert(setting_of(record, index, param));
        drop_rival(scene_, address);
        for (const std::string_view key : param.replaces) {
            const ParamInfo& rival = *record.section().find(key);
            if (!given_.contains(setting_of(record, index, rival))) record.unset(rival);
        }
    }

    void make(const Add& add) {
        check_keys_apply(add.item);
        const Section& section = add.item.section();
        std::optional<std::size_t> before;
        if (!add.before.empty()) before = position_of({&section, add.before}, add.item.origin());
        list_of(section).add(add.item, before);
    }

    void make(const Move& move) {
        ListEditor& list = list_of(*move.address.section);
        // Looking up an index would settle the list, and so change the other position.
        if (is_index(move.address.item) || (!move.before.empty() && is_index(move.before))) list.finish();
        const std::size_t position = position_of(move.address, move.origin);
        std::optional<std::size_t> before;
        if (!move.before.empty()) before = position_of({move.address.section, move.before}, move.origin);
        list.add(Record(scene_.records(move.address.section->name)[position]), before);
        list.remove(position);
    }

    void make(const Remove& remove) {
        list_of(*remove.address.section).remove(position_of(remove.address, remove.origin));
    }

    void drop_unused_keys(Record& record, std::size_t index) const {
        for (const ParamInfo& param : record.section().params) {
            if (record.has(param) && !record.uses(param) && !given_.contains(setting_of(record, index, param)))
                record.unset(param);
        }
        check_keys_apply(record);
    }

    Scene scene_;
    std::set<Setting> given_;
    std::map<const Section*, ListEditor> lists_;
};

// `after` is the scene as the edits leave it.
void drop_unread_settings(Edits& edits, const Scene& after) {
    std::erase_if(edits, [&](const Edit& edit) {
        const Set* set = std::get_if<Set>(&edit);
        if (set == nullptr) return false;
        const Record* record = find_record(after, set->address);
        return record != nullptr && !record->uses(*set->address.param);
    });
}

}  // namespace

const Record& record_at(const Scene& scene, const Address& address, const Origin& origin) {
    return scene.records(address.section->name)[index_of(scene, address, origin)];
}

const Record* find_record(const Scene& scene, const Address& address) {
    const std::string& section = address.section->name;
    return address.section->is_list ? scene.find(section, address.item) : &scene.table(section);
}

void name_items(Edit& edit, const Scene& scene) {
    if (Address* target = target_of(edit)) target->item = address_of(record_at(scene, *target, origin_of(edit))).item;
    if (std::string* before = successor_of(edit); before != nullptr && !before->empty())
        *before = record_at(scene, {subject_of(edit).section, *before}, origin_of(edit))[key::name];
}

Scene edited(Scene scene, const Edits& edits) {
    Editor editor(scene);
    editor.apply(edits);
    editor.drop_unused_keys(scene);
    scene = editor.scene();
    return scene;
}

Edits meaningful(const Scene& scene, Edits edits) {
    Editor editor(scene);
    editor.apply(edits);
    drop_unread_settings(edits, editor.scene());
    return edits;
}

std::vector<Event> meaningful_events(const Scene& scene, std::span<const Event> events) {
    Editor editor(scene);
    for (const Event& event : events) editor.apply(event.edits);
    std::vector<Event> kept(events.begin(), events.end());
    for (Event& event : kept) drop_unread_settings(event.edits, editor.scene());
    return kept;
}

void check_keys_apply(const Record& record) {
    for (const ParamInfo& param : record.section().params) {
        if (!record.has(param) || record.uses(param)) continue;
        throw InputError(record.origin(param), fmt::format("\"{}\" has no meaning for this {}. {}", param.key,
                                                           record.section().name, param.help));
    }
}

Record& set_in_place_of_rivals(Record& record, const ParamInfo& param, Value value) {
    record.set(param, std::move(value));
    for (const std::string_view rival : record.section().find(param.key)->replaces)
        record.unset(*record.section().find(rival));
    return record;
}

std::span<const Event> own_steps(const Scene& scene) {
    const std::vector<Event>& steps = scene.steps.list();
    return {steps.begin(),
            std::ranges::find_if(steps, [](const Event& step) { return step.timing.has(key::step::open); })};
}

std::set<std::string> used_names(const Scene& scene, std::string_view section) {
    std::set<std::string> used;
    const auto note = [&](const Record& item) { used.insert(item.value_or(key::name, {})); };
    std::ranges::for_each(scene.records(section), note);
    const auto note_edits = [&](const Event& event) {
        for (const Edit& edit : event.edits) {
            if (const Add* add = std::get_if<Add>(&edit)) note(add->item);
            if (const Remove* remove = std::get_if<Remove>(&edit)) used.insert(remove->address.item);
        }
    };
    std::ranges::for_each(scene.events, note_edits);
    std::ranges::for_each(own_steps(scene), note_edits);
    return used;
}

std::string unused_name(const Scene& scene, std::string_view section, std::string_view stem) {
    const std::set<std::string> used = used_names(scene, section);
    for (int number = 1;; ++number) {
        if (std::string name = fmt::format("{}{}", stem, number); !used.contains(name)) return name;
    }
}

}  // namespace wt
