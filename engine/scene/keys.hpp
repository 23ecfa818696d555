// The settings that every physics shares. keys.cpp describes them; a physics adds its own in its set-up file.
#pragma once

#include <vector>

#include "engine/base/units.hpp"
#include "engine/scene/easing.hpp"
#include "engine/scene/record.hpp"
#include "kernels/lattice.hpp"

namespace wt {

enum class ShapeKind : int {
    layer,
    box,
    ellipse,
    polygon,
    stroke,
    slits,
    parabola,
    arc,
    lens,
    prism,
    grating,
    waveguide,
    graded,
    fault,
    planet  // only in the physics that add it
};
// A planet, and the kinds that a physics lists after it. Their physics sizes and paints them, and gives them handles.
constexpr bool is_own_to_physics(ShapeKind kind) { return kind >= ShapeKind::planet; }

enum class Grading : int { linear, channel, round };
enum class WaveletKind : int { ricker, gaussian, gaussian_derivative, burst, chirp, sine };
enum class Show : int { wavefield, intensity, peak, arrival };
enum class Colours : int { ember, ocean, aurora, paper, grey, spectral };

namespace key {

// A shared key, as one physics uses it.
ParamInfo adapted(ParamInfo param, bool (*applies)(const Record&), std::string_view help);

extern const Param<std::string> name;  // of a shape, source or receiver

namespace top {
extern const Param<std::string> title, description, topic, question, answer;
extern const Param<Texts> pinned;
extern const Param<double> duration, time_step, playback, poster, reverse;
extern const Param<bool> loop, simple;
Section section();
}  // namespace top

namespace grid {
extern const Param<Point> size;
extern const Param<double> spacing, detail, shorter_waves;
extern const Param<int> order;
Section section();
}  // namespace grid

namespace edges {
extern const Param<Edge> top, bottom, left, right;
extern const Param<int> cells;
extern const Param<Point> run_out;
Section section();
}  // namespace edges

namespace medium {
extern const Param<double> damping;
extern const Param<std::string> material;  // only in the physics that add it
}  // namespace medium

// A property of the medium that is read from a file: [medium.vp].
namespace file {
extern const Param<std::string> path, variable, fastest, unit;
extern const Param<Point> shape, levels;
extern const Param<double> spacing, spacing_z, scale;
Section section(const ParamInfo& property);
}  // namespace file

namespace picture {
extern const Param<std::string> file, rgb;
extern const Param<double> spacing;
Section section();
Section colour_section(const std::vector<ParamInfo>& properties);
}  // namespace picture

namespace shape {
extern const Param<ShapeKind> kind;
extern const Param<Point> at, size;
extern const Param<Points> points;
extern const Param<double> angle, top, bottom, dip, fold, fold_length, fold_crest, width, separation, thickness, length,
    feather;
extern const Param<int> count;
extern const Param<bool> smooth, erase;
// Of the parts alone
extern const Param<double> focus, radius, apex, bend, fault_throw;
extern const Param<bool> plano, hollow;
extern const Param<Grading> profile;
// Whether it has properties of its own.
bool paints(const Record& record);
Section section(const std::vector<ParamInfo>& properties);
}  // namespace shape

// Sources and receivers are at a point, or along a line.
namespace place {
extern const Param<Point> at, from, to;
inline bool is_line(const Record& record) { return record.has(from) || record.has(to); }
}  // namespace place

namespace source {
extern const Param<std::string> kind, file;
extern const Param<WaveletKind> wavelet;
extern const Param<double> frequency, wavelength, end_frequency, cycles, phase, amplitude, delay, repeat;
extern const Param<Point> velocity;  // only in the physics that add it
// Whether this kind of source emits a wavelet. The others are particular to one physics.
bool has_wavelet(const Record& source);
Section section();
}  // namespace source

namespace receiver {
extern const Param<int> count;
extern const Param<std::string> file, observed;
extern const Param<Point> ring;  // only in the physics that add it
Section section();
}  // namespace receiver

namespace survey {
extern const Param<int> shots;
extern const Param<Point> step;
extern const Param<bool> tow, mute;
extern const Param<double> mute_margin;
Section section();
}  // namespace survey

namespace output {
extern const Param<double> interval, snapshots;
extern const Param<bool> model;
extern const Param<Texts> formats;
Section section();
}  // namespace output

namespace view {
extern const Param<Show> show;
extern const Param<Colours> colours;
extern const Param<std::string> drawer, model, field;
extern const Param<double> gain, clip, average, shading, relief, zoom, azimuth, elevation, trace_gain, time_gain, range;
extern const Param<bool> compress, decibels, follow, surface, markers, outlines, model_colours;
extern const Param<bool> dots;  // only in the physics that add it
extern const Param<double> dot_gain;
extern const Param<Point> centre;
extern const Param<Texts> theory;
extern const Param<Points> ruler, protractor, profile;
extern const Param<double> stopwatch, stopwatch_stop;
extern const Param<Point> cursors;
Section section(const std::vector<ParamInfo>& properties);
// What `trace_gain` multiplies a trace by.
inline double trace_factor(const Record& view) { return from_decibels(view[trace_gain]); }
}  // namespace view

namespace event {
extern const Param<double> time, over;
extern const Param<std::string> caption;
extern const Param<Ease> ease;
const Section& section();
}  // namespace event

namespace step {
extern const Param<std::string> title, text, question, answer, highlight, open;
extern const Param<double> until;
extern const Param<bool> restart;
const Section& section();
}  // namespace step

}  // namespace key
}  // namespace wt
