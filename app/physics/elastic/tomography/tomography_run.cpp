#include "app/physics/elastic/tomography/tomography_run.hpp"

#include <fmt/format.h>

namespace wt {
namespace {

Record ring_named(Scene scene, const std::string& name) {
    Record& settings = scene.records_to_edit("scan").front();
    if (settings[key::scan::kind] != ScanKind::tomography) settings.unset(key::scan::probe);
    settings.set(key::scan::kind, std::string("tomography"));
    return scanning_probe(scanned_with(std::move(scene), name));
}

}  // namespace

TomographyRun::TomographyRun(const Simulation& live, const std::string& ring)
    : ElementRun(live, std::make_unique<Capture>(live.now(), ring_named(live.now(), ring), live.backend())) {}

std::string TomographyRun::status() const {
    return fmt::format("Tomography: element {} of {}", capture().shots() + 1, capture().runs());
}

Scene TomographyRun::unaimed(Scene scene) const {
    return with_probe_as_scanned(std::move(scene), capture().probe().name,
                                 [](Record ring) { return ring.set(key::probe::first, 1.0); });
}

}  // namespace wt
