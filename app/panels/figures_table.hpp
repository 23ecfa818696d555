// Small tables of figures, such as those of a theory.
#pragma once

#include <array>

#include "app/ui/theme.hpp"
#include "engine/session/player.hpp"
#include "engine/studies/theory/theory.hpp"

namespace wt {

struct FigureColumns {
    float last = 58;  // its width, at 100 %
    float inset = 0;  // pixels that are left free on the right
};

// A row of the inspector. A name that is too long gets a line of its own.
void draw_figures(std::string_view name, const std::array<std::string, 3>& cells, ImU32 tint,
                  FigureColumns columns = {});

// What is predicted, what is measured, and their difference. In place of a measurement it says why there is none.
std::array<std::string, 3> cells_of(const Finding& finding, std::optional<double> measured, const Player& player);

bool has_reached_end(const Player& player);

}  // namespace wt
