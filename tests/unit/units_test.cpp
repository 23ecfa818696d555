// Numbers with units, in and out.
#include <locale>

#include "engine/scene/toml.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::units_test {
namespace {

TEST(Units, quantities_are_read_as_si) {
    EXPECT_EQ(parse_quantity("25 mm", Unit::metre), 0.025);
    EXPECT_EQ(parse_quantity(" 5MHz ", Unit::hertz), 5e6);
    EXPECT_EQ(parse_quantity("+1.5 km/s", Unit::speed), 1500);
    EXPECT_EQ(parse_quantity("2.2 g/cm3", Unit::density), 2200);
    EXPECT_EQ(parse_quantity("35 GPa", Unit::stress), 3.5e10);
    EXPECT_EQ(parse_quantity("-3e2", Unit::none), -300);
    EXPECT_NEAR(parse_quantity("5 arcmin", Unit::degree), 5.0 / 60, 1e-15);
}

TEST(Units, may_be_spelt_out_and_in_any_case_that_leaves_no_doubt) {
    for (const char* text : {"2 kilometres", "2 Kilometers", "2 KM"})
        EXPECT_EQ(parse_quantity(text, Unit::metre), 2000) << text;
    for (const char* text : {"2 km/sec", "2000 meters/second", "2 km s-1"})
        EXPECT_EQ(parse_quantity(text, Unit::speed), 2000) << text;
    EXPECT_EQ(parse_quantity("2 khz", Unit::hertz), 2000);
    EXPECT_EQ(parse_quantity("2 mPa", Unit::stress), 0.002);
    EXPECT_TRUE(mentions(refusal([] { parse_quantity("5 mhz", Unit::hertz); }), {"MHz", "mHz"}));
}

TEST(Units, pasted_typography_is_understood) {
    for (const char* text : {"-20 us", "-20 \u00b5s", "-20 \u03bcs", "\u221220\u00a0\u00b5s"})
        EXPECT_EQ(parse_quantity(text, Unit::second), -20e-6) << text;
}

TEST(Units, bare_number_is_in_the_unit_shown) {
    EXPECT_EQ(parse_quantity("4", Unit::metre, {}, 1e-3), 0.004);
    EXPECT_EQ(parse_quantity("4 m", Unit::metre, {}, 1e-3), 4);
}

TEST(Units, what_is_not_a_quantity_is_refused_with_the_reason) {
    const auto cause = [](const char* text, Unit unit) { return refusal([&] { parse_quantity(text, unit); }); };
    for (const char* text : {"", "fast", "nan", "inf", "1e999", "1e308 km"})
        EXPECT_TRUE(mentions(cause(text, Unit::metre), {"is not a number"})) << text;
    EXPECT_TRUE(mentions(cause("5 Hz", Unit::metre), {"Hz", "does not fit", "km, m"}));
    EXPECT_TRUE(mentions(cause("5 m", Unit::none), {"plain number"}));
    EXPECT_TRUE(mentions(cause("1,500", Unit::speed), {"thousands or decimals"}));
}

TEST(Units, values_are_shown_in_a_unit_that_suits_them) {
    EXPECT_EQ(format_quantity(0.00042, Unit::second), "420 µs");
    EXPECT_EQ(format_quantity(2500, Unit::metre), "2500 m");
    EXPECT_EQ(format_quantity(40'000, Unit::metre), "40 km");
    EXPECT_EQ(format_quantity(0.99999, Unit::second), "1 s");
    EXPECT_EQ(format_quantity(0, Unit::hertz), "0 Hz");
    EXPECT_EQ(format_quantity(-45, Unit::degree), "-45°");
    EXPECT_EQ(format_bytes(9.44e9), "9.44 GB");
}

TEST(Units, what_is_shown_reads_back) {
    for (const Unit unit : {Unit::none, Unit::metre, Unit::second, Unit::hertz, Unit::per_second, Unit::speed,
                            Unit::density, Unit::degree, Unit::decibel}) {
        for (const double value : {1.25e-8, -0.00375, 12.5, 6.48e4, 1.8e9})  // the last two are whole hours
            EXPECT_DOUBLE_EQ(parse_quantity(format_quantity(value, unit), unit), value);
    }
}

TEST(Units, rounding_counts_significant_digits) {
    EXPECT_EQ(rounded(0.012678, 3), 0.0127);
    EXPECT_EQ(rounded_down(0.012678, 3), 0.0126);
    EXPECT_EQ(rounded_down(0.3, 2), 0.3);
}

class GermanLocale {
public:
    GermanLocale() : before_(std::locale::global({std::locale::classic(), new Commas})) {}
    GermanLocale(const GermanLocale&) = delete;
    GermanLocale& operator=(const GermanLocale&) = delete;
    ~GermanLocale() { std::locale::global(before_); }

private:
    struct Commas : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        char do_thousands_sep() const override { return '.'; }
        std::string do_grouping() const override { return "\3"; }
    };
    std::locale before_;
};

TEST(Units, decimal_comma_and_point_are_both_read_and_a_point_is_saved) {
    const GermanLocale locale;
    for (const char* half : {"0.5", "'0.5'", "'0,5'"}) {
        const Scene scene = scene_of(fmt::format("physics = 'acoustic'\nmedium = {{ vp = 2500, epsilon = {} }}", half));
        EXPECT_TRUE(mentions(scene_to_toml(scene), {"vp = 2500\n", "epsilon = 0.5\n"})) << half;
    }
    EXPECT_EQ(number_at(scene_of("physics = 'acoustic'", {"medium.epsilon=0,5"}), "medium.epsilon"), 0.5);
}

}  // namespace
}  // namespace wt::test::units_test
