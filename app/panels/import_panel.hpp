// The preview of a data file, with its questions.
#pragma once

#include "app/state/workspace.hpp"
#include "app/ui/gl.hpp"
#include "engine/studies/import/import.hpp"

namespace wt {

// Ends an import that has awaited a record of the open scene's wave. Throws an InputError if it comes to no scene.
void open_with_record(Workspace& workspace, const Import& import, const Answers& answers,
                      const std::filesystem::path& record);

class ImportPanel {
public:
    // Takes the workspace's data files, one after another.
    void draw(Workspace& workspace);
    // With `may_join`, the file can go into the open scene.
    void show(Workspace& workspace, Import import, Answers answers, bool may_join);
    void accept(Workspace& workspace);

private:
    void propose(const Workspace& workspace);
    void draw_picture() const;
    // Returns whether the answer has changed.
    bool draw_question(const Question& question);

    std::optional<Import> import_;
    Answers answers_;
    bool may_join_ = true;
    Proposal proposal_;
    gl::Texture picture_{gl::Texture::Format::colour};
};

}  // namespace wt
