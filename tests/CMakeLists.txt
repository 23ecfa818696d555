find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Gives CTest each test of a GoogleTest program, with a time-out, and with the label `long` if long.cmake lists it.
function(register_tests program)
  set(seconds 300)
  if(WAVETANK_SANITIZE)
    set(seconds 3000)
  endif()
  # Tests run side by side, so a thread that waits must not spin.
  gtest_discover_tests(${program} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES TEST_LIST tests
                       PROPERTIES TIMEOUT ${seconds} ENVIRONMENT OMP_WAIT_POLICY=passive)
  # Their names are not known until CTest has asked the program, so it is CTest that marks them.
  set(script ${CMAKE_CURRENT_BINARY_DIR}/${program}_long.cmake)
  file(CONFIGURE OUTPUT ${script} @ONLY CONTENT [[
math(EXPR long_seconds "4 * @seconds@")
include("@CMAKE_CURRENT_FUNCTION_LIST_DIR@/long.cmake")
unset(tests)
]])
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${script})
endfunction()

# What any test program may use.
add_library(test_support STATIC support/files.cpp support/data_files.cpp support/report.cpp)
target_link_libraries(test_support PUBLIC wavetank_options fmt::fmt PkgConfig::stb PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(test_support PRIVATE WT_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

# For those that set up scenes and measure runs.
add_library(test_lab STATIC support/lab.cpp support/trace.cpp)
target_link_libraries(test_lab PUBLIC engine test_support GTest::gtest)
target_compile_options(test_lab PRIVATE -Og)

add_executable(fuzz EXCLUDE_FROM_ALL fuzz/fuzz.cpp)
target_link_libraries(fuzz PRIVATE engine test_support)
if(WAVETANK_FUZZ)
  foreach(target engine fuzz test_support)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link -O1)
  endforeach()
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()

file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp files/*.cpp physics/*.cpp)
# These write their files through GDAL.
if(WAVETANK_GDAL)
  find_package(GDAL CONFIG REQUIRED)
  file(GLOB with_gdal CONFIGURE_DEPENDS gdal/*.cpp)
  list(APPEND sources ${with_gdal})
endif()
add_executable(engine_tests ${sources} support/random.cpp)
target_link_libraries(engine_tests PRIVATE test_lab GTest::gtest_main rapidcheck)
if(WAVETANK_GDAL)
  target_include_directories(engine_tests SYSTEM PRIVATE $<TARGET_PROPERTY:GDAL::GDAL,INTERFACE_INCLUDE_DIRECTORIES>)
endif()
target_precompile_headers(engine_tests PRIVATE ${common_headers} <numeric> <random> <gtest/gtest.h> support/lab.hpp)
compile_by_folder(engine_tests ${sources})
# The time goes into the kernels, so optimising the tests would only slow the build.
target_compile_options(engine_tests PRIVATE -Og)
register_tests(engine_tests)

add_subdirectory(app)
add_subdirectory(state)
add_subdirectory(toy)

if(WAVETANK_SANITIZE)
  foreach(draws wavetank state_tests toy_tests)
    target_sources(${draws} PRIVATE support/keep_libraries.cpp)
  endforeach()
endif()
