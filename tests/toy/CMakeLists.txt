# A CUDA copy would add a quarter of a minute to the build, so the toy has cpu_solver<Toy>() and no solver_for<Toy>().
add_library(toy_equations STATIC)
target_link_libraries(toy_equations PUBLIC kernels)
compile_equations(toy_equations equations.hpp Toy CPU_ONLY)

set(sources physics.cpp ui.cpp toy_test.cpp)
add_executable(toy_tests ${sources})
target_link_libraries(toy_tests PRIVATE app toy_equations test_support GTest::gtest_main)
set_target_properties(toy_tests PROPERTIES UNITY_BUILD ${WAVETANK_UNITY})
target_compile_options(toy_tests PRIVATE -Og)
register_tests(toy_tests)
