// miniSEED and SAC files, against bytes that are laid out here as the SEED manual and the SAC manual say.
#include <random>

#include "engine/files/mseed.hpp"
#include "engine/files/sac.hpp"
#include "tests/support/data_files.hpp"
#include "tests/support/files.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::waveform_test {
namespace {

constexpr Microseconds march_11 = 1'299'801'600'000'000;  // of 2011
const std::vector<float> counts{1000, -250, 70000, 3, 3, -80000, 12, 0, 5, -6};

class Waveforms : public testing::Test {
protected:
    std::vector<Waveform> read(const std::string& name, const std::string& bytes) const {
        write_text(folder / name, bytes);
        return read_all_components({folder / name});
    }
    std::string fault_in(const std::string& name, const std::string& bytes) const {
        return refusal([&] { read(name, bytes); });
    }

    TempFolder folder;
};

int big_endian_at(const std::string& bytes, std::size_t at) {
    return static_cast<int>(Encoding{Encoding::Kind::integer, 2, true}.decode(&bytes.at(at)));
}

TEST_F(Waveforms, miniseed_is_known_by_its_content_in_each_encoding) {
    for (const int encoding : {3, 4, 10, 11}) {
        const Waveform own = read("day.070", mseed_record("ANMO 00BHZIU", 12.5, 20, counts, encoding)).at(0);
        EXPECT_EQ(own.id.text(), "IU.ANMO.00.BHZ");
        EXPECT_EQ(own.date_of(own.segments.at(0).start), march_11 + 12'500'000);
        EXPECT_EQ(own.segments[0].interval, 0.05);
        EXPECT_EQ(own.segments[0].values, counts) << encoding;
    }
}

TEST_F(Waveforms, records_in_any_order_are_joined_but_not_across_a_gap) {
    const auto record = [](const char* id, double start) { return mseed_record(id, start, 10, counts); };
    const std::vector<Waveform> all =
        read("a.mseed", record("ANMO   BHZIU", 1) + record("ANMO   BHNIU", 0) + std::string(512, ' ') +
                            record("ANMO   BHZIU", 5) + record("ANMO   BHZIU", 0));
    ASSERT_EQ(all.size(), 2);
    EXPECT_EQ(all[1].id.text(), "IU.ANMO..BHN");
    ASSERT_EQ(all[0].segments.size(), 2);
    EXPECT_EQ(all[0].segments[0].values.size(), 20);
    EXPECT_EQ(all[0].date_of(all[0].segments[0].start), march_11);
    EXPECT_EQ(all[0].date_of(all[0].segments[1].start), march_11 + 5'000'000);
}

TEST_F(Waveforms, sac_reads_alike_in_either_byte_order) {
    for (const bool little_endian : {true, false}) {
        const std::string bytes =
            sac_file("BH1", counts, {{0, 0.01F}, {5, -2.0F}, {7, 1.5F}, {52, 200.0F}, {57, 33.0F}}, little_endian);
        const Waveform own = read("unnamed", bytes).at(0);
        EXPECT_EQ(own.id.text(), "IU.ANMO.00.BH1");
        EXPECT_EQ(own.reference, march_11);
        EXPECT_EQ(std::tuple(own.segments[0].start, own.segments[0].interval), std::tuple(-2, 0.01));
        EXPECT_EQ(std::tuple(own.origin, own.azimuth, own.back_azimuth), std::tuple(1.5, 33, 200));
        EXPECT_FALSE(own.incidence);
        EXPECT_EQ(own.segments[0].values, counts);
    }
}

TEST_F(Waveforms, the_footer_of_sac_7_gives_the_times_in_full) {
    std::string bytes = sac_file("BHZ", counts, {{0, 1 / 3.0F}, {5, 1e5F}, {7, 1e5F}});
    bytes[304] = 7;
    const std::array<double, 22> footer{1 / 3.0, 100000.001, 0, 100000.002};
    bytes.append(reinterpret_cast<const char*>(footer.data()), sizeof footer);
    const Waveform own = read("a.sac", bytes).at(0);
    EXPECT_EQ(std::tuple(own.segments[0].interval, own.segments[0].start, own.origin),
              std::tuple(footer[0], footer[1], footer[3]));
    EXPECT_EQ(own.segments[0].values, counts);
}

TEST_F(Waveforms, a_sac_file_brings_the_other_components_of_its_own_instrument) {
    write_text(folder / "ZOO.BHN.sac", sac_file("BHN", counts, {{0, 1.0F}}));
    write_text(folder / "ZOO.BHE.sac", sac_file("LHE", counts, {{0, 1.0F}}));
    write_text(folder / "ZOO.BHT.sac", "notes");
    const std::vector<Waveform> all = read("ZOO.BHZ.sac", sac_file("BHZ", counts, {{0, 1.0F}}));
    ASSERT_EQ(all.size(), 2);
    EXPECT_EQ(all[1].id.channel, "BHN");
}

TEST_F(Waveforms, what_is_damaged_or_huge_is_refused_with_the_cause) {
    const std::string steim = mseed_record("ANMO 00BHZIU", 0, 20, counts), sac = sac_file("BHZ", counts, {{0, 1.0F}});
    const auto with = [](std::string bytes, std::size_t at, std::string_view other) {
        return bytes.replace(at, other.size(), other);
    };
    EXPECT_TRUE(mentions(fault_in("a.mseed", steim + steim.substr(0, 300)), {"cut short", "byte 512"}));
    EXPECT_TRUE(mentions(fault_in("a.mseed", steim + std::string(512, 'x')), {"damaged", "byte 512"}));
    EXPECT_TRUE(mentions(fault_in("a.mseed", with(steim, 86, "\x11")), {"damaged", "do not unpack"}));
    EXPECT_TRUE(mentions(fault_in("a.mseed", with(mseed_record("ANMO 00BHZIU", 0, 20, counts, 4), 30, "\x7F")),
                         {"more samples than"}));
    EXPECT_TRUE(mentions(fault_in("a.mseed", "MS\3" + std::string(99, '\1')), {"miniSEED 3"}));
    EXPECT_TRUE(mentions(fault_in("a.sac", sac.substr(0, 650)), {"cut short"}));
    EXPECT_TRUE(mentions(fault_in("a.sac", sac.substr(0, 99)), {"cut short"}));
    EXPECT_TRUE(mentions(fault_in("a.sac", with(sac, 319, "\x7F")), {"limit"}));
    EXPECT_TRUE(mentions(fault_in("a.sac", with(sac, 340, "\2")), {"spectrum"}));
    EXPECT_TRUE(mentions(fault_in("a.sac", sac_file("BHZ", counts, {})), {"delta"}));
    write_text(folder / "huge.mseed", steim);
    std::filesystem::resize_file(folder / "huge.mseed", 300 << 20);
    EXPECT_TRUE(mentions(refusal([&] { read_waveforms({folder / "huge.mseed"}); }), {"the limit is"}));
}

TEST_F(Waveforms, written_miniseed_has_the_fixed_header_of_the_manual) {
    const std::string bytes = mseed_records({{"SY", "TOWN", "WT", "BXZ"}, march_11, {{3723.4567, 0.04, counts}}});
    ASSERT_EQ(bytes.size(), 4096);
    EXPECT_EQ(bytes.substr(0, 20), "000001D TOWN WTBXZSY");
    EXPECT_EQ(std::tuple(big_endian_at(bytes, 20), big_endian_at(bytes, 22)), std::tuple(2011, 70));
    EXPECT_EQ(bytes.substr(24, 3), "\1\2\3");
    EXPECT_EQ(std::tuple(big_endian_at(bytes, 28), big_endian_at(bytes, 30)), std::tuple(4567, 10));
    EXPECT_EQ(big_endian_at(bytes, 32) * big_endian_at(bytes, 34), 25);
    const std::size_t blockette = big_endian_at(bytes, 46);
    EXPECT_EQ(big_endian_at(bytes, blockette), 1000);
    EXPECT_EQ(bytes.substr(blockette + 4, 3), "\4\1\x0C");
    EXPECT_EQ(bytes.substr(big_endian_at(bytes, 44), 40), encoded(counts, ">f4"));
}

TEST_F(Waveforms, any_trace_comes_back_from_either_format_with_its_values_and_times) {
    std::mt19937 random(2011);
    const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
    for (int trial = 0; trial < 60; ++trial) {
        const double interval = rounded(std::pow(10, between(-4, 2)), trial % 2 == 0 ? 2 : 9);
        Waveform own{{"SY", "A1", "WT", "BXN"}, 1000 * std::llround(between(-2e12, 2e12)), {{0.25, interval}}};
        std::vector<float>& values = own.segments[0].values;
        values.resize(1 + random() % 3000);
        for (float& value : values) value = static_cast<float>(between(-1, 1) * std::pow(10, between(-30, 30)));
        write_text(folder / "a.mseed", mseed_records(own));
        write_sac(folder / "a.sac", own, {});
        for (const char* name : {"a.mseed", "a.sac"}) {
            SCOPED_TRACE(fmt::format("{} at {} s from {}", name, interval, format_date(own.reference)));
            const Waveform back = read_waveforms({folder / name}).at(0);
            ASSERT_EQ(back.segments.size(), 1);
            EXPECT_EQ(back.id.text(), own.id.text());
            EXPECT_EQ(back.segments[0].values, values);
            EXPECT_EQ(back.date_of(back.segments[0].start), own.date_of(0.25));
            EXPECT_NEAR(back.segments[0].interval / interval, 1, 1.2e-7);
        }
    }
}

}  // namespace
}  // namespace wt::test::waveform_test
