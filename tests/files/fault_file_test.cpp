// Tables of faults, and slip models.
#include "engine/physics/tsunami/fault_list.hpp"
#include "engine/physics/tsunami/uplift.hpp"
#include "tests/support/sea.hpp"

namespace wt::test::fault_file_test {
namespace {

const std::string usual_header = "lon,lat,depth (km),length (km),width (km),strike,dip,rake,slip (m)\n",
                  usual_row = "2.1,1.9,40,80,40,10,15,90,2.5\n";

const std::string srcmod = R"(% ----  FINITE-SOURCE RUPTURE MODEL  ----
% Loc  : LAT  = 2 	LON = 2		DEP = 22.9
% Mech : STRK = 16		DIP = 17		RAKE = 109	Htop = 9.0 km
% Invs :  Dx  =  25.00 km 	Dz  = 20.00 km
% Invs :  Ntw =  1	Nsg =  2
%   Coordinates are given for top-center of each subfault or segment: |'|
% SEGMENT #  1:  STRIKE =  10.0 deg       DIP =  22.0 deg
%   Nsbfs =  1 subfaults
%    LAT     LON     X==EW     Y==NS     Z     SLIP
  1.9  2.1   -1.4 -309.1   12.0    2.0
% SEGMENT #  2:  STRIKE =  20.0 deg       DIP =  12.0 deg
%		      Dx =   15.00 km       Dz = 10.00 km
%   hypocenter on SEG # 1 : along-strike (X) = 310.1 , down-dip (Z) = -83.5
%   Nsbfs =  2 subfaults
%    LAT     LON     X==EW     Y==NS     Z     SLIP   RAKE
  2.0  2.2   0 0   0.0    0.0   80
  2.2  2.3   0 0   5.0    3.5   95
)";

const std::string usgs = R"(#Total number of fault_segments=     1
#Fault_segment =   1 nx(Along-strike)=  2 Dx= 12.00km ny(downdip)=   1 Dy= 10.00km
#Boundary of Fault_segment     1. EQ in cell 1,1. Lon: 2.1   Lat: 1.9
#Lon.  Lat.  Depth
      2.1      1.9       17.0
      2.1      2.0       17.0
#Lat. Lon. depth slip rake strike dip t_rup t_ris t_fal mo
     1.9     2.1      17.0      250.0      79.0     347.0      13.5      94.0      25.2       3.6   1.2e+26
     2.0     2.1      1.16      0.0      93.0     347.0      13.5      91.6      10.8      14.4   0
)";

class FaultFiles : public testing::Test {
protected:
    std::vector<Fault> read(std::string_view text, const std::string& name = "a.csv") const {
        write_text(folder / name, text);
        return read_faults({folder / name}).faults;
    }
    std::string fault_in(std::string_view text, const std::string& name = "a.csv") const {
        return refusal([&] { read(text, name); });
    }

    TempFolder folder;
};

TEST_F(FaultFiles, a_heading_counts_as_a_whole_and_with_its_unit) {
    const std::vector<Fault> clean = read(usual_header + usual_row);
    EXPECT_EQ(clean.at(0), (Fault{{2.1, 1.9}, 4e4, Anchor::centre, 10, 15, 90, 8e4, 4e4, 2.5, 3.5e10}));
    EXPECT_EQ(
        read("lon,lat,depth (km),length along strike (km),width along dip (km),strike,dip,rake,slip (m)\n" + usual_row),
        clean);
    EXPECT_EQ(
        read("Lon_deg,Lat_deg,depth,length,width,strike,dip,rake,slip_cm\n2.1,1.9,40 km,80 km,40000,10°,15,90,250\n"),
        clean);
    const Fault in_radians = read(
                                 "lon,lat,depth_km,length_km,width_km,strike (rad),dip (rad),rake "
                                 "(radians),slip\n2.1,1.9,40,80,40,0.17453,0.2618,1.5708,2.5\n")
                                 .at(0);
    EXPECT_LT((Point::xyz(in_radians.strike, in_radians.dip, in_radians.rake) - Point::xyz(10, 15, 90)).length(), 1e-3);
}

