// What a physics adds to the wave view.
#pragma once

#include "app/state/facets.hpp"
#include "app/view/camera.hpp"
#include "app/view/own_renderer.hpp"
#include "app/view/presenter.hpp"
#include "engine/files/geographic.hpp"
#include "engine/scene/locating_keys.hpp"
#include "engine/sim/simulation.hpp"

namespace wt {

// Of a model on a sphere.
struct MapStyle {
    bool is_globe = false, has_graticule = false;
    double contour_interval = 0;          // the time between the contours of arrival; 0 if there are none
    const GeoGrid& (*world)() = nullptr;  // the heights for the part of a globe that the model leaves out
};

// What the colours stand for.
struct ShownField {
    Display display;
    std::string_view unit;
};

class ViewFacet {
public:
    virtual ~ViewFacet() = default;

    // Of a 3D model: how it is shown, and the corner of what is cut away.
    virtual BlockLook look(const Scene& /*scene*/) const { return BlockLook::block; }
    virtual Point cut(const Model& model) const { return model.grid().centre(); }
    virtual MapStyle map_style(const Scene& /*scene*/) const { return {}; }

    // In place of the usual renderer of a flat model; null if that will do. A `live` one must keep up with the hand.
    virtual std::unique_ptr<OwnRenderer> make_renderer(gl::Presenter& /*presenter*/, bool /*is_live*/) const {
        return nullptr;
    }
    // In orbit, places lie on this; without one, on a plane.
    virtual std::optional<Relief> relief(const Model& /*model*/) const { return {}; }
    // For the wavefield or its peak, where the displays are not all of one unit.
    virtual std::optional<ShownField> shown_field(const Scene& /*scene*/) const { return {}; }
    // What that should reach, if it is not what the waves should.
    virtual std::optional<double> usual_clip(const Simulation& /*simulation*/, const Scales& /*scales*/) const {
        return {};
    }
    // Whether things have the colours that they have in life, which need no scale.
    virtual bool is_lifelike(const Scene& /*scene*/) const { return false; }

    // Whether there are items that the user is to find: the picture of the medium leaves them out.
    virtual bool hides_items(const Scene& /*scene*/) const { return false; }
    // Whether all of the medium is left out of the picture, for the user to work out.
    virtual bool hides_medium(const Scene& /*scene*/) const { return false; }
    // Whether the waves are hidden too, so that they do not give those away.
    virtual bool is_veiled(const Scene& /*scene*/) const { return false; }

    // Instruments are sources that stand on the model and also listen.
    virtual bool has_instruments(const Simulation& /*simulation*/) const { return false; }
    // The pixels that they need above the model, at so many pixels to the metre.
    virtual float headroom(const Simulation& /*simulation*/, double /*scale*/) const { return 0; }

    // Over the waves, whether or not markers are shown.
    virtual void draw_overlay(const Simulation& /*simulation*/, const Camera& /*camera*/, ImDrawList& /*list*/) const {}
    // Under the receivers.
    virtual void draw_markers(const Simulation& /*simulation*/, const Camera& /*camera*/, ImDrawList& /*list*/) const {}
    // Over the receivers. Returns whether the source needs no ring or line as well.
    virtual bool mark_source(const Scene& /*scene*/, const Record& /*source*/, const Camera& /*camera*/,
                             ImDrawList& /*list*/) const {
        return false;
    }
    // Where a source is marked, if its keys do not say.
    virtual std::optional<Point> source_place(const Record& /*source*/, const Grid& /*grid*/) const { return {}; }
    // For the corner of the picture.
    virtual std::string small_print(const Scene& /*scene*/) const { return {}; }

    std::string_view peak_label = "Peak";
    std::string_view fronts_display;   // the one that BlockLook::fronts shows
    std::string_view relief_property;  // if the backdrop is a shaded relief
    // How far the colours reach above the travelling wave: before the first step, and in a map of the peak.
    std::optional<double> start_range;
    double peak_range = 1;
    bool fits_zoom = false;       // it always keeps a map of the peak, to which the colours of a zoomed view are fitted
    float highlight_radius = 12;  // of the ring round a selected point
};

inline const ViewFacet& view_facet(const Scene& scene) { return facet_of<ViewFacet>(scene); }

// Whether the waves are kept from sight, since they would give away what the user is to find.
inline bool are_waves_veiled(const Scene& scene) { return hides_source(scene) || view_facet(scene).is_veiled(scene); }

}  // namespace wt
