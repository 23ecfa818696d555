// How the sources and receivers of a physics meet its field.
#pragma once

#include "engine/model/channels.hpp"
#include "engine/model/emitter.hpp"
#include "engine/model/resolution.hpp"

namespace wt {

// The defaults suit a scalar wave, whose sources emit wavelets.
class Acquisition {
public:
    virtual ~Acquisition() = default;

    virtual std::unique_ptr<Emitter> make_emitter(const Record& source, double now) const;
    // How a wavelet source that stays in its place drives the field.
    virtual std::vector<Element> source_elements(const Model& model, const Record& source) const;
    // The taps through which a scalar source drives these cells.
    virtual std::vector<Tap> source_taps(const Model& model, const std::vector<Share>& shares) const;
    // Roughly what a source's wave reaches a fair way out, which sets the colour scale.
    virtual double expected_amplitude(const Model& model, const Record& source) const;
    // For a source that gives none: one that reads as a real one might. It follows from as little as can be, so that
    // two scenes which are compared get the same.
    virtual double usual_amplitude(const Scene& /*scene*/, const Record& /*source*/) const { return 1; }
    // Makes a source that has only its place the one that a click gives. By default that is a pulse.
    virtual void suit_click(const Model& /*model*/, Record& /*source*/) const {}
    // Where waves have this speed.
    virtual Bandwidth bandwidth(const Model& model, const Record& source, double speed) const;
    // Makes its waves so many times shorter.
    virtual void shorten(Record& source, double factor) const;
    // Whether a source goes on for ever.
    virtual bool is_endless(const Record& source) const;
    // Whether a change to a source is only seen by starting again.
    virtual bool is_timed_from_rest(const Record& /*source*/) const { return false; }
    // Whether a source also records its own echo.
    virtual bool listens(const Record& /*source*/) const { return false; }

    // The fields of the physics, or as many others with the same indices, where receivers have axes of their own.
    virtual std::span<const RecordedField> recorded_fields(const Scene& scene) const;
    virtual std::vector<Channel> channels_of(const Scene& scene, const Record& receiver) const;
    virtual std::vector<Element> listening_elements(const Model& model, const Channel& channel) const;
    // Through which a receiver plays back what it has heard.
    virtual std::vector<Tap> replaying_taps(const Model& model, const Channel& channel) const;
    // Why a source or receiver can do nothing at a place; empty if it can.
    virtual std::string_view why_dead(const Model& model, const Record& item, Point place) const;
};

// What becomes of a plane wave's amplitude a fair way out, from a point or a line of the same strength.
double spreading(const Model& model, const Record& source, double speed);

}  // namespace wt
