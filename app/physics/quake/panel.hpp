// The inspector's parts that are only for earthquakes.
#pragma once

#include "app/state/document.hpp"

namespace wt {

// Surface, Block, Fronts and Peak.
void draw_look_buttons(Document& document);
void show_next_look(Document& document);

// A double couple's beachball, with the usual kinds of fault beside it.
void draw_mechanism(Document& document, const Record& source);

}  // namespace wt
