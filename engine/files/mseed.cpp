#include "engine/files/mseed.hpp"

#include <fmt/format.h>
#include <libmseed.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <memory>
#include <mutex>

#include "engine/base/units.hpp"

#undef bit  // libmseed's macro would hide a function of ours from the files that are compiled with this one

namespace wt {
namespace {
namespace miniseed {

constexpr std::size_t most_bytes = 256 << 20, fixed_header_bytes = 48, shortest_record = 128;
constexpr int written_record_bytes = 4096;

// The library prints what it dislikes, and for some damage does nothing else.
thread_local std::string complaint;

// Owns one record of the library's.
class Packet {
public:
    Packet() {
        static std::once_flag once;
        const auto keep = [](char* text) { complaint = text; };
        std::call_once(once, [&] { ms_loginit(keep, "", keep, ""); });
        complaint.clear();
        if (record_ == nullptr) throw std::bad_alloc();
    }
    Packet(const Packet&) = delete;
    Packet& operator=(const Packet&) = delete;
    ~Packet() { msr_free(&record_); }

    int parse(std::span<char> bytes, int length, bool with_samples) {
        return msr_parse(bytes.data(), static_cast<int>(bytes.size()), &record_, length, with_samples ? 1 : 0, 0);
    }
    MSRecord* operator->() const { return record_; }
    MSRecord* get() const { return record_; }

private:
    MSRecord* record_ = msr_init(nullptr);
};

bool has_sequence_number(std::string_view bytes) {
    return bytes.size() >= fixed_header_bytes &&
           bytes.substr(0, 6).find_first_not_of(std::string_view("0123456789 \0", 12)) == std::string_view::npos;
}

// The year and the day tell a header from text that happens to begin as one does.
bool starts_data(std::string_view bytes) {
    if (!has_sequence_number(bytes) || !MS_ISVALIDHEADER(bytes.data())) return false;
    return std::ranges::any_of(std::array{true, false}, [&](bool is_big_endian) {
        const Encoding word{Encoding::Kind::natural, 2, is_big_endian};
        return MS_ISVALIDYEARDAY(word.decode(&bytes[20]), word.decode(&bytes[22]));
    });
}

bool starts_volume(std::string_view bytes) { return has_sequence_number(bytes) && bytes.substr(6, 3) == "V 0"; }

// What loggers and tapes fill unused records with.
bool is_filler(std::string_view bytes) {
    const std::string_view body = bytes.substr(0, fixed_header_bytes).substr(has_sequence_number(bytes) ? 6 : 0);
    return body.find_first_not_of(std::string_view(" \0", 2)) == std::string_view::npos;
}

// 0 if samples are packed, and then the library sees to it that they lie within the record.
int bytes_per_sample(int encoding) {
    switch (encoding) {
        case DE_STEIM1:
        case DE_STEIM2: return 0;
        case DE_GEOSCOPE24: return 3;
        case DE_INT32:
        case DE_FLOAT32: return 4;
        case DE_FLOAT64: return 8;
        default: return 2;
    }
}

template <class T>
void append_as(const MSRecord& record, std::vector<float>& values) {
    for (const T value : std::span(static_cast<const T*>(record.datasamples), record.numsamples))
        values.push_back(narrowed(value));
}

bool runs_on(const Waveform::Segment& segment, double start, double interval) {
    return std::abs(interval / segment.interval - 1) < 1e-4 && std::abs(start - segment.end()) <= interval / 2;
}

// Records need not be in order of time.
void join_segments(std::vector<Waveform::Segment>& segments) {
    std::ranges::stable_sort(segments, {}, &Waveform::Segment::start);
    std::vector<Waveform::Segment> joined;
    for (Waveform::Segment& segment : segments) {
        if (joined.empty() || !runs_on(joined.back(), segment.start, segment.interval))
            joined.push_back(std::move(segment));
        else
            joined.back().values.insert(joined.back().values.end(), segment.values.begin(), segment.values.end());
    }
    segments = std::move(joined);
}

class Reader {
public:
    explicit Reader(const Input& file) : file_(file), size_(file.size()), bytes_(file.start(size_)) {
        bytes_.append(2 * shortest_record, '\0');  // the library may look a little past the end of a damaged record
    }

