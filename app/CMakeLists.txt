# Debian's glad is a module of the system's Python, which need not be the first on the PATH.
find_program(WAVETANK_PYTHON python3 PATHS /usr/bin NO_DEFAULT_PATH)
find_program(WAVETANK_PYTHON python3 REQUIRED)
set(glad_folder ${PROJECT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${glad_folder}/src/gl.c ${glad_folder}/include/glad/gl.h
  COMMAND ${WAVETANK_PYTHON} -m glad --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${glad_folder} c)
add_library(glad STATIC ${glad_folder}/src/gl.c)
target_include_directories(glad SYSTEM PUBLIC ${glad_folder}/include)
