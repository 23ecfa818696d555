// The top of the inspector, and all of it in presenter mode: the lesson, the pinned settings, theory and comparison.
#pragma once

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
    // Measuring takes a while, and figures that changed in every frame could not be read.
    struct Reading {
        std::optional<double> value;
        bool is_stale = true;
        bool has_failed = false;  // a run has ended without it
    };

    void draw_theory(const Workspace& workspace);
    bool follow_run(const Player& player);
    void draw_findings(const Theory& theory, const std::vector<Finding>& findings, const Workspace& workspace,
                       bool is_due);
    void draw_finding(const Finding& finding, const Workspace& workspace, bool is_due);

    std::map<std::string, Reading> readings_;
    std::optional<Scene> measured_in_;
    double measured_at_ = 0;
    bool has_ended_ = false;
};

}  // namespace wt
