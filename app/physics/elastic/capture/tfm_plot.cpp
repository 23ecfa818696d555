#include "app/physics/elastic/capture/tfm_plot.hpp"

#include <fmt/format.h>

#include "app/physics/elastic/capture/capture_run.hpp"
#include "app/physics/elastic/capture/shot_plot.hpp"
#include "app/ui/widgets.hpp"
#include "engine/physics/elastic/capture/keys.hpp"
#include "engine/physics/elastic/capture/measured.hpp"
#include "engine/physics/elastic/capture/report.hpp"
#include "engine/physics/elastic/part_outline.hpp"

namespace wt {
namespace {

// A capture, and all that its image depends on.
struct TfmSubject {
    struct Key {
        int run = 0;  // 0 for a file
        std::shared_ptr<const FullMatrix> file;
        std::uint64_t revision = 0;
        std::vector<Record> settings;
        bool operator==(const Key&) const = default;
    };

    Key key;
    const FullMatrix& matrix;
    std::function<Model()> model;
    std::string remark;
};

// Without what only changes the colours.
Record focusing_settings(const Scene& scene) {
    Record scan = scene.table("scan");
    for (const ParamInfo* param : {&key::scan::gain, &key::scan::range, &key::tfm::duration}) scan.unset(*param);
    return scan;
}

void draw_warning(const ImRect& area, float down, std::string words) {
    if (words.empty()) return;
    words[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(words[0])));
    const ImRect box = ui::draw_label(*ImGui::GetWindowDrawList(), {area.GetCenter().x, area.Min.y + down}, {0.5F, 0},
                                      colour::warning, words, Font::small, area.GetWidth());
    ui::note_area("capture notice", box, words);
}

class TfmPlot {
public:
    void draw(const Session& session, const TfmSubject& subject, const ImRect& area) {
        follow(subject, session.simulation().backend());
        if (!tfm_) return draw_warning(area, area.GetHeight() / 2, problem_);
        const Record& scan = session.scene().table("scan");
        const DecibelScale scale{std::max(tfm_->image().full_scale, 1e-30F) * from_decibels(-scan[key::scan::gain]),
                                 scan[key::scan::range]};
        const ColourBar bar = scale.bar(session.simulation().model());

        // The image takes what its shape needs, and the shot the rest if that is enough.
        const float gap = px(72), least = px(170), needed = static_cast<float>(size_.x / size_.z) * area.GetHeight();
        const float spare =
            area.GetWidth() > 3 * least ? std::clamp(area.GetWidth() - needed, least + gap, px(520)) : 0;
        const float left = area.Min.x + std::max(area.GetWidth() - needed - spare, 0.0F) / 2;
        const ImRect space{left + spare, area.Min.y, std::min(left + spare + needed, area.Max.x), area.Max.y};
        const PlotFrame frame = draw_picture(scale, bar, space);
        const std::optional<Point> focus = read_out(frame, scale, subject.key.run == 0);
        const int fired = subject.matrix.pairs.empty() ? 0 : subject.matrix.pairs.back().tx;
        const int element = subject.matrix.is_growing ? fired : (subject.matrix.elements - 1) / 2;
        if (spare > 0) {
            shot_.draw({subject.matrix, *tfm_, element}, bar.palette, version_, focus,
                       {left, frame.area.Min.y, left + spare - gap, frame.area.Max.y});
        }
        std::string shortfall = tfm_->shortfall();
        if (!shortfall.empty() && subject.key.run > 0) shortfall += ". Run it again, and listen for longer";
        draw_warning(frame.area, px(34), subject.remark.empty() ? shortfall : subject.remark);
    }

private:
    void follow(const TfmSubject& subject, Backend backend) {
        if (std::exchange(key_, subject.key) != subject.key) {
            tfm_.reset();
            try {
                const Model model = subject.model();
                tfm_.emplace(model, subject.matrix, backend, Tfm::quick);
                outline_ = outline_of_part(model);
                size_ = model.grid().size;
                // A file's places count from the middle of its array.
                origin_ = {subject.key.run == 0 ? tfm_->inspection().centre().x : 0, 0};
            } catch (const InputError& error) {
                problem_ = error.what();
            }
            ++version_;
        }
        if (!tfm_ || tfm_->pairs() == subject.matrix.pairs.size()) return;
        tfm_->follow(subject.matrix);
        ++version_;
    }

