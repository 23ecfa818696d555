find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# What any test program may use.
add_library(test_support STATIC support/files.cpp support/data_files.cpp)
target_link_libraries(test_support PUBLIC wavetank_options fmt::fmt PkgConfig::stb)
target_compile_definitions(test_support PRIVATE WT_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

add_executable(fuzz EXCLUDE_FROM_ALL fuzz/fuzz.cpp)
target_link_libraries(fuzz PRIVATE engine test_support)
if(WAVETANK_FUZZ)
  foreach(target engine fuzz test_support)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link -O1)
  endforeach()
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()

file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp physics/*.cpp)
add_executable(engine_tests ${sources} support/lab.cpp support/random.cpp support/trace.cpp)
target_link_libraries(engine_tests PRIVATE engine test_support GTest::gtest_main rapidcheck)
target_precompile_headers(engine_tests PRIVATE ${common_headers} <numeric> <random> <gtest/gtest.h> support/lab.hpp)
compile_by_folder(engine_tests ${sources})
# The time goes into the kernels, so optimising the tests would only slow the build.
target_compile_options(engine_tests PRIVATE -Og)
gtest_discover_tests(engine_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)

if(WAVETANK_SANITIZE)
  target_sources(wavetank PRIVATE support/keep_libraries.cpp)
endif()
add_subdirectory(app)
