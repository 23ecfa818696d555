#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <sstream>

#include "engine/scene/edit.hpp"
#include "engine/scene/toml.hpp"
#include "engine/scene/toml_outline.hpp"

namespace wt {
namespace {

// GCC 12 sees a bad free, which is not there, in the code with which push_back moves these edits.
void append(Edits& edits, const Edit& edit) { edits.insert(edits.end(), 1, edit); }

bool is_moment(const toml::node& node) { return node.is_date_time() || node.is_date() || node.is_time(); }

// In the form of ISO 8601.
std::string text_of_moment(const toml::node& node) {
    std::ostringstream text;
    text << toml::toml_formatter(node);
    return text.str();
}

Card card_in(const toml::table& root) {
    const auto text_at = [&](std::string_view path) { return root.at_path(path).value_or(std::string()); };
    const bool has_size = root.at_path("grid.size") || root.at_path("medium.elevation.spacing");
    return {text_at("physics"),
            text_at("medium.kind"),
            text_at("title"),
            text_at("description"),
            text_at("question"),
            text_at("topic"),
            root.contains("step"),
            static_cast<bool>(root.at_path("grid.region")),
            has_size ? "" : text_at("medium.elevation.file"),
            text_at("medium.elevation.variable")};
}

class Reader {
public:
    // Of a text that begins at `start`. Without a line there, messages have none: there is none to show in an option.
    explicit Reader(Origin start) : start_(std::move(start)) {}

    Origin at(const toml::source_region& region) const {
        if (start_.line == 0) return start_;
        return {start_.file, start_.line + std::max(region.begin.line, 1U) - 1, std::max(region.begin.column, 1U)};
    }

    toml::table parse(std::string_view text) const {
        try {
            return toml::parse(text);
        } catch (const toml::parse_error& error) {
            const bool in_value = error.description().find("table header") == std::string_view::npos &&
                                  error.description().find("redefine") == std::string_view::npos;
            throw InputError(
                at(error.source()),
                fmt::format("{}{}", error.description(),
                            in_value ? R"(. Words and units go in quotes ("2 km/s"), and decimals take a point)" : ""));
        }
    }

    // Without its events and steps.
    Scene scene(const toml::table& root, const SchemaFinder& schemas) const {
        check_format(root);
        Scene scene(schemas.form_for(schema_of(root, schemas.named), card_in(root)));
        scene.records_to_edit("").front() = Record(scene.schema().section(""), at(root.source()));
        for (const auto& [key, node] : root) {
            if (key != "format" && key != "physics" && key != "event" && key != "step") read_entry(scene, key, node);
        }
        return scene;
    }

    void read_events(const toml::table& root, const Section& section,
                     const std::function<const Schema&(const toml::table&)>& schema_for,
                     std::vector<Event>& events) const {
        const toml::node* node = root.get(section.name);
        if (node == nullptr) return;
        for (const toml::table* table : tables(*node, section.name))
            events.push_back(event(*table, section, schema_for(*table)));
    }

    // An inline table is taken apart, so `medium.vp = {file = ...}` and unquoted dotted keys both work.
    void read_sets(const Schema& schema, const std::string& path, const toml::node& node, const Origin& origin,
                   Edits& edits) const {
        if (const toml::table* table = node.as_table()) {
            for (const auto& [key, inner] : *table) {
                read_sets(schema, path + (path.empty() ? "" : ".") + std::string(key.str()), inner, at(key.source()),
                          edits);
            }
            return;
        }
        const Address address = address_of_value(schema, path, origin);
        append(edits, Set{address, value(node, *address.param), at(node.source())});
    }

private:
    void check_format(const toml::table& root) const {
        const toml::node* format = root.get("format");
        if (format == nullptr) return;
        const std::int64_t version = format->is_integer() ? format->as_integer()->get() : 0;
        if (version < 1) throw InputError(at(format->source()), "format must be a whole number from 1");
        if (version > scene_format) {
            throw InputError(
                at(format->source()),
                fmt::format("this scene is in format {}, from a newer wavetank; this one reads up to format {}",
                            version, scene_format));
        }
    }

