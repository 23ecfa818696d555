// For work between steps that takes a half step of its own, which a tilted form must first prepare for.
#pragma once

#include "kernels/mirror.hpp"

namespace wt {

template <class Form, Phase phase>
struct PrepareCell {
    Planes planes;

    WT_CELL void operator()(int x, int z) const {
        const UnfusedSite<pml_x | pml_z, true> in_pml{{planes, x, z}};
        const UnfusedSite<0, true> at{{planes, x, z}};
        planes.lattice.core.contains(x, z) ? step_cell<Form, phase>(at) : step_cell<Form, phase>(in_pml);
    }
};

// Fills in all that the half step reads in some cells, ghosts too.
template <class Device, class Form>
void prepare_half_step(const Planes& planes, const Rect& cells) {
    mirror_all<Device, Form>(planes);
    if constexpr (is_tilted_form<Form>) {
        const Rect around = cells.grown(2 * Form::reach).cut_to(planes.lattice.active.grown(1));
        for_each_phase<Form>([&]<Phase phase>() {
            if constexpr (Form::prepares_half(phase)) Device::for_each(around, PrepareCell<Form, phase>{planes});
        });
        mirror_all<Device, Form>(planes);
    }
}

}  // namespace wt
