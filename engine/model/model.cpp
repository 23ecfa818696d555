#include "engine/model/model.hpp"

#include <atomic>

#include "engine/model/drawn_medium.hpp"
#include "engine/model/faulting.hpp"
#include "engine/model/grading.hpp"
#include "engine/model/materials.hpp"
#include "engine/model/model_file.hpp"
#include "engine/model/physics.hpp"
#include "engine/model/rock.hpp"
#include "engine/scene/item_keys.hpp"
#include "kernels/volume/ground.hpp"

namespace wt {
namespace {

constexpr int widest_spread = 6;

Metric metric_of(const Grid& grid) {
    Metric metric{static_cast<float>(grid.cell_metres()), static_cast<float>(grid.aspect)};
    if (!grid.is_geographic()) return metric;
    metric.north = static_cast<float>(radians(grid.centre_of(0, 0).z));
    metric.per_row = static_cast<float>(radians(grid.cell().z));
    return metric;
}

Background background_of(const Scene& scene, const Grid& grid, const ParamInfo& property) {
    const ModelFile* file = model_file(scene, property);
    const Value* value = value_in_force(scene, scene.medium(), property);
    if (file == nullptr) return {{.value = value != nullptr ? as_number(*value) : 0}};
    const int nx = file->raster->nx, nz = file->raster->nz;
    const Point spacing = file_spacing(scene, property).value_or(Point{grid.size.x / nx, grid.size.z / nz});
    const Spot step{static_cast<float>(grid.spacing / spacing.x), static_cast<float>(grid.spacing / spacing.z)};
    return {{.value = static_cast<float>(file_factor(scene, property)),
             .nx = nx,
             .nz = nz,
             .step = step,
             .sharp = scene.physics().traits().mask == Mask::empty},
            file->raster};
}

}  // namespace

Model::Model(Scene scene) : scene_(std::move(scene)), grid_(grid_of(scene_)) {
    play(nullptr);
    paint(nullptr);
    grid_.lattice = physics().medium().lattice_for(*this);
}

Model Model::with(Scene scene, bool repaint) const {
    Model next = *this;
    next.scene_ = std::move(scene);
    next.play(this);
    if (repaint) next.paint(this);
    if (repaint && *next.painting_ == *painting_) next.revision_ = revision_;
    return next;
}

void Model::play(const Model* earlier) {
    given_ = std::make_shared<const Scene>(scene_);
    for (const Section& section : scene_.schema().sections()) {
        if (!section.is_placed()) continue;
        // A list that the two scenes share plays as it did, which spares an edit the search through it.
        if (earlier != nullptr &&
            earlier->given_->records(section.name).data() == given_->records(section.name).data() &&
            shortening_of(*earlier->given_) == shortening_of(*given_)) {
            scene_.share_records(section.name, earlier->scene_);
        } else if (auto items = played_items(section)) {
            scene_.replace_records(section.name, std::move(*items));
        }
    }
}

// Nothing if they play as they are given.
std::optional<std::vector<Record>> Model::played_items(const Section& section) const {
    const std::span<const Record> given = given_->records(section.name);
    const bool shortens = section.name == "source" && shortening_of(scene_) != 1;
    const auto is_special = [](const Record& item) { return is_off(item) || is_geological_fault(item); };
    if (!shortens && std::ranges::none_of(given, is_special)) return std::nullopt;
    std::vector<Record> items;
    for (const Record& item : given) {
        if (!is_off(item)) items.push_back(shortens ? as_played(item) : item);
    }
    return section.name == "shape" ? with_layers_faulted(std::move(items), grid_) : items;
}

Record Model::as_played(Record source) const {
    if (shortening_of(scene_) != 1) physics().acquisition().shorten(source, shortening_of(scene_));
    return source;
}

void Model::paint(const Model* earlier) {
    static std::atomic<std::uint64_t> revisions = 0;
    revision_ = ++revisions;
    Painting painting{.metric = metric_of(grid_)};
    for (const auto& [param, index] : physics().properties())
        painting.background[index] = background_of(scene_, grid_, param);
    paint_picture(scene_, grid_, painting);
    paint_shapes(earlier, painting);
    physics().medium().finish_painting(scene_, grid_, painting);
    for (std::size_t i = 0; i + 1 < first_marks_.size(); ++i) {
        const Record& shape = scene_.shapes()[i];
        if (first_marks_[i + 1] > first_marks_[i] + 1 && shape[key::shape::kind] == ShapeKind::graded)
            grade(painting, first_marks_[i], first_marks_[i + 1], shape[key::shape::profile], scene_);
    }
    painting_ = std::make_shared<const Painting>(std::move(painting));
}

// Those that have not changed since an earlier model keep their marks.
void Model::paint_shapes(const Model* earlier, Painting& painting) {
    const bool keeps_marks = earlier != nullptr && !grid_.is_3d() &&
                             std::ranges::equal(earlier->scene_.records("material"), scene_.records("material"));
    const Untouched untouched =
        keeps_marks ? untouched_between(earlier->scene_.shapes(), scene_.shapes()) : Untouched{};
    const auto keep = [&](std::size_t shape) {
        const std::size_t first = earlier->first_marks_[shape];
        const auto marks =
            std::span(earlier->painting_->marks).subspan(first, earlier->first_marks_[shape + 1] - first);
        painting.marks.insert(painting.marks.end(), marks.begin(), marks.end());
        first_marks_.push_back(painting.marks.size());
    };
    first_marks_ = {0};
    if (keeps_marks) painting.marks.reserve(earlier->painting_->marks.size() + 64);
    for (std::size_t i = 0; i < untouched.head; ++i) keep(i);
    for (const Record& shape : untouched.rest_of(scene_.shapes())) {
        physics().medium().paint_shape(shape, scene_, grid_, painting);
        first_marks_.push_back(painting.marks.size());
    }
    for (std::size_t i = untouched.tail; i > 0; --i) keep(earlier->scene_.shapes().size() - i);
}

Material Model::material(int x, int z, Role last) const {
    return painting_->at(std::clamp(x, 0, grid_.nx() - 1), std::clamp(z, 0, grid_.nz() - 1), last);
}

Material Model::material(Point place, Role last) const {
    const Rect cell = grid_.cell_at(place);
    if (!grid_.is_3d()) return painting_->at(cell.x0, cell.z0, grid_.in_cells(grid_.nearest_inside(place)), last);
    return Ground::of(*painting_, painting_->bodies.data(), painting_->mesh ? painting_->mesh->values.data() : nullptr,
                      grid_.nx(), grid_.ny(), grid_.nz())
        .at(cell.x0, grid_.section_at(place), cell.z0);
}

Material Model::material_at_edge(Axis axis, Side side, int along) const {
    const int at = side == low_side ? 0 : grid_.cells().end(axis) - 1;
    return axis == X ? material(at, along) : material(along, at);
}

double Model::horizontal_speed(Point place) const { return rock_of(physics(), material(place)).horizontal_speed(); }

bool Model::is_masked(const Material& material) const { return physics().medium().is_masked(material); }

bool Model::is_even_near(Point place, int radius, int property) const {
    const Rect own = grid_.cell_at(place), cells = own.grown(radius + 1);
    const auto may_cross = [&](const Mark& mark) {
        if ((mark.sets & bit(property)) == 0 || mark.bounds.cut_to(cells).empty()) return false;
        const Outline& outline = mark.outline;
        // Only these forms know how far they are from afar.
        const bool is_known = outline.form == Outline::Form::box || outline.form == Outline::Form::capsule ||
                              outline.form == Outline::Form::stratum;
        const float reach = (outline.feather + 1.5F * static_cast<float>(radius + 1)) * outline.steepness;
        return !is_known || std::abs(outline.distance(mark.points.data(), centre_of(own.x0, own.z0))) < reach;
    };
    return painting_->background[property].raster == nullptr && std::ranges::none_of(painting_->marks, may_cross);
}

std::vector<Share> Model::shares_at(Point place, double slack) const {
    const int width = std::min(physics().order(grid_), widest_spread);
    const Neighbourhood near = physics().medium().neighbourhood(*this, place, widest_spread / 2, slack);
    const Point at = among_centres(grid_, place);
    return merged(folded(grid_, near.is_whole() ? interpolating(at, width) : fitted(near.cells(), at)));
}

std::vector<Share> Model::shares_in_motion(Point place, double speed, double frequency) const {
    // The front of a point that outruns its waves is infinitely high and sharp. So from 0.7 of their speed on it is
    // given a size: a tenth of its wavelength, and at least what the scene's own cells can carry.
    const double wave_speed = background_speed(scene()),
                 outrunning = std::clamp((speed / wave_speed - 0.7) / 0.3, 0.0, 1.0);
    const double size = outrunning * std::max(wave_speed / frequency / 10 / grid_.spacing, 2 * detail_of(scene()));
    const double deviation = std::clamp(size, narrowest_bell, widest_bell);
    const Neighbourhood near = physics().medium().neighbourhood(*this, place, gliding_reach(deviation), 1);
    std::vector<Share> shares = gliding(among_centres(grid_, place), deviation);
    double total = 0;
    for (Share& share : shares) total += share.weight *= near.share(share.x, share.z);
    std::erase_if(shares, [](const Share& share) { return share.weight == 0; });
    // Half of it lies in the water when it is on a wall.
    for (Share& share : shares) share.weight /= near.is_whole() ? 1 : std::max(total, 0.5);
    return merged(folded(grid_, std::move(shares)));
}

Segments Model::segments_along(Point from, Point to) const {
    const double length = (to - from).length();
    if (length == 0) return {};
    const auto extended = [&](Point end, Point direction) {
        const Point beyond = end + direction * grid_.spacing;
        const auto leaves = [&](Axis axis, double position, double size) {
            return (position < 0 || position > size) &&
                   grid_.lattice.absorber_cells(axis, position < 0 ? low_side : high_side) > 0;
        };
        const bool absorbed = leaves(X, beyond.x, grid_.size.x) || leaves(Z, beyond.z, grid_.size.z);
        const int cells = grid_.lattice.absorber + grid_.lattice.run_out[leaves(X, beyond.x, grid_.size.x) ? X : Z];
        return absorbed ? end + direction * (grid_.spacing * cells) : end;
    };
    const Point direction = (to - from) * (1 / length), start = extended(from, direction * -1),
                end = extended(to, direction);
    const int pieces = std::max(1, static_cast<int>(std::round((end - start).length() / grid_.spacing)));
    Segments result{.length = (end - start).length() / pieces};
    for (int i = 0; i < pieces; ++i) result.centres.push_back(between(start, end, (i + 0.5) / pieces));
    return result;
}

std::vector<Share> Model::shares_along(Point from, Point to) const {
    const Segments segments = segments_along(from, to);
    std::vector<Share> shares;
    for (const Point centre : segments.centres) {
        for (const Share& share : shares_at(centre, 0.55))
            shares.push_back({share.x, share.z, share.weight * segments.length});
    }
    return merged(std::move(shares));
}

double background_speed(const Scene& scene) { return scene.physics().medium().reference(scene).speed; }

}  // namespace wt
