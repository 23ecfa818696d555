#include "engine/film/camera_path.hpp"

#include <algorithm>
#include <cmath>

#include "engine/model/grid.hpp"
#include "engine/scene/film_keys.hpp"

namespace wt {
namespace {

// With a value for every key of the camera.
Record whole_view(const Scene& scene, Record view) {
    if (!view.has(key::view::centre)) view.set(*view.section().find(key::view::centre.key), grid_of(scene).centre());
    return view;
}

// The centre moves in step with the width of the view, so that a zoom closes on one point and does not swerve.
Point centre_between(const Record& a, const Record& b, double share, double zoom) {
    const double first = 1 / a[key::view::zoom], last = 1 / b[key::view::zoom];
    Point way = b[key::view::centre] - a[key::view::centre];
    if (a.section().find(key::view::centre.key)->unit == Unit::degree) way.x = std::remainder(way.x, 360);
    const bool zooms = std::abs(last - first) > 1e-3 * first;
    return a[key::view::centre] + way * (zooms ? (1 / zoom - first) / (last - first) : share);
}

double least_zoom_of_events(const Scene& scene) {
    double least = scene.view()[key::view::zoom];
    const Address zoom = address_of(scene.view(), key::view::zoom);
    for (const Event& event : scene.events) {
        for (const Edit& edit : event.edits) {
            if (const Set* set = std::get_if<Set>(&edit); set != nullptr && set->address == zoom)
                least = std::min(least, std::get<double>(set->value.value_or(1.0)));
        }
    }
    return least;
}

}  // namespace

CameraPath::CameraPath(const Scene& scene, const Cut& cut) : least_zoom_(INFINITY) {
    for (const Record& cue : scene.cues()) {
        if (cue[key::cue::kind] == CueKind::camera)
            keys_.push_back({cut.seconds_of(cue).low, cue, cue[key::cue::ease]});
    }
    if (keys_.empty()) {
        least_zoom_ = least_zoom_of_events(scene);
        return;
    }
    std::ranges::stable_sort(keys_, {}, &Key::second);
    Record view = whole_view(scene, scene.view());
    for (Key& own : keys_) {
        for (const ParamInfo* param : camera_keys(view.section())) {
            if (own.view.has(*param)) view.set(*param, *own.view.value(*param));
        }
        own.view = view;
        least_zoom_ = std::min(least_zoom_, view[key::view::zoom]);
    }
}

Edits CameraPath::at(double second) const {
    if (keys_.empty()) return {};
    const auto next = std::ranges::upper_bound(keys_, second, {}, &Key::second);
    const Key &a = next == keys_.begin() ? *next : next[-1], &b = next == keys_.end() ? a : *next;
    const double share = &a == &b ? 0 : eased((second - a.second) / (b.second - a.second), b.ease);
    const double zoom = a.view[key::view::zoom] * std::pow(b.view[key::view::zoom] / a.view[key::view::zoom], share);
    Edits edits;
    for (const ParamInfo* param : camera_keys(a.view.section())) {
        const auto number = [&](const Key& own) { return std::get<double>(*own.view.value(*param)); };
        const Value value = param->key == key::view::centre.key ? Value(centre_between(a.view, b.view, share, zoom))
                            : param->key == key::view::zoom.key ? std::clamp(zoom, param->range.low, param->range.high)
                                                                : std::lerp(number(a), number(b), share);
        edits.emplace_back(set_value(a.view, *param, value));
    }
    return edits;
}

Edits camera_of(const Record& view) {
    Edits edits;
    for (const ParamInfo* param : camera_keys(view.section()))
        edits.emplace_back(
            set_value(view, *param, view.has(*param) ? std::optional(*view.value(*param)) : std::nullopt));
    return edits;
}

Record camera_key(const Scene& scene, const Record& view) {
    Record cue(scene.schema().section("cue"));
    cue.set(key::cue::kind, std::string("camera"));
    const Record whole = whole_view(scene, view);
    const bool orbits = grid_of(scene).is_3d() || view.value_or(key::view::surface, false);
    for (const ParamInfo* param : camera_keys(view.section())) {
        const Value& value = *whole.value(*param);
        if (const Point* place = std::get_if<Point>(&value)) {
            cue.set(*param, Point{rounded(place->x, 6), rounded(place->z, 6), rounded(place->y, 6)});
        } else if (orbits || param->key == key::view::zoom.key) {
            cue.set(*param, rounded(std::get<double>(value), 4));
        }
    }
    return cue;
}

}  // namespace wt