    const Schema& schema_of(const toml::table& root, std::span<const Schema* const> schemas) const {
        std::vector<std::string_view> names(schemas.size());
        std::ranges::transform(schemas, names.begin(), &Schema::name);
        const toml::node* node = root.get("physics");
        if (node == nullptr || !node->is_string()) {
            throw InputError(at((node != nullptr ? *node : root).source()),
                             fmt::format("a scene must name its physics, above the first table: physics = \"{}\"",
                                         fmt::join(names, "\" or \"")));
        }
        const std::string_view name = spelling_of(node->as_string()->get(), names);
        const auto found = std::ranges::find(schemas, name, &Schema::name);
        if (found == schemas.end()) throw InputError(at(node->source()), unknown("physics", name, names));
        return **found;
    }

    void read_entry(Scene& scene, const toml::key& key, const toml::node& node) const {
        const Schema& schema = scene.schema();
        if (const ParamInfo* param = schema.section("").find(key.str())) {
            scene.records_to_edit("").front().set(*param, value(node, *param), at(node.source()));
            return;
        }
        std::vector<std::string_view> known{"format", "physics", "event", "step"};
        for (const ParamInfo& param : schema.section("").params) known.push_back(param.key);
        for (const Section& section : schema.sections()) {
            if (section.name.empty() || section.name.find('.') != std::string::npos) continue;
            if (section.name == key.str()) return read_section(scene, section, node);
            known.emplace_back(section.name);
        }
        if (const auto hint = schema.hints.find(key.str()); hint != schema.hints.end())
            throw InputError(at(key.source()), hint->second);
        throw InputError(at(key.source()), unknown("key", key.str(), known));
    }

    void read_section(Scene& scene, const Section& section, const toml::node& node) const {
        std::vector<Record> records;
        if (!section.is_list && !node.is_table())
            throw InputError(at(node.source()), fmt::format("write this as one table, [{}]", section.name));
        for (const toml::table* table : tables(node, section.name)) {
            records.emplace_back(section, at(table->source()));
            for (const auto& [key, inner] : *table) {
                const std::string nested = fmt::format("{}.{}", section.name, key.str());
                if (inner.is_table() && !scene.records(nested).empty()) {
                    read_section(scene, scene.schema().section(nested), inner);
                } else {
                    read_value(records.back(), key, inner);
                }
            }
            check_keys_apply(records.back());
        }
        scene.records_to_edit(section.name) = std::move(records);
    }

    // One table will do where a list of them is expected.
    std::vector<const toml::table*> tables(const toml::node& node, std::string_view name) const {
        if (node.is_table()) return {node.as_table()};
        const toml::array* array = node.as_array();
        if (array == nullptr || !(array->empty() || array->is_array_of_tables())) {
            throw InputError(at(node.source()), fmt::format("{} must be a table, or a list of tables", name));
        }
        std::vector<const toml::table*> found;
        for (const toml::node& element : *array) found.push_back(element.as_table());
        return found;
    }

    void read_value(Record& record, const toml::key& key, const toml::node& node) const {
        const ParamInfo& param = record.section().param(key.str(), at(key.source()));
        record.set(param, value(node, param), at(node.source()));
    }

    Event event(const toml::table& table, const Section& section, const Schema& schema) const {
        Event event{Record(section, at(table.source()))};
        std::vector<std::string_view> known{"add", "set", "reset", "append", "move", "remove"};
        for (const ParamInfo& param : section.params) known.push_back(param.key);
        for (const auto& [key, node] : table) {
            if (std::ranges::count(known, key.str()) == 0)
                throw InputError(at(key.source()), unknown("key", key.str(), known));
            if (event.timing.section().find(key.str()) != nullptr) read_value(event.timing, key, node);
        }
        if (const toml::node* add = table.get("add")) read_additions(schema, *add, event.edits);
        if (const toml::node* set = table.get("set")) {
            if (!set->is_table())
                throw InputError(at(set->source()), R"(write this as set = { "medium.damping" = 2 })");
            read_sets(schema, "", *set, {}, event.edits);
        }
        if (const toml::node* more = table.get("append")) read_appendices(schema, *more, event.edits);
        for (const auto& [path, origin] : paths(table.get("reset"), R"(reset = "view.zoom")"))
            append(event.edits, Set{address_of_value(schema, path, origin), std::nullopt, origin});
        if (const toml::node* moves = table.get("move")) read_moves(schema, *moves, event.edits);
        for (const auto& [path, origin] : paths(table.get("remove"), R"(remove = "source.NAME")"))
            append(event.edits, Remove{address_of_item(schema, path, origin), origin});
        return event;
    }

