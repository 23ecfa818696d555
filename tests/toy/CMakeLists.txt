# A CUDA copy would add a quarter of a minute to the build, so the toy has cpu_solver<Toy>() and no solver_for<Toy>().
add_library(toy_equations STATIC)
target_link_libraries(toy_equations PUBLIC kernels)
compile_equations(toy_equations equations.hpp Toy CPU_ONLY)
