#include "tests/support/random.hpp"

#include <rapidcheck.h>

#include <sstream>

#include "engine/model/complete.hpp"
#include "engine/model/materials.hpp"
#include "engine/physics/elastic/probe.hpp"
#include "engine/scene/edit.hpp"
#include "tests/support/lab.hpp"

namespace wt::test {
namespace {

template <class List>
const auto& one_of(const List& list) {
    return list[pick(static_cast<int>(list.size()))];
}

// Often exactly 0 or 1, because faults gather at the ends of a slider.
double share() { return std::clamp(pick(121) - 10, 0, 100) / 100.0; }

Point place_in(const Scales& scales) { return {scales.width * share(), scales.depth * share()}; }

bool is_elastic(const Scene& scene) { return scene.physics().traits().name == "elastic"; }

// Fluids and empty space make the hardest boundaries, so they come up often.
std::string any_material() {
    return pick(3) == 0 ? one_of(std::array{"air", "water"}) : one_of(built_in_materials())[key::name];
}

Value value_for(const ParamInfo& param, const Scales& scales) {
    if (param.key == key::medium::material.key) return any_material();
    const Range span = scales.span(param);
    const auto number = [&] {
        return param.slider.logarithmic
                   ? std::clamp(span.low * std::pow(span.high / span.low, share()), span.low, span.high)
                   : std::lerp(span.low, span.high, share());
    };
    switch (param.type) {
        case Type::number: return number();
        case Type::integer: return std::round(number());
        case Type::flag: return pick(2) == 1;
        case Type::choice: return std::string(one_of(param.choices));
        case Type::text: return std::string(one_of(std::array{"plain", R"(a "b" \ # c)", "two\nlines", "δ > ε"}));
        case Type::texts: return param.choices.empty() ? Texts{} : Texts{std::string(one_of(param.choices))};
        case Type::region:
        case Type::points: return Points{place_in(scales), place_in(scales), place_in(scales), place_in(scales)};
        case Type::triple:
        case Type::point: break;
    }
    const double north = param.type == Type::triple ? 1 : 0;
    if (param.unit != Unit::metre && param.unit != Unit::degree) return Point{number(), number()};
    const Point place = place_in(scales) + Point{0, 0, north > 0 ? scales.width * share() : 0};
    return param.range.low > 0 ? place + Point{1, 1, north} * (0.1 * scales.cell) : place;
}

std::vector<const ParamInfo*> controls_of(const Record& record) {
    std::vector<const ParamInfo*> controls;
    for (const ParamInfo& param : record.section().params) {
        const bool slides = param.type != Type::number || param.slider.low != param.slider.high;
        const bool reshapes = param.key == key::name.key || (param.key == "kind" && record.section().name != "source");
        if (record.uses(param) && slides && !reshapes && param.count == 0 && param.key != key::view::cursors.key &&
            param.effect != Effect::restart)
            controls.push_back(&param);
    }
    return controls;
}

Record usually_on_the_part(Record probe, const Scene& scene) {
    if (pick(6) > 0) probe.set(key::place::at, resting_place(Model(scene), probe, probe[key::place::at]));
    return probe;
}

Record random_item(const Scene& scene, const std::string& section, const Scales& scales) {
    Record item(scene.schema().section(section));
    const auto choose = [&](std::string_view key) {
        const ParamInfo* param = item.section().find(key);
        if (param != nullptr && item.uses(*param)) item.set(*param, value_for(*param, scales));
    };
    item.set(key::name, unused_name(scene, section, section.substr(0, 2)));
    for (const char* key : {"kind", "wavelet", "size", "points", "width", "top", "angle"}) choose(key);
    if (section == "flaw") {
        for (const char* key : {"diameter", "from", "to", "seed", "hidden"}) choose(key);
    } else if (section == "shape" && is_elastic(scene) && pick(4) > 0) {
        choose("material");
    } else if (section == "shape") {
        for (int i = 0; i < 2; ++i) choose(one_of(scene.physics().properties()).param.key);
    } else if (section == "source" && key::probe::is_probe(item)) {
        for (const char* key : {"wave", "through", "at"}) choose(key);
        if (pick(3) == 0) choose("focus");
        return usually_on_the_part(item, scene);
    } else if (pick(3) == 0 && (section == "receiver" || key::source::has_wavelet(item))) {
        item.set(key::place::from, place_in(scales)).set(key::place::to, place_in(scales));
    }
    for (const char* key : {"at", "count"}) choose(key);
    if (section == "source" && pick(2) == 0) choose("velocity");
    return item;
}

// Keeps a change only if the scene takes it.
void attempt(Scene& scene, const std::function<Scene(Scene)>& change) {
    refusal([&] {
        Scene changed = complete(change(scene));
        // Only painting shows whether an elastic medium is possible.
        if (is_elastic(changed)) const Simulation trial(changed, Backend::cpu);
        scene = std::move(changed);
    });
}

}  // namespace

void for_all(int cases, const std::function<void()>& property) {
    rc::detail::TestParams params{.seed = 2024, .maxSuccess = cases};
    if (std::getenv("RC_PARAMS") != nullptr) {
        params.seed = rc::detail::configuration().testParams.seed;
        params.disableShrinking = rc::detail::configuration().testParams.disableShrinking;
    }
    const auto result = rc::detail::checkTestable([&] { property(); }, rc::detail::TestMetadata{}, params);
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    if (rc::detail::FailureResult failure; result.match(failure)) message.str(failure.description);
    EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
}

void require(bool holds, const std::string& otherwise) {
    if (!holds) RC_FAIL(otherwise);
}

int pick(int count) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, count)); }

