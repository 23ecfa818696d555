// The inspector's Source section: one source's settings, beside its waveform and spectrum.
#pragma once

#include <optional>

#include "app/state/workspace.hpp"
#include "engine/base/spectrum.hpp"

namespace wt {

class SourcePanel {
public:
    void draw(Workspace& workspace);

private:
    void draw_preview(const Workspace& workspace, const Record& source);

    std::string shown_;  // the name of the source that was last selected
    std::optional<Record> previewed_;
    std::vector<float> waveform_;
    double waveform_length_ = 0;
    Spectrum spectrum_;
};

}  // namespace wt
