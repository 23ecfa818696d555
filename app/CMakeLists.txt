# Debian's glad is a module of the system's Python, which need not be the first on the PATH.
find_program(WAVETANK_PYTHON python3 PATHS /usr/bin NO_DEFAULT_PATH)
find_program(WAVETANK_PYTHON python3 REQUIRED)
set(glad_folder ${PROJECT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${glad_folder}/src/gl.c ${glad_folder}/include/glad/gl.h
  COMMAND ${WAVETANK_PYTHON} -m glad --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${glad_folder} c)
add_library(glad STATIC ${glad_folder}/src/gl.c)
target_include_directories(glad SYSTEM PUBLIC ${glad_folder}/include)

find_package(CLI11 REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(egl REQUIRED IMPORTED_TARGET egl)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui stb)
# Each of its versions changes its interface; ui/imgui.hpp bridges those that are known.
execute_process(COMMAND ${PKG_CONFIG_EXECUTABLE} --exists "imgui >= 1.86" "imgui < 1.93" RESULT_VARIABLE is_unknown)
if(is_unknown)
  message(FATAL_ERROR "wavetank builds with Dear ImGui 1.86 to 1.92, and this is ${imgui_imgui_VERSION}. "
                      "Put the folder with another one's imgui.pc in PKG_CONFIG_PATH.")
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(wavetank ${sources})
target_compile_definitions(wavetank PRIVATE GLFW_INCLUDE_NONE)
include(${PROJECT_SOURCE_DIR}/cmake/version.cmake)
set_source_files_properties(commands/version.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_DEFINITIONS
  "WT_VERSION=\"${PROJECT_VERSION}\";WT_COMMIT=\"${commit}\";WT_COMPILER=\"${compiler}\";WT_PARTS=\"${parts}\"")
target_link_libraries(wavetank PRIVATE engine glad CLI11::CLI11 glfw glm::glm nlohmann_json::nlohmann_json PkgConfig::egl
                                       PkgConfig::imgui ${CMAKE_DL_LIBS})
include(${PROJECT_SOURCE_DIR}/cmake/wayland.cmake)
use_wayland(wavetank)
target_precompile_headers(wavetank PRIVATE ${common_headers} <glm/glm.hpp> ui/imgui.hpp)
compile_by_folder(wavetank ${sources})
# The time goes into the kernels and the driver, so the interface is built for a short wait instead.
target_compile_options(wavetank PRIVATE $<$<CONFIG:Release>:-O1>)

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
embed(wavetank shader_files ${shaders})

file(GLOB thumbnails CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/thumbnails/*.png)
embed(wavetank thumbnail_files ${thumbnails})

foreach(font Inter-Regular.otf Inter-Medium.otf Inter-SemiBold.otf forkawesome-webfont.ttf)
  find_file(WAVETANK_FONT_${font} ${font} REQUIRED PATHS /usr/share/fonts /usr/local/share/fonts
            PATH_SUFFIXES opentype/inter truetype/fork-awesome inter rsms-inter-fonts OTF TTF)
  list(APPEND fonts ${WAVETANK_FONT_${font}})
endforeach()
embed(wavetank font_files ${fonts})
