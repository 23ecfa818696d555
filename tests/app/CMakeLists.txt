find_package(X11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# These use the program as people do: by its command line, and by pointer and keys on a virtual display.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(app_tests ${sources})
add_dependencies(app_tests wavetank)
target_link_libraries(app_tests PRIVATE test_lab GTest::gtest_main GTest::gmock X11::X11 PkgConfig::stb
                                        nlohmann_json::nlohmann_json)
target_compile_definitions(app_tests PRIVATE WT_CMAKE="${CMAKE_COMMAND}" WT_NVCC="$<$<BOOL:${WAVETANK_CUDA}>:${cuda_nvcc}>"
                                             WT_HAS_WAYLAND=$<TARGET_EXISTS:wayland_protocols>)
target_precompile_headers(app_tests PRIVATE ${common_headers} <gmock/gmock.h> program.hpp)
compile_by_folder(app_tests ${sources})
target_compile_options(app_tests PRIVATE -Og)
register_tests(app_tests)
