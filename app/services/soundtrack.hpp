// The sound of one run of a film.
#pragma once

#include <span>

#include "app/state/session.hpp"

namespace wt {

class Soundtrack {
public:
    static constexpr int rate = 48'000;  // samples a second

    virtual ~Soundtrack() = default;

    // Once for each frame, in order.
    virtual void listen(const Session& session) = 0;
    // Over all those frames, in the unit of the field. The session is as the last of them left it.
    virtual void render(const Session& session, std::span<float> samples) const = 0;
};

}  // namespace wt
