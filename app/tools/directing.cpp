#include "app/tools/directing.hpp"

#include <algorithm>

#include "app/tools/arranging.hpp"
#include "app/tools/tool_facet.hpp"
#include "engine/scene/edit.hpp"

namespace wt {
namespace {

constexpr double usual_seconds = 2;  // of a hold, a slow stretch and a sweep

const Cut& cut_of(Workspace& workspace) { return workspace.director->clip(workspace).cut(); }

double present_second(Workspace& workspace) {
    return std::clamp(workspace.director->moment().second, 0.0, cut_of(workspace).seconds());
}

// Where a loop lies by default depends on whether the film has cues, events or an out point. It must not move from
// under the one that is about to be added.
void pin_loop(Workspace& workspace) {
    const Record& film = workspace.scene().film();
    const Cut& cut = cut_of(workspace);
    if (!film[key::film::loop] || film.has(key::film::to) || cut.from() == 0) return;
    workspace.document.edit({set_value(film, key::film::from, cut.from()), set_value(film, key::film::to, cut.to())});
}

void rescript(Workspace& workspace, const std::optional<Event>& old, const std::optional<Event>& fresh) {
    workspace.document.control([&workspace, old, fresh](Player& player) {
        if (!workspace.may_gain_events()) throw InputError("a step of a lesson cannot have events of its own");
        player.rescript(old, fresh);
        if (workspace.director && fresh) workspace.director->choose(*fresh);
    });
}

Record plain_cue(const Scene& scene, CueKind kind) {
    return Record(scene.schema().section("cue"))
        .set(key::cue::kind, std::string(key::cue::kind.choices[static_cast<std::size_t>(kind)]));
}

std::string add_named(Workspace& workspace, Record cue, std::set<std::string>& taken) {
    const std::string stem = std::get<std::string>(*cue.value(key::cue::kind));
    for (int number = 1; !cue.has(key::name); ++number) {
        if (const std::string name = stem + std::to_string(number); taken.insert(name).second) cue.set(key::name, name);
    }
    workspace.document.edit({Add{cue}});
    return cue[key::name];
}

// A second key at one moment takes the place of the first. The first key of a film that is under way gets another at
// the start, so that there is somewhere to come from.
Record new_camera_key(Workspace& workspace, std::set<std::string>& taken) {
    const Scene& scene = workspace.scene();
    const Cut& cut = cut_of(workspace);
    const double now = present_second(workspace);
    Record key = camera_key(scene, scene.view());
    bool has_keys = false;
    for (const Record& cue : scene.cues()) {
        if (cue[key::cue::kind] != CueKind::camera) continue;
        has_keys = true;
        if (std::abs(cut.seconds_of(cue).low - now) < 0.05) workspace.document.edit({Remove{address_of(cue)}});
    }
    if (!has_keys && now >= 0.05) {
        Record first = camera_key(scene, workspace.director->first_view);
        cut.place(first, 0);
        add_named(workspace, first, taken);
    }
    return key;
}

// The end of a slider's span that is further from a value.
double far_from(const Workspace& workspace, const ParamInfo& param, double value) {
    const Range span = workspace.scales().span(param);
    const double far = value - span.low > span.high - value ? span.low : span.high,
                 wanted = rounded(std::lerp(value, far, 0.5), 2);
    return std::clamp(param.type == Type::integer ? std::round(wanted) : wanted, param.range.low, param.range.high);
}

void start_directing(Workspace& workspace, Player& player) {
    Director& director = workspace.director.emplace(workspace.scene().view());
    workspace.ui.tool = tool::select;  // or a click beside some words would fire a source
    const double time = player.simulation().time();
    if (!player.timeline().actions().empty()) {
        if (workspace.may_gain_events()) director.performed = player.film();
        player.write_in_edits(false);
    }
    if (time >= cut_of(workspace).from() && time <= cut_of(workspace).to()) return;
    player.cancel_seek();
    director.go_to({});
}

}  // namespace

void set_directing(Workspace& workspace, bool is_directing) {
    workspace.document.control([&workspace, is_directing](Player& player) {
        if (is_directing == workspace.director.has_value()) return;
        if (is_directing) return start_directing(workspace, player);
        workspace.director.reset();
        workspace.runs.stop_steering();
        player.vary({});
        player.look(camera_of(player.simulation().start().view()));
    });
}

double present_time(Workspace& workspace) {
    const Director& director = *workspace.director;
    const bool is_there = !director.is_busy() && !workspace.runs.shows_side_run();
    return is_there ? workspace.simulation().time() : cut_of(workspace).time_at(director.moment().second);
}

void add_cue(Workspace& workspace, CueKind kind) {
    const Scene& scene = workspace.scene();
    const Cut& cut = cut_of(workspace);
    pin_loop(workspace);
    std::set<std::string> taken = used_names(scene, "cue");
    Record cue = kind == CueKind::camera ? new_camera_key(workspace, taken) : plain_cue(scene, kind);
    // Words that were put at the very end would never be seen.
    const bool has_words = cue.uses(key::cue::text);
    cut.place(cue, std::min(present_second(workspace),
                            std::max(cut.seconds() - (has_words || kind == CueKind::slow ? 0.5 : 0), 0.0)));
    if (kind == CueKind::hold) cue.set(key::cue::seconds, usual_seconds);
    if (kind == CueKind::slow) {
        const double time = cue[key::cue::time], until = time + usual_seconds * cue[key::cue::pace] * cut.pace();
        cue.set(key::cue::until, rounded(until, 4) > time ? rounded(until, 4) : until);
    }
    if (kind == CueKind::label) {
        const Grid& grid = workspace.simulation().grid();
        cue.set(key::cue::at, pair_of_place(tidy(scene.view().value_or(key::view::centre, grid.centre()), grid), grid));
    }
    if (has_words) cue.set(key::cue::text, std::string(kind == CueKind::label ? "Label" : "Caption"));
    workspace.director->choose(add_named(workspace, cue, taken));
    workspace.director->wants_typing = has_words;
    show_cue(workspace, workspace.director->cue, true);
}

void set_film_end(Workspace& workspace, const Param<double>& end, double time) {
    const Record& film = workspace.scene().film();
    const bool is_in = &end == &key::film::from;
    const Cut& cut = cut_of(workspace);
    const double value = rounded(time, 4);
    Edits edits{set_value(film, end, is_in && value == 0 ? std::nullopt : std::optional<Value>(value))};
    // One that passes the other sends that back to its default.
    const Param<double>& other = is_in ? key::film::to : key::film::from;
    if (!is_in && film[key::film::loop] && !film.has(other) && cut.from() > 0 && cut.from() < value)
        edits.emplace_back(set_value(film, other, cut.from()));
    if (film.has(other) && (is_in ? film[other] <= value : film[other] >= value))
        edits.emplace_back(set_value(film, other, std::nullopt));
    if (!is_in && value == 0) throw InputError("the film cannot end at its very start; go to a later time first");
    workspace.document.edit(edits);
}

void sweep_in_time(Workspace& workspace, const Address& address, double value) {
    const Cut& cut = cut_of(workspace);
    // After any event of this step, which would otherwise end it.
    const double start = rounded(1.0005 * std::clamp(present_time(workspace), cut.from(), cut.to()), 4);
    Event event = event_at(start, {Set{address, far_from(workspace, *address.param, value)}},
                           rounded(usual_seconds * cut.pace(), 3));
    event.timing.set(key::event::ease, std::string("smooth"));
    pin_loop(workspace);
    rescript(workspace, std::nullopt, event);
}

void sweep_across_runs(Workspace& workspace, const Address& address, double value) {
    const Record& film = workspace.scene().film();

    workspace.document.edit({set_value(film, key::film::sweep, address.path()),
                             set_value(film, key::film::sweep_from, value),
                             set_value(film, key::film::sweep_to, far_from(workspace, *address.param, value))});
    workspace.director->choose("");
}

const Record* chosen_cue(const Workspace& workspace) {
    return workspace.director ? workspace.scene().find("cue", workspace.director->cue) : nullptr;
}

bool has_chosen_event(const Workspace& workspace) {
    return workspace.director && workspace.director->event &&
           std::ranges::count(workspace.scene().events, *workspace.director->event) > 0;
}

void show_cue(Workspace& workspace, const std::string& name, bool from_its_start) {
    workspace.document.control([&workspace, name, from_its_start](Player& player) {
        const Record* cue = workspace.scene().find("cue", name);
        if (cue == nullptr || !workspace.director) return;
        player.set_playing(false);
        const Range seconds = cut_of(workspace).seconds_of(*cue);
        const Moment now = workspace.director->moment();
        if (from_its_start || now.second < seconds.low || now.second >= seconds.high)
            workspace.director->go_to({now.run, seconds.low});
    });
}

void replace_cue(Workspace& workspace, const Record& cue, const Record& changed) {
    Edits edits = edits_into(cue, changed);
    for (const ParamInfo& param : cue.section().params) {
        if (cue.has(param) && !changed.has(param)) edits.emplace_back(set_value(cue, param, std::nullopt));
    }
    workspace.document.edit(edits);
}

void replace_chosen_event(Workspace& workspace, const Event& changed) {
    if (changed != workspace.director->event) rescript(workspace, workspace.director->event, changed);
}

void remove_chosen(Workspace& workspace) {
    if (const Record* cue = chosen_cue(workspace)) workspace.document.edit({Remove{address_of(*cue)}});
    if (has_chosen_event(workspace)) rescript(workspace, workspace.director->event, std::nullopt);
}

}  // namespace wt
