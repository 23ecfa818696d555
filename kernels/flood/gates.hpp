// Open edges. Each lets out the characteristic that leaves, and brings in that of the world outside: the outer ring's
// water, and any wave that a source sends in.
#pragma once

#include "kernels/flood/basin.hpp"
#include "kernels/taps.hpp"

namespace wt::flood {

// A source's tap has its border for a field, and its place along that for x. That runs from -1 to the length of the
// border: the two ends are the outer channels. Its signal is the height of the wave that comes in. But while the signal
// of a tap on `held` + the border is 1, it is the height of the sea there, with whatever is on its way out. Such
// an edge sends every wave back upside down, and one between 0 and 1 sends back that share.
enum Border : int { left, right, top, bottom, border_count, held = border_count };

WT_CELL constexpr Axis axis_across(int border) { return border < top ? X : Z; }
WT_CELL constexpr Side side_of(int border) { return static_cast<Side>(border % 2); }

// What the sources send in one step, by field and gate.
struct GateSignals {
    const int* starts = nullptr;  // sum i has weights [starts[i], starts[i + 1]); null if there is no source
    const Weight* weights = nullptr;
    const float* columns = nullptr;

    WT_CELL float operator()(int i) const {
        if (starts == nullptr) return 0;
        float sum = 0;
        for (int k = starts[i]; k < starts[i + 1]; ++k) sum += weights[k].value * columns[weights[k].column];
        return sum;
    }
};

struct OpenGate {
    Basin basin;
    Pace pace;
    int gates = 0;  // of each border
    GateSignals signals;
    float* slants = nullptr;  // by border and gate

    static int count(const Basin& basin) { return greater(basin.nx, basin.nz) + 2; }

    WT_CELL void operator()(int number, int border) const {
        const Axis axis = axis_across(border), other = axis == X ? Z : X;
        if (basin.edges[axis][side_of(border)] != Edge::open || number >= basin.size(other) + 2) return;
        const int along = basin.in_ring(other, number - 1), sign = side_of(border) == low_side ? -1 : 1;
        const int last = sign < 0 ? 0 : basin.size(axis) - 1;
        const auto index = [&](int out, int on) {
            return axis == X ? basin.index(last + sign * out, on) : basin.index(on, last + sign * out);
        };
        const auto face = [&](int out) -> float& {
            return basin.now.flow[axis][index(sign < 0 ? out + 1 : out, along)];
        };
        // Along the edge, beyond what there is outside. The faces at its ends are other gates'.
        float* sideways = basin.now.flow[other];
        const auto drift = [&](int on) { return sideways[index(0, on)] - sideways[index(outer, on)]; };
        const int inner = within(along, 1, basin.size(other) - 2);
        const bool is_channel = basin.beyond(other, along) > 0;
        const float per_cell = pace.per_cell[other] * (other == X ? basin.rows[last].per_width : 1);

        const Exit exit = exit_for({.bed = basin.bed[index(0, along)],
                                    .level = basin.now.level[index(0, along)],
                                    .level_outside = basin.now.level[index(outer, along)],
                                    .velocity = static_cast<float>(sign) * face(-1),
                                    .spread = is_channel ? 0 : (drift(inner) - drift(inner - 1)) * per_cell,
                                    .rise = signal(border, number),
                                    .echo = within(signal(held + border, number), 0.0F, 1.0F)},
                                   slants[border * gates + number]);
        face(0) = within(static_cast<float>(sign) * exit.velocity, -pace.top_speed, pace.top_speed);
        basin.now.level[index(gate, along)] = exit.level;
        if (!is_channel && along < basin.size(other) - 1) sideways[index(gate, along)] = sideways[index(outer, along)];
    }

private:
    struct Approach {
        float bed, level, level_outside;
        float velocity;  // outward, one cell in
        float spread;    // of the flow along the edge, in a step
        float rise, echo;
    };
    struct Exit {
        float level, velocity;
    };

    WT_CELL float signal(int field, int number) const { return signals(field * gates + number); }

    WT_CELL static Exit exit_for(const Approach& at, float& slant) {
        const float depth_outside = at.level_outside - at.bed;
        const float speed = sqrtf(gravity * (at.level - at.bed)), speed_outside = sqrtf(gravity * depth_outside);
        // A wave comes in only by sea.
        const float rise = depth_outside > 0 ? greater(at.rise, -0.75F * depth_outside) : 0;
        // A slanting wave leaves with only part of its velocity: this is Engquist and Majda's second condition.
        slant = 0.995F * slant + 0.55F * speed * at.spread;
        if (at.velocity > speed) return {at.level, at.velocity};

        // The velocity of a simple wave, by way of the levels: the speeds would leave no digits in deep water.
        const auto velocity_of = [&](float height, float own_speed) {
            return 2 * gravity * height / greater(own_speed + speed_outside, 1e-12F);
        };
        const float sent = velocity_of(rise, sqrtf(gravity * (depth_outside + rise)));
        const float seen = velocity_of(at.level - at.level_outside, speed);
        // Water pours onto low ground no faster than from a broken dam.
        const float echo = depth_outside > 0 ? at.echo : 0, hold = 2 * echo / (1 + echo);
        const float critical = 2 * (speed_outside + sent / (1 + echo)) / 3;
        if (speed < critical) return {at.bed + critical * critical / gravity, -critical};
        // The slant must never turn the flow against the wave's height, or it could keep an eddy turning for ever.
        const float most = rise == 0 ? 0.9F * fabsf(seen) : 0, kept = within(slant, -most, most);
        // Water that comes in from a held sea faster than its wave pays for that with its level, or a jet would feed
        // itself.
        const float drawn = lesser(at.velocity + greater(sent, 0.0F), 0.0F),
                    toll = drawn * drawn / greater(2 * speed, 1e-12F);
        const float if_open = seen - 2 * sent + kept, if_held = at.velocity + seen - sent + toll;
        return {at.level, within((1 - hold) * if_open + hold * if_held, -speed, speed)};
    }
};

}  // namespace wt::flood
