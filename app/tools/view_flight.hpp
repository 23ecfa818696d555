// The view on its way to a place on a map.
#pragma once

#include "app/state/document.hpp"

namespace wt {

class ViewFlight {
public:
    // It ends near enough to see the cells around the place, and never further out than it began.
    ViewFlight(const Document& document, Point to);

    // Moves the view on by so many seconds. Returns whether it has further to go; another scene ends it.
    bool fly(Document& document, double elapsed);

private:
    int generation_;
    Point from_, way_;
    double first_width_, last_width_;  // as shares of the view without zoom
    double rise_ = 0;                  // how much wider it is half way, so that both ends come into sight
    double seconds_ = 0;
};

}  // namespace wt
