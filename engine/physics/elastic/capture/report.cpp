#include "engine/physics/elastic/capture/report.hpp"

#include "engine/physics/elastic/capture/keys.hpp"
#include "engine/physics/elastic/capture/measured.hpp"
#include "engine/physics/elastic/capture/tfm.hpp"
#include "engine/physics/elastic/grid_picture.hpp"

namespace wt {
namespace {

void write_image(const Tfm& tfm, const Grid& grid, const Destination& to) {
    if (!tfm.shortfall().empty()) to.warning(tfm.shortfall());
    write_on_grid(to.file("tfm", ".npy"), grid, [&](Point place) { return tfm.image().at(place).value_or(0); });
}

void write_capture(const Capture& capture, const Tfm& tfm, const Grid& grid, const Destination& to) {
    FullMatrix matrix = capture.matrix();
    matrix.offsets = tfm.inspection().offsets();
    matrix.speed = tfm.inspection().true_speed(Wave::p);
    write_full_matrix(to.file("fmc", ".npz"), matrix);
    write_image(tfm, grid, to);
}

class TfmReport final : public RunReport {
public:
    TfmReport(const Simulation& simulation, const Destination& to) : simulation_(simulation), to_(to) {
        const auto measured = measured_capture(simulation.start());
        // What cannot be imaged is refused before any shot is fired.
        if (!measured) capture_ = capture_for_tfm(simulation.start(), simulation.backend());
        tfm_.emplace(measured ? simulation.model() : capture_->simulation().model(),
                     measured ? *measured : capture_->matrix(), simulation.backend());
    }

    Texts files(const Texts& /*channels*/) const override { return tfm_files(simulation_.start(), capture_.get()); }
    void write_start() override {
        if (!capture_) write_image(*tfm_, simulation_.grid(), to_);
    }
    Study* study() override { return capture_.get(); }
    void write_study() override {
        tfm_->follow(capture_->matrix());
        write_capture(*capture_, *tfm_, simulation_.grid(), to_);
    }

private:
    const Simulation& simulation_;
    const Destination& to_;
    std::unique_ptr<Capture> capture_;
    std::optional<Tfm> tfm_;
};

}  // namespace

std::unique_ptr<RunReport> tfm_report(const Simulation& simulation, const Destination& to) {
    return std::make_unique<TfmReport>(simulation, to);
}

Texts tfm_files(const Scene& scene, const Capture* capture) {
    if (measured_capture(scene)) return {"tfm.npy"};
    return capture != nullptr ? Texts{"tfm.npy", "fmc.npz"} : Texts{};
}

void write_tfm(const Simulation& simulation, const Capture* capture, const Destination& to) {
    if (const auto measured = measured_capture(simulation.start()))
        return write_image(Tfm(simulation.model(), *measured, simulation.backend()), simulation.grid(), to);
    if (capture == nullptr) return;
    const Tfm tfm(model_to_image(*capture, simulation.now()), capture->matrix(), simulation.backend());
    write_capture(*capture, tfm, simulation.grid(), to);
}

Model model_to_image(const Capture& capture, const Scene& scene) {
    const Model& model = capture.simulation().model();
    Scene own = model.given_scene();
    Record& scan = own.records_to_edit("scan").front();
    const Record& wanted = scene.table("scan");
    for (const ParamInfo* param : std::initializer_list<const ParamInfo*>{&key::tfm::view, &key::tfm::p_speed,
                                                                          &key::tfm::s_speed, &key::tfm::mute})
        scan.copy(*param, wanted);
    scan.unset(key::tfm::file);
    return model.with(std::move(own), false);
}

}  // namespace wt