    std::vector<Waveform> read() && {
        bool is_among_headers = starts_volume(rest());
        while (at_ < size_) {
            const bool is_data = starts_data(rest());
            if (!is_data && !is_among_headers && !is_filler(rest()))
                refuse(rest().size() < fixed_header_bytes ? "is cut short" : "is damaged", "is no miniSEED");
            is_among_headers = is_among_headers && !is_data;
            at_ += is_data ? read_record() : shortest_record;
        }
        if (waveforms_.empty()) file_.fail("has no samples");
        for (Waveform& waveform : waveforms_) join_segments(waveform.segments);
        return std::move(waveforms_);
    }

private:
    std::string_view rest() const { return std::string_view(bytes_).substr(at_, size_ - at_); }
    [[noreturn]] void refuse(std::string_view state, std::string_view cause) const {
        file_.fail(fmt::format("{}: the record at byte {} {}", state, at_, cause));
    }

    // Returns its length.
    int read_record() {
        const std::span<char> bytes(&bytes_[at_], size_ - at_);
        int length = ms_detect(bytes.data(), static_cast<int>(bytes.size()));
        // An old record does not give its length, and the last one has no next to show it.
        if (length == 0 && std::has_single_bit(bytes.size())) length = static_cast<int>(bytes.size());
        if (length == 0 || (length <= MAXRECLEN && length > std::ssize(bytes))) refuse("is cut short", "is not whole");
        if (length < 0 || packet_.parse(bytes, length, false) != MS_NOERROR)
            refuse("is damaged", "has a header that cannot be read");
        if (packet_->samplecnt == 0 || packet_->samprate == 0 || packet_->encoding == DE_ASCII) return length;
        check_claims();
        complaint.clear();
        if (const int result = packet_.parse(bytes, length, true); result == MS_UNKNOWNFORMAT)
            refuse("cannot be read", "is in an encoding that libmseed does not know");
        else if (result != MS_NOERROR || complaint.find("integrity") != std::string::npos)
            refuse("is damaged", "has samples that do not unpack as its header says");
        add_samples();
        return length;
    }

    void check_claims() {
        if (!(packet_->samprate > 1e-7 && packet_->samprate < 1e12) || !mseed_holds_date(packet_->starttime))
            refuse("is damaged", "has a date or a sample rate that cannot be");
        if (packet_->fsdh->data_offset + packet_->samplecnt * bytes_per_sample(packet_->encoding) > packet_->reclen)
            refuse("is damaged", "claims more samples than it has room for");
        if ((samples_ += static_cast<double>(packet_->samplecnt)) > most_waveform_samples)
            file_.fail(fmt::format("has more than {:.0f} samples; cut it to the stations and the time that are wanted",
                                   most_waveform_samples));
    }

    void add_samples() {
        const MSRecord& record = *packet_.get();
        const SeedId id{code_in(record.network), code_in(record.station), code_in(record.location),
                        code_in(record.channel)};
        const auto [known, is_new] = indexes_.try_emplace(id.text(), waveforms_.size());
        if (is_new) waveforms_.push_back({id, record.starttime});
        Waveform& waveform = waveforms_[known->second];
        const double start = 1e-6 * static_cast<double>(record.starttime - waveform.reference);
        if (is_new || !runs_on(waveform.segments.back(), start, 1 / record.samprate))
            waveform.segments.push_back({start, 1 / record.samprate});
        std::vector<float>& values = waveform.segments.back().values;
        if (record.sampletype == 'i') append_as<std::int32_t>(record, values);
        if (record.sampletype == 'f') append_as<float>(record, values);
        if (record.sampletype == 'd') append_as<double>(record, values);
    }