    void read_appendices(const Schema& schema, const toml::node& node, Edits& edits) const {
        if (!node.is_table())
            throw InputError(at(node.source()), R"(write this as append = { "shape.NAME.points" = [[900, 300]] })");
        const std::size_t first = edits.size();
        read_sets(schema, "", node, {}, edits);
        for (Edit& edit : std::span(edits).subspan(first)) std::get<Set>(edit).appends = true;
    }

    void read_additions(const Schema& schema, const toml::node& node, Edits& edits) const {
        if (!node.is_table())
            throw InputError(at(node.source()), "write this as add = { source = { at = [900, 300] } }");
        for (const auto& [key, items] : *node.as_table()) {
            const Section& section = *address_of_item(schema, std::string(key.str()) + ".0", at(key.source())).section;
            for (const toml::table* table : tables(items, section.name)) append(edits, addition(section, *table));
        }
    }

    Add addition(const Section& section, const toml::table& table) const {
        Add add{Record(section, at(table.source()))};
        for (const auto& [key, node] : table) {
            if (key != "before") {
                read_value(add.item, key, node);
            } else if (node.is_string()) {
                add.before = node.as_string()->get();
            } else {
                throw InputError(at(node.source()), fmt::format("before takes the name of a {}", section.name));
            }
        }
        check_keys_apply(add.item);
        return add;
    }

    void read_moves(const Schema& schema, const toml::node& node, Edits& edits) const {
        for (const toml::table* table : tables(node, "move")) {
            const Origin origin = at(table->source());
            const auto item = (*table)["item"].value<std::string>(), before = (*table)["before"].value<std::string>();
            if (!item || table->size() != (before ? 2 : 1))
                throw InputError(origin, R"(write this as move = { item = "shape.NAME", before = "OTHER" })");
            append(edits, Move{address_of_item(schema, *item, origin), before.value_or(""), origin});
        }
    }

    // One, or a list of them.
    std::vector<std::pair<std::string, Origin>> paths(const toml::node* node, std::string_view example) const {
        if (node == nullptr) return {};
        if (node->is_string()) return {{node->as_string()->get(), at(node->source())}};
        if (!node->is_array()) throw InputError(at(node->source()), fmt::format("write this as {}", example));
        std::vector<std::pair<std::string, Origin>> found;
        for (const toml::node& element : *node->as_array())
            std::ranges::move(paths(&element, example), std::back_inserter(found));
        return found;
    }

    Value number_or_auto(const toml::node& node, const ParamInfo& param) const {
        if (param.may_be_auto && is_same_in_any_case(node.value_or(""), auto_word)) return std::string(auto_word);
        return number(node, param);
    }

    // The nearest Value to what was written. ParamInfo::check says what is wrong with it, if anything is.
    Value value(const toml::node& node, const ParamInfo& param) const {
        const bool numeric = param.type == Type::number || param.type == Type::integer;
        if (node.is_number() || (numeric && node.is_string())) return number_or_auto(node, param);
        if (node.is_boolean()) return node.as_boolean()->get();
        if (is_moment(node) && param.type == Type::text) return text_of_moment(node);
        const auto word = [&](const toml::node& text) {
            return std::string(spelling_of(text.as_string()->get(), param.choices));
        };
        if (node.is_string() && param.type == Type::texts) return Texts{word(node)};
        if (node.is_string()) return word(node);
        const toml::array* array = node.as_array();
        if (array != nullptr && param.type == Type::texts && (array->empty() || array->is_homogeneous<std::string>())) {
            Texts texts;
            for (const toml::node& element : *array) texts.push_back(word(element));
            return texts;
        }
        if (array != nullptr && param.type == Type::point) return point(node, param);
        if (array != nullptr && param.type == Type::triple && array->size() == 3)
            return Point::xyz(number((*array)[0], param), number((*array)[1], param), number((*array)[2], param));
        if (array != nullptr && param.type == Type::region && array->size() == 4)
            return Points{{number((*array)[0], param), number((*array)[1], param)},
                          {number((*array)[2], param), number((*array)[3], param)}};
        Points points;
        if (array != nullptr && param.type == Type::points) {
            for (const toml::node& element : *array) points.push_back(point(element, param));
        }
        return points;
    }

    double number(const toml::node& node, const ParamInfo& param) const {
        if (node.is_string()) return parse_quantity(node.as_string()->get(), param.unit, at(node.source()));
        if (node.is_integer()) return static_cast<double>(node.as_integer()->get());
        if (node.is_floating_point()) return node.as_floating_point()->get();
        throw InputError(at(node.source()), fmt::format("{} must hold numbers", param.key));
    }