TEST_F(FaultFiles, a_heading_that_only_holds_a_known_word_is_refused) {
    for (const auto& [from, to] : {std::pair("rake", "rake / slip angle"),
                                   {"depth (km)", "depth to top (km)"},
                                   {"slip (m)", "slip (furlongs)"},
                                   {"strike", "strike_grad"}}) {
        std::string header = usual_header;
        header.replace(header.find(from), std::strlen(from), to);
        EXPECT_TRUE(mentions(fault_in(header + usual_row), {"a.csv:1", to}));
    }
    EXPECT_TRUE(mentions(fault_in("lon,lat,depth_km,length_km,width,strike,dip,rake,slip\n" + usual_row),
                         {"a.csv:2", "width (km)"}));
}

TEST_F(FaultFiles, a_table_without_anchors_says_what_is_assumed_until_the_source_gives_one) {
    read(usual_header + usual_row);
    const auto start = [&](const Settings& settings) {
        return Simulation(scene_of(in_tsunami("grid = { region = [0, 4, 0, 4], spacing = 0.05 }\nmedium.elevation = "
                                              "-4000\nsource.file = 'a.csv'"),
                                   settings, folder.path()),
                          Backend::cpu);
    };
    EXPECT_TRUE(mentions(start({}).warnings().at(0), {"a.csv", "centre", "anchor"}));
    const Simulation told = start({"source.0.anchor=top-centre"});
    EXPECT_EQ(told.warnings(), Texts{});
    EXPECT_EQ(faults_of(told.start(), told.start().sources()[0]).at(0).anchor, Anchor::top_centre);
}

TEST_F(FaultFiles, srcmod_gives_each_subfault_the_figures_of_its_segment) {
    const std::vector<Fault> faults = read(srcmod, "no extension");
    ASSERT_EQ(faults.size(), 3);
    EXPECT_EQ(faults[0], (Fault{{2.1, 1.9}, 12e3, Anchor::top_centre, 10, 22, 109, 25e3, 20e3, 2, 3.5e10}));
    EXPECT_EQ(faults[2], (Fault{{2.3, 2.2}, 5e3, Anchor::top_centre, 20, 12, 95, 15e3, 10e3, 3.5, 3.5e10}));
    for (const std::string& spelling : spellings_of(srcmod)) EXPECT_EQ(read(spelling, "a.fsp"), faults);

    std::string by_centres = srcmod;
    by_centres.replace(by_centres.find("top-center"), 4, "").replace(by_centres.find("0.0    0.0"), 3, "4.0");
    EXPECT_EQ(read(by_centres, "a.fsp").at(0).anchor, Anchor::centre);
}

TEST_F(FaultFiles, the_usgs_gives_centres_in_centimetres_and_dyne_centimetres) {
    const std::vector<Fault> faults = read(usgs, "no extension");
    ASSERT_EQ(faults.size(), 2);
    EXPECT_NEAR(faults[0].rigidity, 4e10, 1);
    EXPECT_EQ(faults[0], (Fault{{2.1, 1.9},
                                17e3,
                                Anchor::centre,
                                347,
                                13.5,
                                79,
                                12e3,
                                10e3,
                                2.5,
                                faults[0].rigidity,
                                94 + (25.2 + 3.6) / 2}));
    EXPECT_NEAR(faults[1].top(), 0, 1e-6) << "rounding left it 7 m above the ground";
}

TEST_F(FaultFiles, a_slip_model_that_was_cut_short_is_refused) {
    for (const char* end : {"% SEGMENT #  2", "  2.0  2.2", "  2.2  2.3", "3.5   95"})
        EXPECT_TRUE(mentions(fault_in(srcmod.substr(0, srcmod.find(end)), "a.fsp"), {"cut short"})) << end;
    EXPECT_TRUE(mentions(fault_in(usgs.substr(0, usgs.find("     2.0     2.1")), "a.param"), {"cut short"}));
}

TEST_F(FaultFiles, published_slip_models_have_their_published_size) {
    if (reference_data("slip").empty()) GTEST_SKIP() << "no reference data";
    for (const auto& [name, count, slip, magnitude] :
         {std::tuple("iquique2014.param", 400U, 7.242, 8.2), {"maule2010_lorito.fsp", 200, 20, 8.8}}) {
        const std::vector<Fault> faults = read_faults({reference_data("slip") / name}).faults;
        double moment = 0;
        for (const Fault& fault : faults) moment += std::pow(10, 1.5 * fault.magnitude());
        EXPECT_EQ(faults.size(), count);
        EXPECT_NEAR(std::ranges::max(faults, {}, &Fault::slip).slip, slip, 1e-3);
        EXPECT_NEAR(std::log10(moment) / 1.5, magnitude, 0.05);
    }
}

}  // namespace
}  // namespace wt::test::fault_file_test
