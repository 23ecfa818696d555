#include "app/state/projection.hpp"

#include <algorithm>

namespace wt {

bool project(Session& session, const Clip& clip, const Projection& aim, double budget) {
    Player& player = session.document.player_to_drive();
    player.vary(clip.variation(aim.moment.run));
    bool has_arrived = false;
    if (aim.side_run != nullptr) {
        // The finished result is on show for the rest of the film.
        constexpr double done_by = 0.85;
        const double share = (aim.time - clip.cut().from()) / (clip.cut().to() - clip.cut().from()) / done_by;
        has_arrived = session.runs.steer_side_run(aim.side_run, std::clamp(share, 0.0, 1.0), budget);
    } else {
        session.runs.stop_steering();
        const std::int64_t step = step_at(aim.time, player.simulation().time_step());
        if (step != player.simulation().step()) player.run_toward(step, budget);
        has_arrived = step == player.simulation().step();
        player.glide(aim.time);
    }
    player.look(clip.camera().at(aim.moment.second));
    session.runs.follow_edits();
    return has_arrived;
}

}  // namespace wt
