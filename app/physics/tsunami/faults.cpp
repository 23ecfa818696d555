#include "app/physics/tsunami/faults.hpp"

#include "app/physics/tsunami/coast_box.hpp"
#include "engine/base/sphere.hpp"
#include "engine/physics/tsunami/fault.hpp"
#include "engine/physics/tsunami/keys.hpp"
#include "engine/physics/tsunami/uplift.hpp"
#include "engine/scene/edit.hpp"

namespace wt {
namespace {

bool is_fault(const Record& item) { return item.section().name == "source" && key::fault::is_single(item); }

// In the order of Fault::outline.
std::array<ImVec2, 4> corners_on_screen(const Fault& fault, const Camera& camera) {
    std::array<ImVec2, 4> corners{};
    std::ranges::transform(fault.outline(), corners.begin(), [&](Point corner) { return camera.to_screen(corner); });
    return corners;
}

Edits moved_faults(const Model& model, Point moved) {
    Edits edits;
    for (const Record& source : model.scene().sources()) {
        if (is_fault(source)) edits.push_back(moved_places(source, {&key::place::at}, moved, model.grid()).front());
    }
    return edits;
}

// Ahead of the fault, where its strike points.
Handle strike_handle(const Record& source, const Camera& camera) {
    const Fault fault = fault_of(source);
    const double reach = 0.6 * fault.length + px(22) / camera.pixels_per_metre() * metres_per_degree;
    const Point at = moved_by(fault.at, Point{0, reach}.turned(radians(-fault.strike)));
    return {at,
            [=](Point moved) {
                const Point arm = offset_from(fault.at, at + moved);
                return Edits{set_value(source, key::fault::strike,
                                       std::fmod(std::round(degrees(std::atan2(arm.x, arm.z))) + 360, 360))};
            },
            true};
}

bool is_on_fault(const Record& source, const Camera& camera, ImVec2 point) {
    const std::array<ImVec2, 4> corners = corners_on_screen(fault_of(source), camera);
    return camera.faces(source[key::place::at]) &&
           (ImTriangleContainsPoint(corners[0], corners[1], corners[2], point) ||
            ImTriangleContainsPoint(corners[0], corners[2], corners[3], point));
}

class FaultHandles : public HandleFacet {
    const Record* body_at(const Simulation& simulation, const Camera& camera, ImVec2 point) const override {
        const Record* fault = last_where(simulation.now().sources(), [&](const Record& source) {
            return is_fault(source) && is_on_fault(source, camera, point);
        });
        return fault != nullptr ? fault : HandleFacet::body_at(simulation, camera, point);
    }

    std::vector<Handle> handles_of(const Simulation& simulation, const Camera& camera,
                                   const Record& item) const override {
        if (is_fault(item)) return {strike_handle(item, camera)};
        return HandleFacet::handles_of(simulation, camera, item);
    }

    std::vector<Handle> view_handles(const Simulation& simulation, const Camera& camera) const override {
        std::vector<Handle> handles = coast_box_handles(simulation);
        std::erase_if(handles, [&](const Handle& handle) { return !camera.faces(handle.at); });
        return handles;
    }

    // With Shift, a fault takes all the others with it.
    Drag drag_of(const Simulation& simulation, const Record& item) const override {
        return [item, model = simulation.model()](Point moved) {
            return is_fault(item) && ImGui::GetIO().KeyShift ? moved_faults(model, moved)
                                                             : moved_item(item, moved, model.grid());
        };
    }

    void draw_highlight(const Simulation& simulation, const Record& item, const Camera& camera, ImDrawList& list,
                        ImU32 colour) const override {
        if (is_fault(item)) return draw_faults(simulation.now(), item, camera, list, colour);
        HandleFacet::draw_highlight(simulation, item, camera, list, colour);
    }
};

}  // namespace

void draw_faults(const Scene& scene, const Record& source, const Camera& camera, ImDrawList& list, ImU32 colour) {
    const std::vector<Fault> faults = faults_of(scene, source);
    const bool are_many = faults.size() > 12;
    for (const Fault& fault : faults) {
        const std::array<ImVec2, 4> corners = corners_on_screen(fault, camera);
        // Not round the back of the globe, nor torn across the seam of the world.
        const double longest = 4 * (fault.length + fault.width) / metres_per_degree * camera.pixels_per_metre();
        if (!camera.faces(fault.at) ||
            std::ranges::any_of(corners, [&](ImVec2 corner) { return std::abs(corner.x - corners[0].x) > longest; }))
            continue;
        list.AddPolyline(corners.data(), 4, are_many ? colour::faded(colour, 40) : colour, ImDrawFlags_Closed, px(1));
        if (!are_many) list.AddLine(corners[0], corners[1], colour, px(3));
    }
}

std::shared_ptr<const HandleFacet> fault_handles() { return std::make_shared<FaultHandles>(); }

}  // namespace wt
