// A scene's direction: the keys of [film] and [[cue]]. They say how a run is filmed, and are no part of the run.
#pragma once

#include "engine/scene/keys.hpp"
#include "engine/scene/scene.hpp"

namespace wt {

enum class FrameShape : int { wide, square, tall };
enum class CaptionPlace : int { bottom, middle, top };
enum class ComparisonLayout : int { beside, wipe, difference };
enum class CueKind : int { caption, label, camera, hold, slow };

namespace key::film {
extern const Param<double> from, to, seconds, dissolve, caption_size, wipe, sweep_from, sweep_to;
extern const Param<bool> loop, steps, turn, crop, title, clock, axes, colour_bar, markers, captions, traces, findings,
    sound;
extern const Param<FrameShape> frame;
extern const Param<CaptionPlace> caption_place;
extern const Param<ComparisonLayout> comparison;
extern const Param<std::string> sweep;
extern const Param<int> runs, first_step, last_step;
Section section();
}  // namespace key::film

namespace key::cue {
extern const Param<CueKind> kind;
extern const Param<double> time, delay, seconds, until, pace;
extern const Param<std::string> text;
extern const Param<Point> at, to;
extern const Param<Ease> ease;
// A camera key has those of this view's camera.
Section section(const Section& view, Unit place_unit);
}  // namespace key::cue

// The keys of a view that say where one looks from.
std::vector<const ParamInfo*> camera_keys(const Section& view);

// The one that film.sweep names, with the name of its item; nothing if it names none.
std::optional<Address> swept_setting(const Scene& scene);

inline bool shows_clock(const Record& film) { return film.value_or(key::film::clock, !film[key::film::loop]); }

// Whether it has any key of [film], or any cue.
bool is_directed(const Scene& scene);
// `scene`, filmed as `other` is.
Scene with_direction(Scene scene, const Scene& other);
// Takes the edits of the direction out of `edits`.
Edits take_direction(Edits& edits);

}  // namespace wt
