// The migrated image under the true model, with the two fields that make it passing over it.
#pragma once

#include "app/physics/acoustic/grid_picture.hpp"
#include "app/physics/acoustic/imaging_run.hpp"
#include "app/state/session.hpp"
#include "app/view/camera.hpp"

namespace wt {

class MigrationPlot {
public:
    void draw(Session& session, const Camera& camera, const ImRect& area);

private:
    void follow(MigrationRun& run, double gain);
    void draw_legend(MigrationRun& run, const ImRect& picture) const;

    GridPicture picture_;
    std::vector<float> image_;
    double scale_ = 1;               // of the speeds that made it
    std::pair<int, double> imaged_;  // the run and its progress
    std::tuple<int, double, double, bool> painted_;
};

}  // namespace wt
