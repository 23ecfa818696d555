#include "app/services/export_order.hpp"

#include <fmt/format.h>

#include "engine/model/complete.hpp"
#include "engine/scene/edit.hpp"
#include "engine/sim/time_step.hpp"

namespace wt {
namespace {

// Whether its film is anything but the run as it comes.
bool is_cut(const Scene& scene) {
    namespace k = key::film;
    const Record& film = scene.film();
    return !scene.cues().empty() || film[k::loop] || film.has(k::sweep) || film.has(k::seconds) || film.has(k::from) ||
           film.has(k::to);
}

// Those of the words that the guide shows, moved to a time.
std::vector<Record> words_at(const Scene& scene, double second, double time) {
    const Cut cut(scene);
    std::vector<Record> words;
    for (Record cue : scene.cues()) {
        const Range shown = cut.seconds_of(cue);
        if (!cue.uses(key::cue::text) || second < shown.low || second > shown.high) continue;
        words.push_back(cue.set(key::cue::time, time).set(key::cue::delay, 0.0));
    }
    return words;
}

// The waves keep the length that the window shows. A GPU is free to choose finer cells for them, and a step to suit.
Scene refined(Scene scene, const Simulation& like) {
    if (!has_auto_detail(like.start())) return scene;
    scene = with_shortening_given(std::move(scene));
    if (like.backend() != Backend::cuda || like.start().top().has(key::top::time_step)) return scene;
    scene.records_to_edit("grid").front().set(key::grid::detail, std::string(auto_word));
    if (Record& edges = scene.records_to_edit("edges").front(); !like.start().table("edges").has(key::edges::run_out))
        edges.unset(key::edges::run_out);  // which is in cells
    forget_time_step(scene);
    return scene;
}

Exporter::Order order_of(const Workspace& workspace, const Scene& scene) {
    Exporter::Order order{refined(scene, workspace.simulation())};
    Record& film = order.scene.records_to_edit("film").front();
    if (!scene.steps.empty()) film.set(key::film::steps, false);
    const Comparison* comparison = workspace.runs.comparison();
    if (comparison == nullptr) return order;
    const ComparisonLayout layout = comparison->layout_for(workspace.simulation(), workspace.ui.layout);
    film.set(key::film::comparison, std::string(key::film::comparison.choices[static_cast<std::size_t>(layout)]));
    film.set(key::film::wipe, static_cast<double>(workspace.ui.wipe));
    order.frozen = with_shortening_given(comparison->scene());
    // Two grids that are alike in the window must be so in the film.
    if (comparison->scene().grid() == workspace.simulation().start().grid())
        order.frozen->share_records("grid", order.scene);
    return order;
}

}  // namespace

Scene performance_of(const Workspace& workspace, bool of_earlier_run) {
    const Player& player = workspace.document.player();
    const bool is_earlier = of_earlier_run && !workspace.director && player.has_earlier_performance();
    if (!is_earlier && (workspace.director || is_cut(workspace.scene()))) return with_shortening_given(player.film());
    Scene scene = is_earlier ? player.earlier_performance() : player.performance();
    if (scene.film().has(key::film::sweep)) forget_time_step(scene);  // which another value may make unstable
    return scene;
}

Exporter::Order order_of_run(const Workspace& workspace, bool of_earlier_run) {
    return order_of(workspace, performance_of(workspace, of_earlier_run));
}

Exporter::Order order_of_lesson(const Workspace& workspace) {
    const Scene& scene = workspace.scene();
    Scene lesson = workspace.files.is_writing() || workspace.files.lesson().number() == 0
                       ? workspace.files.draft().scene
                       : workspace.files.lesson().cover();
    Record& film = lesson.records_to_edit("film").front();
    for (const ParamInfo* param :
         std::initializer_list<const ParamInfo*>{&key::film::frame, &key::film::loop, &key::film::traces}) {
        if (scene.film().has(*param)) film.set(*param, *scene.film().value(*param));
    }
    film.set(key::film::steps, true);
    return {lesson};
}

Exporter::Order order_of_still(const Workspace& workspace) {
    const Simulation& simulation = workspace.simulation();
    const double time = time_at(simulation.step(), simulation.time_step());
    Scene scene = workspace.document.player().film();
    // Its camera is the one that is in use, whatever keys and events have to say.
    const Record camera = camera_key(scene, simulation.now().view());
    scene.records_to_edit("cue") =
        workspace.director ? words_at(scene, workspace.director->moment().second, time) : std::vector<Record>();
    // Its words are seen only if the moment lies within the cut.
    const Record film = scene.film();
    scene = directed(
        scene, {Add{camera}, set_value(film, key::film::from, std::nullopt),
                set_value(film, key::film::to, time + scene.duration()), set_value(film, key::film::loop, std::nullopt),
                set_value(film, key::film::clock, shows_clock(film))});
    if (!simulation.variation().empty()) scene = edited(scene, simulation.variation());
    Exporter::Order order = order_of(workspace, scene);
    order.options = {"--time", fmt::format("{}", time)};
    return order;
}

}  // namespace wt
