#include "engine/studies/imaging/reports.hpp"

#include <fmt/format.h>

#include "engine/base/file.hpp"
#include "engine/scene/imaging_keys.hpp"
#include "engine/studies/imaging/inversion.hpp"
#include "engine/studies/imaging/migration.hpp"
#include "engine/studies/output/arrays.hpp"

namespace wt {
namespace {

class MigrationReport final : public RunReport {
public:
    MigrationReport(const Simulation& simulation, const Destination& to)
        : to_(to), migration_(simulation.start(), simulation.backend()) {}

    Texts files(const Texts& /*channels*/) const override { return picture_files(grid(), to_, "image"); }
    Study* study() override { return &migration_; }
    void write_study() override { write_picture(grid(), migration_.image(), "", to_, "image"); }

private:
    const Grid& grid() const { return migration_.simulation().grid(); }

    const Destination& to_;
    Migration migration_;
};

class InversionReport final : public RunReport {
public:
    InversionReport(const Simulation& simulation, const Destination& to)
        : to_(to), inversion_(simulation.start(), simulation.backend()) {}

    Texts files(const Texts& /*channels*/) const override {
        Texts files{"misfit.csv"};
        for (const char* stem : {"start-vp", "inverted-vp"}) add_files(files, picture_files(grid(), to_, stem));
        return files;
    }
    Study* study() override { return &inversion_; }

    void write_study() override {
        write_picture(grid(), inversion_.start(), symbol(Unit::speed), to_, "start-vp");
        write_picture(grid(), inversion_.speeds(), symbol(Unit::speed), to_, "inverted-vp");
        std::string text = "iteration,frequency,misfit,model_error\n";
        for (const auto& [iteration, frequency, misfit, model_error] : inversion_.history())
            text += fmt::format("{},{:.6g},{:.6g},{:.6g}\n", iteration, frequency, misfit, model_error);
        write_file(to_.folder / "misfit.csv", text);
    }

private:
    const Grid& grid() const { return inversion_.simulation().grid(); }

    const Destination& to_;
    Inversion inversion_;
};

class ImagingReports final : public Reports {
public:
    std::unique_ptr<RunReport> follow(const Simulation& simulation, const Destination& to) const override {
        const ImagingKind kind = imaging_kind(simulation.start());
        if (kind == ImagingKind::rtm) return std::make_unique<MigrationReport>(simulation, to);
        if (kind == ImagingKind::fwi) return std::make_unique<InversionReport>(simulation, to);
        return Reports::follow(simulation, to);
    }
    Texts file_patterns() const override {
        return {R"((image|start-vp|inverted-vp)\.(npy|bin|rsf))", R"(misfit\.csv)"};
    }
};

}  // namespace

const Reports& imaging_reports() { return *part<ImagingReports>(); }

}  // namespace wt
