// The top of the inspector, and all of it in presenter mode: the lesson, the pinned settings, theory and comparison.
#pragma once

#include <array>
#include <map>

#include "app/state/workspace.hpp"
#include "engine/studies/theory/theory.hpp"

namespace wt {

// A clicker's press: forward reveals the answer, or else takes the next step. Without a lesson it plays and pauses, and
// back starts again.
void turn_page(Workspace& workspace, int direction);

class TeachingPanel {
public:
    void draw(Workspace& workspace);

private:
    void draw_theory(const Workspace& workspace);
    void draw_finding(const Finding& finding, const Workspace& workspace, bool is_due);

    // Measuring takes a while, and figures that changed in every frame could not be read.
    std::map<std::string, std::optional<double>> measured_;
    double measured_at_ = 0;
};

// What is predicted, what is measured, and their difference.
std::array<std::string, 3> cells_of(const Finding& finding, std::optional<double> measured);

}  // namespace wt
