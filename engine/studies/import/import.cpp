#include "engine/studies/import/import.hpp"

#include "engine/base/paths.hpp"
#include "engine/files/madagascar.hpp"
#include "engine/model/registry.hpp"
#include "engine/studies/import/importer.hpp"

namespace wt {
namespace {

namespace fs = std::filesystem;

// A header beside a raw file says more than could be guessed.
Input with_its_header(Input file) {
    if (format_of(file) != FileFormat::raw) return file;
    for (const char* extension : {".rsf", ".H"}) {
        for (const fs::path& path :
             {fs::path(file.path).replace_extension(extension), fs::path(file.path).replace_extension()}) {
            try {
                if (format_of({path}) == FileFormat::madagascar && data_of_header({path}) == file.path) return {path};
            } catch (const InputError&) {
                continue;  // there is none, or it is of some other file
            }
        }
    }
    return file;
}

Plan plan_for(const Input& file) {
    const FileFormat format = format_of(file);
    if (is_grid(format)) return plan_for_ground(file);
    for (const Importer* importer : all_importers()) {
        if (Plan plan = importer->plan_for(file, format)) return plan;
    }
    if (format == FileFormat::mseed || format == FileFormat::sac) return plan_for_seismogram(file);
    if (format == FileFormat::picture) return plan_for_picture(file);
    return format == FileFormat::table ? plan_for_table(file) : plan_for_model(file);
}

}  // namespace

Import::Import(const fs::path& path)
    : file_(with_its_header({tidy_path(fs::absolute(path))})), plan_(plan_for(file_)) {}

Proposal Import::propose(const Answers& answers, const Scene* open, const fs::path& record) const {
    Proposal proposal;
    try {
        ImportWizard wizard(file_, answers, open, proposal);
        wizard.record = record;
        plan_(wizard);
        wizard.finish();
    } catch (const InputError& error) {
        proposal.problem = error.what();
    }
    return proposal;
}

bool is_data_file(const std::string& file_or_name) {
    std::error_code ignored;
    return fs::is_regular_file(file_or_name, ignored) && format_of({file_or_name}) != FileFormat::scene;
}

std::vector<const Importer*> all_importers() {
    std::vector<const Importer*> importers;
    for (const Physics* physics : all_physics())
        std::ranges::copy(physics->parts().importers, std::back_inserter(importers));
    return importers;
}

}  // namespace wt
