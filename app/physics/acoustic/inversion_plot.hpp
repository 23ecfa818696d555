// The true, the starting and the current model of an inversion side by side, with its gradient and its misfit.
#pragma once

#include "app/physics/acoustic/grid_picture.hpp"
#include "app/physics/acoustic/imaging_run.hpp"
#include "app/state/session.hpp"
#include "app/view/camera.hpp"
#include "app/view/palette.hpp"

namespace wt {

class InversionPlot {
public:
    void draw(Session& session, const Camera& camera, const ImRect& area);

private:
    enum Part : int { truth, start, current, gradient, parts };

    void follow(const InversionRun& run, const Model& model);
    void draw_part(const Inversion& inversion, Part part, const ImRect& place, bool is_hidden) const;

    std::array<GridPicture, parts> pictures_;
    Range speeds_;
    std::tuple<int, std::size_t, const Palette*> painted_;
};

}  // namespace wt
