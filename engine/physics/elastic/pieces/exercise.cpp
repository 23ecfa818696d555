#include "engine/physics/elastic/pieces/exercise.hpp"

#include <fmt/format.h>

#include <array>
#include <random>

#include "engine/physics/elastic/pieces/weld_flaws.hpp"

namespace wt {
namespace {

// Sizes are in hundredths of the thickness, and drawn as whole numbers.
struct Candidate {
    std::string_view kind;
    int least_height, most_height;
};

// A buried root is upright and far from any corner, so no beam from the top returns from it.
constexpr auto candidates = std::to_array<Candidate>({{"lack-of-fusion", 22, 40},
                                                      {"lack-of-fusion", 22, 40},
                                                      {"slag", 10, 18},
                                                      {"porosity", 18, 28},
                                                      {"toe-crack", 12, 28},
                                                      {"root-crack", 12, 28},
                                                      {"lack-of-penetration", 8, 18}});
constexpr int candidates_in_double_v = 5;

// The standard fixes this engine's numbers, and not those of its distributions.
class Dice {
public:
    explicit Dice(int seed) : engine_(static_cast<std::uint32_t>(seed)) {}
    int roll(int least, int most) { return least + static_cast<int>(engine_() % (std::max(most - least, 0) + 1U)); }

private:
    std::mt19937 engine_;
};

// Clear of both surfaces; and for lack of fusion, on one bevel.
double hidden_depth(const TestPiece& piece, const Record& flaw, Dice& dice) {
    const Points& face = piece.weld->face;
    const double half = flaw[key::flaw::height] / 2, share = dice.roll(0, 100) / 100.0;
    const bool is_lower = dice.roll(0, 1) == 1 && face.size() > 3, is_planar = flaw.uses(key::flaw::side);
    const double top = 0.1 * piece.thickness + half, bottom = (is_planar ? face[1].z : 0.8 * piece.thickness) - half;
    const double depth = std::lerp(std::min(top, bottom), bottom, share);
    return std::max(is_lower ? piece.thickness - depth : depth, 0.0);
}

ExerciseMarks::Measure measure_of(std::string_view name, double answer, double truth, double tolerance) {
    return {name, rounded(answer, 9), rounded(truth, 9), tolerance};
}

}  // namespace

bool has_exercise(const Scene& scene) {
    if (!scene.table("exercise").has(key::exercise::seed)) return false;
    const Record* shape = shape_of_piece(scene);
    return shape != nullptr && (*shape)[key::piece::kind] == PieceKind::butt_weld;
}

bool is_exercise_open(const Scene& scene) {
    return has_exercise(scene) && !scene.table("exercise")[key::exercise::marked];
}

std::optional<Record> exercise_flaw(const Scene& scene) {
    namespace k = key::flaw;
    if (!has_exercise(scene)) return std::nullopt;
    const TestPiece piece = piece_of(scene).value();
    const int seed = scene.table("exercise")[key::exercise::seed];
    Dice dice(seed);
    const int count = piece.weld->root.is_buried ? candidates_in_double_v : static_cast<int>(candidates.size());
    const Candidate& chosen = candidates.at(dice.roll(0, count - 1));
    const double height = piece.thickness * dice.roll(chosen.least_height, chosen.most_height) / 100;
    Record flaw(scene.schema().section("flaw"));
    flaw.set(k::kind, std::string(chosen.kind))
        .set(k::height, std::max(height, k::height.range.low))
        .set(k::side, std::string(k::side.choices.at(dice.roll(0, 1))))
        .set(k::seed, 1.0 * seed)
        .set(k::hidden, true);
    flaw.set(k::depth, hidden_depth(piece, flaw, dice));
    place_in_weld(piece, flaw);
    if (!flaw.uses(k::offset)) return flaw;
    // Anywhere from the centre line to halfway to either fusion face.
    const Point middle = piece.weld->middle.front();
    const double room = middle.x * (1 - flaw[k::depth] / piece.thickness) * (piece.weld->root.is_buried ? 0.3 : 1);
    place_in_weld(piece, flaw.set(k::offset, room * dice.roll(-100, 100) / 100));
    return flaw;
}

std::optional<std::pair<Point, Point>> answer_of(const Scene& scene) {
    const Record& exercise = scene.table("exercise");
    if (!has_exercise(scene) || !exercise.has(key::exercise::answer)) return std::nullopt;
    const Points tips = exercise[key::exercise::answer];
    const Point datum = (*shape_of_piece(scene))[key::shape::at];
    return std::pair(datum + tips.front(), datum + tips.back());
}

Edits answer_between(const Scene& scene, Point from, Point to) {
    if (!is_exercise_open(scene)) return {};
    const TestPiece piece = piece_of(scene).value();
    const double grain = decade_of(piece.thickness) / 1000;
    Points tips{from - piece.datum, to - piece.datum};
    for (Point& tip : tips) {
        for (double* part : {&tip.x, &tip.z}) *part = rounded_to(*part, grain);
    }
    return {set_value(scene.table("exercise"), key::exercise::answer, tips)};
}

Edits new_exercise(const Scene& scene, std::optional<int> seed) {
    namespace k = key::exercise;
    const Record& exercise = scene.table("exercise");
    return {set_value(exercise, k::seed, seed ? std::optional<Value>(1.0 * *seed) : std::nullopt),
            set_value(exercise, k::answer, std::nullopt), set_value(exercise, k::kind, std::nullopt),
            set_value(exercise, k::marked, std::nullopt)};
}

std::string ExerciseMarks::verdict() const {
    if (passes()) return "Pass: the flaw is found, sized and named.";
    if (!is_found()) return "Fail: the flaw is not where you marked it.";
    if (height.passes()) return "Fail: found and sized, but not named.";
    return kind == true_kind ? "Fail: found and named, but not sized." : "Fail: found, but neither sized nor named.";
}

std::optional<ExerciseMarks> exercise_marks(const Scene& scene) {
    namespace k = key::exercise;
    const auto answer = answer_of(scene);
    if (!answer) return std::nullopt;
    const Record &exercise = scene.table("exercise"), flaw = exercise_flaw(scene).value();
    const auto [from, to] = *answer;
    const auto [first, last] = tips_of(flaw);
    const Point datum = (*shape_of_piece(scene))[key::shape::at], said = between(from, to, 0.5) - datum,
                truth = between(first, last, 0.5) - datum;
    return ExerciseMarks{
        measure_of("across", said.x, truth.x, exercise[k::across_tolerance]),
        measure_of("depth", said.z, truth.z, exercise[k::depth_tolerance]),
        measure_of("height", std::abs(to.z - from.z), std::abs(last.z - first.z), exercise[k::height_tolerance]),
        exercise.value_or(k::kind, {}), std::get<std::string>(*flaw.value(key::flaw::kind))};
}

std::string marks_to_csv(const ExerciseMarks& marks) {
    const auto result = [](bool passes) { return passes ? "pass" : "fail"; };
    std::string text = "what,answer,truth,error,tolerance,result\n";
    for (const ExerciseMarks::Measure& own : {marks.across, marks.depth, marks.height}) {
        text += fmt::format("{},{:.6g},{:.6g},{:.6g},{:.6g},{}\n", own.name, own.answer, own.truth, own.error(),
                            own.tolerance, result(own.passes()));
    }
    return text + fmt::format("kind,{},{},,,{}\nverdict,,,,,{}\n", marks.kind, marks.true_kind,
                              result(marks.kind == marks.true_kind), result(marks.passes()));
}

}  // namespace wt
