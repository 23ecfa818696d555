// What the brush and the shape tools lay down.
#pragma once

#include "app/state/document.hpp"

namespace wt {

class Paint {
public:
    // Starts as a wall or as air where the physics has them, or else as a slow medium.
    explicit Paint(const Document& document);
    // For a tool that lays down only one thing, which gives its shapes their name.
    Paint(Record sample, std::string_view name) : sample_(std::move(sample)), name_(name) {}

    std::string_view name_or(std::string_view otherwise) const { return name_.empty() ? otherwise : name_; }
    double width() const { return sample_.value_or(key::shape::width, 0.0); }
    // These lack only their place.
    Record shape(std::string_view kind) const;
    Record eraser() const;

    const Record& sample() const { return sample_; }
    const std::vector<Swatch>& presets() const { return presets_; }
    bool is_chosen(const Swatch& preset) const { return with(preset) == sample_; }
    void choose(const Swatch& preset) { sample_ = with(preset); }
    // Throws an InputError if the value is not legal.
    void change(const ParamInfo& param, const std::optional<Value>& value);

private:
    Record with(const Swatch& preset) const;

    Record sample_;  // a stroke with no points
    std::vector<Swatch> presets_;
    std::string_view name_;
};

}  // namespace wt