    // Returns a frame in the scene's own places.
    PlotFrame draw_picture(const DecibelScale& scale, const ColourBar& bar, const ImRect& space) {
        const auto level = [&](Point place) {
            const std::optional<float> value = tfm_->image().at(place + origin_);
            return value ? std::optional(scale.level(*value)) : std::nullopt;
        };
        PlotFrame frame = picture_.draw({"tfm",
                                         {-origin_.x, size_.x - origin_.x},
                                         {0, size_.z},
                                         bar,
                                         level,
                                         {1.0 * version_, scale.full, scale.range}},
                                        space);
        frame.across.from += origin_.x;
        frame.across.to += origin_.x;
        draw_part_lines(frame, outline_, colour::faded(colour::text, 150));
        const Clipped clipped(frame);
        ImDrawList& list = *ImGui::GetWindowDrawList();
        for (const Point element : tfm_->inspection().elements())
            list.AddRectFilled(frame.pixel(element) - ImVec2(px(1), px(3)), frame.pixel(element) + ImVec2(px(1), px(3)),
                               colour::accent);
        const std::string heading = fmt::format("{}, of {} pairs", tfm_->view().name, tfm_->pairs());
        ui::note_area("tfm pairs", frame.area, heading);
        draw_heading(frame, heading);
        return frame;
    }

    // The pointer takes to the top of an echo that it is near. Returns the place that is read.
    std::optional<Point> read_out(const PlotFrame& frame, const DecibelScale& scale, bool is_from_centre) const {
        const TfmImage& image = tfm_->image();
        const std::optional<Point> pointer = frame.pointed_at();
        const std::optional<float> value = pointer ? image.at(*pointer) : std::nullopt;
        if (!value) return std::nullopt;
        std::optional<TfmImage::Peak> peak =
            image.peak_near(*pointer, frame.value(ImGui::GetMousePos() + ImVec2(px(10), 0)).x - pointer->x);
        if (peak && scale.level(peak->value) <= 0) peak.reset();
        if (peak) ImGui::GetWindowDrawList()->AddCircle(frame.pixel(peak->at), px(9), colour::accent, 0, px(1.5F));
        const auto [at, amplitude] = peak.value_or(TfmImage::Peak{*pointer, *value});
        const Scale unit = scale_for(size_.z, Unit::metre);
        const auto length = [&](double metres) { return fmt::format("{:.1f} {}", metres / unit.factor, unit.symbol); };
        const std::string aside = length(at.x - tfm_->inspection().centre().x) + " from the array's centre";
        draw_readout(frame, fmt::format("{}    z {}    {:.1f} dB",
                                        is_from_centre ? "x " + aside : fmt::format("x {} ({})", length(at.x), aside),
                                        length(at.z), scale.decibels(amplitude)));
        return at;
    }

    std::optional<TfmSubject::Key> key_;
    std::optional<Tfm> tfm_;
    std::string problem_;  // why there is none
    std::vector<Points> outline_;
    Point size_, origin_;
    int version_ = 0;
    PartImage picture_;
    ShotPlot shot_;
};

struct MeasuredPlot : TfmPlot {};

void plot_measured(Session& session, const Camera& /*camera*/, const ImRect& area) {
    const Scene& scene = session.scene();
    const Model& model = session.simulation().model();
    const std::shared_ptr<const FullMatrix> file = measured_capture(scene);
    std::vector<Record> settings{focusing_settings(scene), scene.grid()};
    settings.insert(settings.end(), scene.sources().begin(), scene.sources().end());
    session.locals.get<MeasuredPlot>().draw(
        session, {{0, file, model.revision(), settings}, *file, [&] { return model; }}, area);
}

}  // namespace

void plot_tfm(Session& session, const ImRect& area) {
    const CaptureRun* run = latest_capture(session.runs);
    if (run == nullptr)
        return draw_notice(area, "Run the capture: each element fires in turn, and the image sharpens.");
    const Scene& scene = session.scene();
    session.locals.get<TfmPlot>().draw(session,
                                       {{run->number(), nullptr, 0, {focusing_settings(scene)}},
                                        run->capture().matrix(),
                                        [&] { return model_to_image(run->capture(), scene); },
                                        run->is_stale(scene) ? stale_scan_words : ""},
                                       area);
}

void draw_view_chooser(Session& session) {
    const Record& scan = session.scene().table("scan");
    if (!is_tfm(scan)) return;
    const std::vector<std::string_view>& views = key::tfm::view.choices;
    const ui::ScopedId id("tfm view");
    ImGui::SameLine(0, px(8));
    const std::optional<std::size_t> chosen = ui::choice(view_of(session.scene()).name, views, px(80));
    ui::note_area("tfm view", {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()});
    ui::tooltip(key::tfm::view.help);
    if (chosen) session.document.set(scan, key::tfm::view, std::string(views[*chosen]));
    ImGui::SameLine(0, px(2));
}

DrawerTab measured_capture_tab() {
    return {.key = "measured",
            .name = "Measured",
            .help = "The image of the capture that was opened. The Scan tab simulates one of the same set-up.",
            .least_share = 1,
            .has_content = [](const Session& session) { return measured_capture(session.scene()) != nullptr; },
            .plot = plot_measured,
            .draw_buttons = draw_view_chooser,
            .options =
                [](const Scene& scene) {
                    return DrawerOptions{{&scene.table("scan"), &key::scan::gain},
                                         {&scene.table("scan"), &key::scan::range}};
                },
            .options_room = 420,
            .hides_when_empty = true,
            .is_simple = true};
}

}  // namespace wt
