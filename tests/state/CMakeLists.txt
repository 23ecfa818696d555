# The app's state and tools, driven without a window.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(state_tests ${sources})
target_link_libraries(state_tests PRIVATE app test_lab GTest::gtest_main)
compile_by_folder(state_tests ${sources})
target_compile_options(state_tests PRIVATE -Og)
register_tests(state_tests)