    const Input& file_;
    std::size_t size_, at_ = 0;
    std::string bytes_;
    Packet packet_;
    double samples_ = 0;
    std::map<std::string, std::size_t> indexes_;
    std::vector<Waveform> waveforms_;
};

// The fixed header gives the rate as a ratio or a product of two 16-bit numbers. Nothing if it cannot come close.
std::optional<double> rate_in_header(double rate) {
    std::int16_t factor = 0, multiplier = 0;
    if (ms_genfactmult(rate, &factor, &multiplier) != 0) return std::nullopt;
    return ms_nomsamprate(factor, multiplier);
}

template <class Blockette>
void add_blockette(const Packet& packet, int number) {
    Blockette empty{};
    if (msr_addblockette(packet.get(), reinterpret_cast<char*>(&empty), sizeof empty, number, 0) == nullptr)
        throw std::bad_alloc();
}

}  // namespace miniseed
}  // namespace

bool is_mseed(std::string_view start) { return miniseed::starts_data(start) || miniseed::starts_volume(start); }

std::vector<Waveform> read_mseed(const Input& file) {
    if (file.size() > miniseed::most_bytes) {
        file.fail(fmt::format("takes {}, and the limit is {}; cut it to the stations and the time that are wanted",
                              format_bytes(static_cast<double>(file.size())), format_bytes(miniseed::most_bytes)));
    }
    return miniseed::Reader(file).read();
}

bool is_whole_microseconds(double time) { return std::abs(1e6 * time - std::round(1e6 * time)) <= 1e-3 * time; }

bool mseed_holds_interval(double interval) {
    // From here on, rounding the date of a record moves it by at most a two-hundredth of a sample.
    constexpr double long_enough = 1e-4;
    return (interval >= long_enough || is_whole_microseconds(interval)) && interval <= 1e6;
}

// Readers tell the byte order by whether the year is one of these.
bool mseed_holds_date(Microseconds date) {
    constexpr Microseconds start_of_1900 = -2'208'988'800'000'000, start_of_2101 = 4'133'980'800'000'000;
    return date >= start_of_1900 && date < start_of_2101;
}

std::string mseed_records(const Waveform& waveform) {
    const Waveform::Segment& samples = waveform.segments.front();
    const miniseed::Packet packet;
    waveform.id.network.copy(packet->network, 2);
    waveform.id.station.copy(packet->station, 5);
    waveform.id.location.copy(packet->location, 2);
    waveform.id.channel.copy(packet->channel, 3);
    packet->dataquality = 'D';
    packet->starttime = waveform.date_of(samples.start);
    packet->samprate = rounded(1 / samples.interval, 15);
    packet->reclen = miniseed::written_record_bytes;
    packet->encoding = DE_FLOAT32;
    packet->byteorder = 1;
    // The library fills these in: the encoding, the microseconds, and a rate that the fixed header cannot hold.
    miniseed::add_blockette<blkt_1000_s>(packet, 1000);
    miniseed::add_blockette<blkt_1001_s>(packet, 1001);
    if (std::abs(miniseed::rate_in_header(packet->samprate).value_or(0) * samples.interval - 1) > 1e-12)
        miniseed::add_blockette<blkt_100_s>(packet, 100);

    // The record owns its samples, and frees them as C does.
    packet->datasamples = std::malloc(sizeof(float) * samples.values.size());
    if (packet->datasamples == nullptr) throw std::bad_alloc();
    std::ranges::copy(samples.values, static_cast<float*>(packet->datasamples));
    packet->numsamples = std::ssize(samples.values);
    packet->sampletype = 'f';

    std::string records;
    const auto keep = [](char* record, int length, void* all) {
        static_cast<std::string*>(all)->append(record, length);
    };
    if (std::int64_t packed = 0; msr_pack(packet.get(), keep, &records, &packed, 1, 0) < 0)
        throw std::runtime_error(fmt::format("libmseed cannot pack {}: {}", waveform.id.text(), miniseed::complaint));
    return records;
}

}  // namespace wt
