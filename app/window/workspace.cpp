#include "app/window/workspace.hpp"

#include "engine/scene/library.hpp"

namespace wt {

Workspace::Workspace(const Scene& scene, const std::string& name, Backend backend) : backend_(backend) {
    adopt(scene, name, !std::filesystem::is_regular_file(name));
}

void Workspace::adopt(const Scene& scene, const std::string& name, bool built_in) {
    player_ = std::make_unique<Player>(scene, backend_);
    file_ = built_in ? "" : std::filesystem::absolute(name);
    name_ = std::filesystem::path(name).stem();
    selection.clear();
    ++generation_;
}

void Workspace::edit(Edits edits) {
    if (edits.empty()) return;
    control([this, edits = std::move(edits)](Player& player) {
        player.edit(edits);
        std::erase_if(messages_, [](const Message& message) { return message.is_error && message.age > 1; });
    });
}

std::string Workspace::add(Record item, std::string_view stem) {
    item.set(key::name, unused_name(scene(), item.section().name, stem));
    edit({Add{item}});
    return selection = path_of(item);
}

void Workspace::control(std::function<void(Player&)> action) {
    requests_.emplace_back([this, action = std::move(action)] { action(*player_); });
}

void Workspace::open(const std::string& file_or_name, bool built_in) {
    requests_.emplace_back([=, this] {
        adopt(built_in ? built_in_scene(file_or_name) : open_scene(file_or_name), file_or_name,
              built_in || !std::filesystem::is_regular_file(file_or_name));
        messages_.clear();
    });
}

void Workspace::save(const std::filesystem::path& path) {
    requests_.emplace_back([=, this] {
        const bool backed_up = save_scene(simulation().start(), path);
        player_->mark_saved();
        file_ = std::filesystem::absolute(path);
        name_ = path.stem();
        tell("Saved " + file_.string() +
                 (backed_up ? ". Its comments are kept in " + path.filename().string() + ".bak" : ""),
             false);
    });
}

void Workspace::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::bad_alloc&) {
        tell("There is not enough memory for that", true);
    } catch (const std::runtime_error& error) {
        tell(error.what(), true);
    }
}

void Workspace::commit() {
    for (const auto& request : std::exchange(requests_, {})) attempt(request);
}

std::int64_t Workspace::play(double elapsed, double budget) {
    std::int64_t steps = -1;
    attempt([&] { steps = player_->play(elapsed, budget); });
    if (steps < 0) player_->set_playing(false);
    return std::max<std::int64_t>(steps, 0);
}

void Workspace::tell(std::string text, bool is_error) {
    // A drag that is refused is refused in every frame, so only the latest of each kind is kept.
    std::erase_if(messages_, [&](const Message& message) { return message.is_error == is_error; });
    messages_.push_back({std::move(text), is_error});
}

const Record* Workspace::item(const std::string& path) const {
    const std::size_t dot = path.find('.');
    return dot == std::string::npos ? nullptr : scene().find(path.substr(0, dot), path.substr(dot + 1));
}

}  // namespace wt