    Point point(const toml::node& node, const ParamInfo& param) const {
        const toml::array* pair = node.as_array();
        if (pair == nullptr || pair->size() != 2)
            throw InputError(at(node.source()), fmt::format("{} takes pairs of numbers, [x, z]", param.key));
        return {number((*pair)[0], param), number((*pair)[1], param)};
    }

    Origin start_;
};

// A shell strips the quotes from `--set edges.top="free"`, so what is not a TOML value is taken as text.
void read_override(const Schema& schema, const std::string& option, Edits& edits) {
    const Origin origin{"--set " + option};
    const std::size_t equals = option.find('=');
    if (equals == std::string::npos) throw InputError(origin, "write this as KEY=VALUE, such as medium.damping=2");
    const std::string path = option.substr(0, equals), text = option.substr(equals + 1);
    toml::table holder;
    outline_of_toml("value = " + text, origin);
    try {
        holder = toml::parse("value = " + text);
    } catch (const toml::parse_error&) {
        holder.insert("value", text);
    }
    if (!holder["value"].is_table() && !holder["value"].is_string() &&
        address_of_value(schema, path, origin).param->type == Type::text) {
        holder.insert_or_assign("value", text);
    }
    Reader(origin).read_sets(schema, path, *holder.get("value"), origin, edits);
}

// In format 1, the amplitude of a source was 1 unless it was given.
void migrate_from_1(Scene& scene, std::initializer_list<std::vector<Event>*> scripts) {
    const auto migrate = [](Record& source) {
        const ParamInfo* amplitude =
            source.section().name == "source" ? source.section().find(key::source::amplitude.key) : nullptr;
        if (amplitude == nullptr || source.has(*amplitude) || !source.uses(*amplitude) || source.has(key::source::file))
            return;
        if (key::source::has_wavelet(source)) source.set(*amplitude, 1.0, source.origin());
    };
    std::ranges::for_each(scene.records_to_edit("source"), migrate);
    for (std::vector<Event>* events : scripts) {
        for (Event& event : *events) {
            for (Edit& edit : event.edits) {
                if (Add* add = std::get_if<Add>(&edit)) migrate(add->item);
            }
        }
    }
}

// What is left keeps its lines.
std::string without(const std::vector<Passage>& passages, std::string_view text) {
    std::string rest;
    for (const Passage& passage : passages) {
        rest.append(text.data(), passage.text.data()).append(std::ranges::count(passage.text, '\n'), '\n');
        text.remove_prefix(passage.text.data() + passage.text.size() - text.data());
    }
    return rest.append(text);
}

}  // namespace

Scene read_scene(std::string_view text, const std::string& name, const SchemaFinder& schemas) {
    const Origin start{name, 1, 1};
    const std::vector<Passage> passages = outline_of_toml(text, start);
    const Reader reader(start);
    const toml::table root = reader.parse(without(passages, text));
    Scene scene = reader.scene(root, schemas);
    std::vector<Event> events, steps;
    const Schema* of_steps = &scene.schema();
    const auto schema_of_step = [&](const toml::table& step) -> const Schema& {
        const auto opened = step[key::step::open.key].value<std::string>();
        if (const Schema* own = opened ? schemas.opened(*opened) : nullptr) of_steps = own;
        return *of_steps;
    };
    const auto read_events = [&](const Reader& own, const toml::table& table) {
        own.read_events(
            table, key::event::section(), [&](const toml::table&) -> const Schema& { return scene.schema(); }, events);
        own.read_events(table, key::step::section(), schema_of_step, steps);
    };
    read_events(reader, root);
    for (const Passage& passage : passages) {
        const Reader own({name, 1 + passage.lines_before, 1});
        read_events(own, own.parse(passage.text));
    }
    if (root["format"].value_or(scene_format) == 1) migrate_from_1(scene, {&events, &steps});
    scene.events = std::move(events);
    scene.steps = std::move(steps);
    return scene;
}

Card card_of(std::string_view text) { return card_in(toml::parse(text)); }

Edits read_overrides(const Schema& schema, std::span<const std::string> overrides) {
    Edits edits;
    for (const std::string& option : overrides) read_override(schema, option, edits);
    return edits;
}

}  // namespace wt
