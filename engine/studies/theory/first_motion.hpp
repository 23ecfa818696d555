// Which way the P wave of an earthquake first moves a station.
#pragma once

#include "engine/model/channels.hpp"

namespace wt {

struct FirstMotion {
    // Away from the source, which at the surface is up; toward it; or too little to tell, as near a nodal plane.
    enum class Sense { push, pull, unclear };

    Channel station;
    Point take_off;  // of its ray
    Sense sense;
};

}  // namespace wt
