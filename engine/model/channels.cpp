#include "engine/model/channels.hpp"

#include "engine/model/physics.hpp"
#include "engine/model/receiver_files.hpp"
#include "engine/model/wavelet.hpp"
#include "engine/scene/item_keys.hpp"

namespace wt {
namespace {

void shift(Record& item, Point offset) {
    for (const Param<Point>* param : {&key::place::at, &key::place::from, &key::place::to}) {
        if (item.has(*param)) item.set(*param, item[*param] + offset);
    }
    if (const auto list = listed_receivers(item)) {
        auto moved = std::make_shared<ReceiverList>(*list);
        for (Place& place : moved->places) place.at = place.at + offset;
        item.hold<ReceiverList>(listing_key(item), moved);
    }
}

}  // namespace

Points places_of(const Record& item) {
    if (const auto list = listed_receivers(item)) {
        Points places(list->places.size());
        std::ranges::transform(list->places, places.begin(), &Place::at);
        return places;
    }
    if (!key::place::is_line(item)) return item.has(key::place::at) ? Points{item[key::place::at]} : Points{};
    const int count = item.section().find(key::receiver::count.key) != nullptr ? item[key::receiver::count] : 2;
    const Point from = item[key::place::from], to = item[key::place::to];
    Points places;
    for (int i = 0; i < count; ++i) places.push_back(between(from, to, i / (count - 1.0)));
    return places;
}

Points places_of(const Record& item, const Grid& grid) {
    if (!grid.is_geographic() || !key::place::is_line(item)) return places_of(item);
    return places_of(Record(item).set(key::place::to, grid.reached_from(item[key::place::from], item[key::place::to])));
}

std::span<const RecordedField> recorded_fields(const Scene& scene) {
    return scene.physics().acquisition().recorded_fields(scene);
}

std::vector<Channel> channels_of(const Scene& scene) {
    std::vector<Channel> channels;
    for (const Record& receiver : scene.receivers()) {
        if (!is_off(receiver))
            std::ranges::move(scene.physics().acquisition().channels_of(scene, receiver), std::back_inserter(channels));
    }
    for (const Record& source : scene.sources()) {
        if (!is_off(source) && scene.physics().acquisition().listens(source))
            channels.push_back(
                {source[key::name] + ".echo", source[key::name], false, source[key::place::at], Channel::echo});
    }
    return channels;
}

Scene placed_for_shot(Scene scene, int shot) {
    if (shot == 0) return scene;
    const Point offset = scene.survey()[key::survey::step] * shot;
    std::vector<Record>& sources = scene.records_to_edit("source");
    if (const auto first = std::ranges::find_if_not(sources, is_off); first != sources.end()) shift(*first, offset);
    if (!scene.survey()[key::survey::tow]) return scene;
    for (Record& receiver : scene.records_to_edit("receiver")) shift(receiver, offset);
    return scene;
}

std::vector<TimeSpan> mutes_of(const std::vector<Channel>& channels, const Model& model, const Record& survey) {
    const Scene& scene = model.scene();
    std::vector<TimeSpan> spans(channels.size());
    if (!survey[key::survey::mute] || scene.sources().empty()) return spans;
    const Record& source = scene.sources().front();
    const Points ends = places_of(source);
    const Point along = ends.back() - ends.front();
    const double speed = model.horizontal_speed(ends.front());
    const double delay = delay_of(source), half = Wavelet(source).lead() + survey[key::survey::mute_margin];
    std::ranges::transform(channels, spans.begin(), [&](const Channel& channel) {
        const Point offset = channel.at - ends.front();
        const double share = along == Point{} ? 0 : offset.dot(along) / along.dot(along);
        const double peak = delay + (offset - along * std::clamp(share, 0.0, 1.0)).length() / speed;
        return TimeSpan{peak - half, peak + half};
    });
    return spans;
}

}  // namespace wt
