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
pkg_check_modules(portaudio REQUIRED IMPORTED_TARGET portaudio-2.0)
find_library(WAVETANK_LIBSTEMMER stemmer REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui stb)
# Each of its versions changes its interface; ui/imgui.hpp bridges those that are known.
execute_process(COMMAND ${PKG_CONFIG_EXECUTABLE} --exists "imgui >= 1.86" "imgui < 1.93" RESULT_VARIABLE is_unknown)
if(is_unknown)
  message(FATAL_ERROR "wavetank builds with Dear ImGui 1.86 to 1.92, and this is ${imgui_imgui_VERSION}. "
                      "Put the folder with another one's imgui.pc in PKG_CONFIG_PATH.")
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
add_library(app STATIC ${sources})
target_compile_definitions(app PUBLIC GLFW_INCLUDE_NONE)
include(${PROJECT_SOURCE_DIR}/cmake/version.cmake)
set_source_files_properties(commands/version.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_DEFINITIONS
  "WT_VERSION=\"${PROJECT_VERSION}\";WT_COMMIT=\"${commit}\";WT_COMPILER=\"${compiler}\";WT_PARTS=\"${parts}\"")
target_link_libraries(app PUBLIC engine glad glfw glm::glm PkgConfig::egl PkgConfig::imgui
                          PRIVATE nlohmann_json::nlohmann_json PkgConfig::portaudio ${WAVETANK_LIBSTEMMER} ${CMAKE_DL_LIBS})
include(${PROJECT_SOURCE_DIR}/cmake/wayland.cmake)
use_wayland(app)
target_precompile_headers(app PRIVATE ${common_headers} <glm/glm.hpp> ui/imgui.hpp)
compile_by_folder(app ${sources})

add_executable(wavetank main.cpp)
target_link_libraries(wavetank PRIVATE app CLI11::CLI11)

# The time goes into the kernels and the driver, so the interface is built for a short wait instead.
foreach(target app wavetank)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
embed(app shader_files ${shaders})

file(GLOB thumbnails CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/thumbnails/*.png)
embed(app thumbnail_files ${thumbnails})
embed(app synonym_files ${PROJECT_SOURCE_DIR}/assets/synonyms.txt)

foreach(font Inter-Regular.otf Inter-Medium.otf Inter-SemiBold.otf forkawesome-webfont.ttf)
  find_file(WAVETANK_FONT_${font} ${font} REQUIRED PATHS /usr/share/fonts /usr/local/share/fonts
            PATH_SUFFIXES opentype/inter truetype/fork-awesome inter rsms-inter-fonts OTF TTF)
  list(APPEND fonts ${WAVETANK_FONT_${font}})
endforeach()
embed(app font_files ${fonts})
