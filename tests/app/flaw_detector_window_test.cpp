// The flaw detector, worked with the pointer alone.
#include <gmock/gmock.h>

#include "engine/model/library.hpp"
#include "engine/physics/elastic/pieces/exercise.hpp"
#include "tests/app/desktop.hpp"

namespace wt::test::flaw_detector_window_test {
namespace {

// The detector has no probe zero yet. The number hides a lack of fusion on the left.
constexpr std::string_view workshop = R"(
    physics = "elastic"
    detector = { range = "120 mm", velocity = 3230, zero = 0 }
    gate = { start = "20 mm", width = "99 mm" }
    view.echo = "envelope"
    exercise.seed = 1
    shape = [{ kind = "v1-block" }, { kind = "butt-weld", thickness = "16 mm", length = "170 mm", off = true }]
    source = { kind = "angle", angle = 60, width = "22 mm", frequency = "1.25 MHz" }
)";

class Trainee : public Desktop {
public:
    using Desktop::Desktop;

    // For as long as it makes headway, since a shot in the V1 block is slow on a busy machine.
    void wait_for_the_trace() const {
        while (const auto shot = report().find("firing")) {
            wait_until("the shot goes on",
                       [&] { return report().find("firing").value_or(Widget{}).value != shot->value; });
        }
    }
    double reads(const std::string& name) const { return std::stod(widget(name + " reading").value); }
    // By its wedge, which stands on the plate. Both places are shares of the picture's width.
    void slide_probe(double from, double to) const {
        const Rect picture = area("picture");
        drag(within(picture, from, -0.05), within(picture, to, -0.05));
    }
};

TEST(FlawDetectorWindow, calibrates_scans_the_weld_and_finds_the_flaw) {
    const Trainee trainee(workshop);
    wait_until("the probe fires", [&] { return trainee.shows("firing") || trainee.shows("Path reading"); });
    trainee.wait_for_the_trace();
    EXPECT_GT(trainee.reads("Path"), 110);
    trainee.click("Calibrate");
    trainee.click("Set zero");
    EXPECT_EQ(trainee.reads("Path"), 100);
    trainee.click("Calibrate");  // which puts its card away

    trainee.click("Test piece", "choice");
    trainee.click("Butt weld", "item");
    trainee.wait_for_the_trace();
    trainee.click("Peak hold");
    trainee.slide_probe(0.335, 0.37);
    trainee.slide_probe(0.37, 0.15);
    trainee.wait_for_the_trace();
    trainee.click("To peak");
    trainee.click("80 %");
    EXPECT_EQ(trainee.reads("Height"), 80);
    EXPECT_EQ(trainee.reads("Leg"), 2);
    EXPECT_TRUE(trainee.shows("Size reading"));

    trainee.click("Report");
    trainee.click("Lack of fusion");
    trainee.click("Hand it in");
    const ExerciseMarks marks = exercise_marks(trainee.saved()).value();
    EXPECT_EQ(trainee.widget("verdict").value, marks.verdict());
    EXPECT_TRUE(marks.is_found()) << marks.verdict();
    EXPECT_TRUE(trainee.shows("Size reading")) << "the scan stays, to be compared with the truth";
    EXPECT_EQ(marks.kind, marks.true_kind);
}

}  // namespace
}  // namespace wt::test::flaw_detector_window_test
