# The app's state and tools, driven without a window.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(state_tests ${sources})
target_link_libraries(state_tests PRIVATE app test_support GTest::gtest_main)
compile_by_folder(state_tests ${sources})
target_compile_options(state_tests PRIVATE -Og)
gtest_discover_tests(state_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                     PROPERTIES TIMEOUT 60 ENVIRONMENT OMP_WAIT_POLICY=passive)
