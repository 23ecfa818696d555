// Earth models in HDF5.
#include "engine/model/model_file.hpp"
#include "engine/studies/import/import.hpp"
#include "tests/gdal/writers.hpp"
#include "tests/support/data_files.hpp"
#include "tests/support/files.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::hdf5_test {
namespace {

const std::vector<float> speeds = earth(40, 30, false);

std::vector<float> scaled(float factor) {
    std::vector<float> values = speeds;
    for (float& value : values) value *= factor;
    return values;
}

class Hdf5 : public testing::Test {
protected:
    void write(const std::vector<Variable>& arrays) const {
        write_netcdf(folder / "a.h5", "NC4", {{{"down", std::vector<double>(30)}, {"across", std::vector<double>(40)}}},
                     arrays);
    }
    Scene with_vp(const std::string& keys = "") const {
        return scene_of("physics = 'acoustic'\nmedium.vp = { file = 'a.h5', spacing = 10" + keys + " }", {},
                        folder.path());
    }

    TempFolder folder;
};

TEST_F(Hdf5, its_one_array_is_read_in_its_own_unit) {
    write({{"model", scaled(0.001F), {{"units", "km/s"}}}});
    expect_below("mismatch", mismatch(Simulation(with_vp(), Backend::cpu).read({Observable::Kind::property}), speeds),
                 1e-6);
}

TEST_F(Hdf5, one_of_several_arrays_is_chosen_by_its_name) {
    write({{"a", speeds}, {"b", scaled(2)}});
    EXPECT_TRUE(mentions(refusal([&] { with_vp(); }), {"choose a variable among a, b"}));
    EXPECT_TRUE(mentions(refusal([&] { with_vp(", variable = 'c'"); }), {"no array named \"c\""}));
    EXPECT_EQ(stored_values(with_vp(", variable = 'b'"), "vp"), scaled(2));
}

TEST_F(Hdf5, a_file_that_is_opened_brings_all_its_properties) {
    write({{"rho", scaled(0.75F)}, {"vp", speeds}, {"vs", scaled(0.5F)}});
    const Proposal proposal = Import(folder / "a.h5").propose({{"physics", "elastic"}}, nullptr);
    ASSERT_TRUE(proposal.scene) << proposal.problem;
    for (const auto& [key, factor] : {std::pair("vp", 1.0F), {"vs", 0.5F}, {"density", 0.75F}})
        EXPECT_EQ(stored_values(proposal.scene.value(), key), scaled(factor)) << key;
}

}  // namespace
}  // namespace wt::test::hdf5_test
