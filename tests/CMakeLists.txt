find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# What any test program may use.
add_library(test_support STATIC support/files.cpp)
target_link_libraries(test_support PUBLIC wavetank_options)

file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp physics/*.cpp)
add_executable(engine_tests ${sources} support/lab.cpp support/random.cpp support/trace.cpp)
target_link_libraries(engine_tests PRIVATE engine test_support GTest::gtest_main rapidcheck)
target_precompile_headers(engine_tests PRIVATE ${common_headers} <numbers> <numeric> <random> <gtest/gtest.h>)
# The time goes into the kernels, so optimising the tests would only slow the build.
target_compile_options(engine_tests PRIVATE -Og)
gtest_discover_tests(engine_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)

add_subdirectory(app)
