#include "app/state/workspace.hpp"

#include <chrono>

#include "engine/physics/elastic/flaws.hpp"
#include "kernels/processors.hpp"

namespace wt {

// Seconds a frame. Whoever runs a scan wants its result more than a smooth picture.
constexpr double scan_budget = 0.08;

Workspace::Workspace(const Draft& draft, Backend backend, std::optional<HistoryBudget> budget)
    : backend_(backend), budget_(budget) {
    adopt(draft);
}

// Both start from rest, since that is where edits that are kept take effect.
void Workspace::toggle_comparison() {
    control([this](Player& player) {
        if (comparison_) return comparison_.reset();
        player.release_checkpoints();
        comparison_ = std::make_unique<Comparison>(player);
        const double time = player.simulation().time();
        player.restart(player.simulation().shot());
        if (!player.playing()) player.seek(step_at(time, player.simulation().time_step()));
    });
}

void Workspace::start(const Scene& scene) {
    if (player_) player_->release_checkpoints();
    player_ = std::make_unique<Player>(scene, backend_, budget_);
    comparison_.reset();
    selection.clear();
    scan_.reset();
    scanning_ = false;
    if (!offers(tool)) tool = Tool::source;
    // Under a veil, a source that was placed by mistake would spoil the A-scan unseen.
    if (has_hidden_flaw(scene)) tool = Tool::select;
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

void Workspace::set_budget(std::optional<HistoryBudget> budget) {
    control([=, this](Player& player) { player.set_budget(budget_ = budget); });
}

void Workspace::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const DeviceError&) {
        throw;
    } catch (const std::bad_alloc&) {
        tell("There is not enough memory for that", true);
    } catch (const std::runtime_error& error) {
        tell(error.what(), true);
    }
}

void Workspace::commit() {
    for (const auto& request : std::exchange(requests_, {})) attempt(request);
    if (scanning_) attempt([&] { follow_scan(); });
}

void Workspace::start_scan(const std::string& probe) {
    requests_.emplace_back([=, this] {
        Scene wanted = scene();
        Record& settings = wanted.records_to_edit("scan").front();
        if (!probe.empty() && !settings.has(key::scan::probe)) settings.set(key::scan::probe, probe);
        scan_.reset();  // first, since both may not fit
        scan_ = std::make_unique<Scan>(wanted, backend_);
        scanned_ = scene();
        scanning_ = true;
        player_->set_playing(true);
        ++scan_number_;
    });
}

void Workspace::follow_scan() {
    if (effect_between(*scanned_, scene()) > Effect::redraw) {
        cancel_scan();
        return tell("The scan is cancelled, because the scene has changed", false);
    }
    if (scanned_->view() == scene().view()) return;
    scan_->edit_view(view_like(*scanned_, scene()));
    scanned_ = scene();
}

// In ever larger pieces, since nothing is known yet of how long a step takes.
std::int64_t Workspace::advance_scan(double budget) {
    using Clock = std::chrono::steady_clock;
    const auto last_start = Clock::now() + std::chrono::duration<double>(budget / 2);
    std::int64_t steps = 0;
    for (std::int64_t piece = 8; !scan_->is_done() && Clock::now() < last_start;
         piece = std::min(steps, std::int64_t{512})) {
        scan_->advance(piece);
        steps += piece;
    }
    scanning_ = !scan_->is_done();
    return steps;
}

std::int64_t Workspace::play(double elapsed, double budget) {
    std::int64_t steps = -1;
    attempt([&] {
        if (comparison_ && !comparison_->is_in_step() && player_->playing()) elapsed = 0;  // until it has caught up
        steps = scanning_ && player_->playing() ? advance_scan(std::max(budget, scan_budget))
                                                : player_->play(elapsed, budget);
    });
    // A frozen copy that fails is let go.
    if (auto comparison = std::move(comparison_)) {
        attempt([&] {
            comparison->follow(*player_, std::max(budget, scan_budget));
            comparison_ = std::move(comparison);
        });
    }
    if (steps < 0 && !std::exchange(scanning_, false)) {
        player_->set_playing(false);
        player_->cancel_seek();
    }
    return std::max<std::int64_t>(steps, 0);
}

void Workspace::tell(std::string text, bool is_error) {
    // A drag that is refused is refused in every frame, so only the latest of each kind is kept.
    std::erase_if(messages_, [&](const Message& message) { return message.is_error == is_error; });
    const double age = -2 * static_cast<double>(std::ranges::count(text, '\n'));  // more lines take longer to read
    messages_.push_back({std::move(text), is_error, age});
}

bool Workspace::offers(Tool wanted) const {
    const bool is_3d = simulation().grid().is_3d();
    switch (wanted) {
        case Tool::probe:
        case Tool::flaw: return scene().physics().has_probes();
        case Tool::brush:
        case Tool::eraser:
        case Tool::polygon: return !is_3d;
        case Tool::basin: return is_3d;
        default: return true;
    }
}

const Record* Workspace::item(const std::string& path) const {
    const std::size_t dot = path.find('.');
    return dot == std::string::npos ? nullptr : scene().find(path.substr(0, dot), path.substr(dot + 1));
}

}  // namespace wt