Scene random_scene(std::string_view physics, bool with_events) {
    Settings settings{with("grid.size", Point{5.0 * (30 + pick(50)), 5.0 * (20 + pick(50))})};
    for (const char* side : {"edges.top", "edges.bottom", "edges.left", "edges.right"})
        settings.push_back(with(side, one_of(std::array{"absorbing", "free", "rigid"})));
    // The run-out that these small plates would be given is many times their size, and an edit would change it.
    if (physics == "elastic" && (!with_events || pick(10) > 0))
        settings.push_back(with("edges.run_out", Point{1.0 * pick(12), 1.0 * pick(12)}));
    // So are the absorbers that tilted rock would be given.
    if (physics == "acoustic" && (!with_events || pick(10) > 0)) settings.push_back(with("edges.cells", 12 + pick(12)));
    if (physics != "acoustic" && pick(4) == 0) settings.emplace_back("grid.order=2");
    Scene scene = scene_of(in_physics(physics, "grid.spacing = 5\nsource = {}\nreceiver.at = [33, 41]"), settings);
    if (is_elastic(scene) && pick(2) == 0)
        scene = complete(edited(scene, {setting(scene, "medium.material", any_material())}));
    const Scales scales{Model(scene)};
    for (int edits = pick(14); edits > 0; --edits)
        attempt(scene, [&](const Scene& copy) { return edited(copy, {random_edit(copy, scales)}); });

    Scene later = scene;
    double time = 0;
    for (int events = with_events ? pick(6) : 0; events > 0; --events) {
        Event event{Record(key::event::section())};
        event.timing.set(key::event::time, time += 0.05 * share()).set(key::event::over, 0.04 * pick(3));
        for (int edits = 1 + pick(3); edits > 0; --edits) event.edits.push_back(random_edit(later, scales));
        attempt(scene, [&](Scene copy) {
            std::vector<Event> all = copy.events.list();
            all.push_back(event);
            copy.events = all;
            return copy;
        });
        if (scene.events.size() == later.events.size()) continue;
        later = complete_without_events(edited(later, scene.events.list().back().edits));
        later.events = scene.events;
    }
    return scene;
}

Edit random_edit(const Scene& scene, const Scales& scales) {
    constexpr std::array sections{"medium", "medium", "shape",  "shape",    "shape",
                                  "source", "source", "source", "receiver", "view"};
    const std::string section = is_elastic(scene) && pick(6) == 0 ? "flaw" : one_of(sections);
    const auto records = scene.records(section);
    if (scene.schema().section(section).is_list) {
        if (records.empty() || pick(4) == 0) return Add{random_item(scene, section, scales)};
        if (pick(10) == 0) return Move{address_of(one_of(records)), pick(3) == 0 ? "" : one_of(records)[key::name]};
        if (pick(10) == 0) return Remove{address_of(one_of(records))};
    }
    const Record& record = one_of(records);
    const ParamInfo& param = *one_of(controls_of(record));
    return set_value(record, param, value_for(param, scales));
}

}  // namespace wt::test
