// From a data file to a scene, by way of questions about what the file cannot tell.
#pragma once

#include <functional>

#include "engine/files/picture.hpp"
#include "engine/scene/scene.hpp"

namespace wt {

struct Question {
    std::string key, label, help;
    std::string answer;  // as it was given, or else a guess
    std::vector<std::string> choices;
    bool is_open = false;  // the choices are only suggestions
    bool is_guessed = true;
};
using Answers = std::map<std::string, std::string, std::less<>>;

struct Preview {
    int nx = 0, nz = 0;
    std::vector<Colour> pixels;
    double aspect = 1;  // of the whole: its width over its height
    std::string caption;
};

struct Proposal {
    std::vector<Question> questions;
    std::vector<std::string> notes;  // what was converted or assumed
    Preview preview;
    std::string problem;  // why these answers lead to no scene
    // A new one; or else the edits that bring the file into the open scene.
    std::optional<Scene> scene;
    Edits edits;
    // The region over which the open scene must first record its wave. The import is then proposed again, with that.
    std::optional<Points> awaited;
};

class ImportWizard;

class Import {
public:
    // Reads the file. Throws an InputError if it cannot be read.
    explicit Import(const std::filesystem::path& path);

    const std::filesystem::path& path() const { return file_.path; }
    // `open` may be null.
    Proposal propose(const Answers& answers, const Scene* open, const std::filesystem::path& record = {}) const;

private:
    Input file_;
    std::function<void(ImportWizard&)> plan_;
};

// False for a scene file or the name of a built-in scene.
bool is_data_file(const std::string& file_or_name);

}  // namespace wt
