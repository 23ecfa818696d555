#include "app/services/recorder.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "app/ui/theme.hpp"
#include "app/view/colouring.hpp"
#include "engine/base/file.hpp"

namespace wt {
namespace {

namespace fs = std::filesystem;

constexpr double ring_seconds = 0.5;

}  // namespace

// Where the CPU also draws, it has little left for encoding.
Recorder::Recorder(Workspace& workspace) : rate(gl::is_software_renderer() ? 30 : 60), workspace_(workspace) {}

fs::path Recorder::folder_in_use() const { return folder.empty() ? workspace_.files.folder() : with_home(folder); }

fs::path Recorder::new_file(std::string_view extension) const {
    return unused_path(folder_in_use() / fmt::format("{}-{:%Y%m%d-%H%M%S}{}", workspace_.files.name(),
                                                     fmt::localtime(std::time(nullptr)), extension));
}

// With even sides, which a video needs.
glm::ivec4 Recorder::part() const {
    const glm::ivec4 pixels = pixels_of(whole_interface ? ImRect({}, ImGui::GetIO().DisplaySize) : view_);
    return {pixels.x, pixels.y, std::max(pixels.z / 2 * 2, 2), std::max(pixels.w / 2 * 2, 2)};
}

double Recorder::seconds() const { return std::chrono::duration<double>(Clock::now() - take_->start).count(); }

void Recorder::toggle() {
    workspace_.messages.attempt([&] { take_ ? stop() : start(); });
}

void Recorder::start() {
    const PixelSize size{part().z, part().w};
    const Footage footage{size, static_cast<double>(rate), true};
    // A video takes its name only at its end, so one that is still being finished may be after the same one.
    fs::path path = new_file(".mp4");
    while (std::ranges::count(closing_, path, &Output::path) > 0)
        path = unused_path(path.replace_filename(path.stem().string() + "-2.mp4"));
    take_.emplace(size, Output{std::make_unique<FrameQueue>(open_video(path, footage)), path});
    workspace_.messages.clear();
}

void Recorder::stop() {
    hand_over();
    if (take_->copying.valid()) take_->copying.get();
    take_->output.queue->close(true);
    closing_.push_back(std::move(take_->output));
    take_.reset();
}

// A frame after it was grabbed, by when OpenGL has it ready.
void Recorder::hand_over() {
    const int frames = std::exchange(take_->grabbed_for, 0);
    if (frames == 0) return;
    if (take_->copying.valid()) take_->copying.get();
    gl::Capture& capture = take_->captures[std::exchange(take_->filled, 1 - take_->filled)];
    take_->copying = std::async(
        std::launch::async, [frames, size = capture.size(), pixels = capture.pixels(), &queue = *take_->output.queue] {
            queue.push(picture_of(size, pixels, queue.spare()), frames);
        });
}

void Recorder::grab() {
    if (std::exchange(wants_still_, false)) {
        gl::Capture capture({part().z, part().w});
        capture.grab(part());
        stills_.push_back(std::async(std::launch::async, [picture = capture.take(), wanted = new_file(".png")] {
            static std::mutex naming;  // two in one second want the same name
            const std::string png = to_png(picture);
            const std::scoped_lock lock(naming);
            const fs::path path = unused_path(wanted);
            write_file(path, png);
            return "Saved " + path.string();
        }));
    }
    if (!take_) return;
    hand_over();
    // The video keeps to the clock by repeating a picture. If the encoder cannot keep up, it leaves time out instead.
    const auto due = static_cast<std::int64_t>(seconds() * rate) + 1 - take_->frames;
    take_->frames += due;
    take_->grabbed_for = take_->output.queue->has_room() ? static_cast<int>(std::min<std::int64_t>(due, rate)) : 0;
    take_->output.skipped += due - take_->grabbed_for;
    if (take_->grabbed_for > 0) take_->captures[take_->filled].grab(part());
}

void Recorder::after_view(ImDrawList& list, const ImRect& view) {
    view_ = view;
    if (whole_interface || !is_busy()) return;
    list.AddCallback(
        [](const ImDrawList* /*list*/, const ImDrawCmd* command) {
            auto& self = *static_cast<Recorder*>(command->UserCallbackData);
            self.workspace_.messages.attempt([&] { self.grab(); });
        },
        this);
    list.AddCallback(ImDrawCallback_ResetRenderState, nullptr);  // NOLINT: ImGui's own cast of a number
}

void Recorder::draw_pointer() {
    ImGuiIO& io = ImGui::GetIO();
    io.MouseDrawCursor = take_ && whole_interface;
    if (!io.MouseDrawCursor) return rings_.clear();
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    for (const ImGuiMouseButton button : {ImGuiMouseButton_Left, ImGuiMouseButton_Right, ImGuiMouseButton_Middle}) {
        if (ImGui::IsMouseClicked(button)) rings_.push_back({io.MousePos, ImGui::GetTime()});
    }
    if (ImGui::IsAnyMouseDown()) list.AddCircleFilled(io.MousePos, px(11), colour::faded(colour::warning, 90));
    std::erase_if(rings_, [&](const Ring& ring) { return ImGui::GetTime() - ring.since > ring_seconds; });
    for (const Ring& ring : rings_) {
        const auto age = static_cast<float>((ImGui::GetTime() - ring.since) / ring_seconds);
        list.AddCircle(ring.centre, px(11) + px(22) * age,
                       colour::faded(colour::warning, static_cast<unsigned>(255 * (1 - age * age))), 0, px(3));
    }
}

std::string Recorder::outcome_of(const Output& output) {
    const fs::path path = output.queue->result();
    if (path.empty()) return "Nothing was recorded";
    if (output.skipped == 0) return "Saved " + path.string();
    return fmt::format("Saved {}, without {} frames that this machine had no time for. Export video misses none.",
                       path.string(), output.skipped);
}

void Recorder::after_frame() {
    if (whole_interface) workspace_.messages.attempt([&] { grab(); });
    if (take_ && take_->output.queue->is_done()) workspace_.messages.attempt([&] { stop(); });
    closing_.remove_if([&](const Output& output) {
        if (!output.queue->is_done()) return false;
        workspace_.messages.attempt([&] { workspace_.messages.tell(outcome_of(output), false); });
        return true;
    });
    stills_.remove_if([&](std::future<std::string>& still) {
        if (still.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
        workspace_.messages.attempt([&] { workspace_.messages.tell(still.get(), false); });
        return true;
    });
}

void Recorder::wind_up() {
    if (take_) stop();
    for (const Output& output : closing_) fmt::print(stderr, "{}\n", outcome_of(output));
    for (std::future<std::string>& still : stills_) fmt::print(stderr, "{}\n", still.get());
}

}  // namespace wt
