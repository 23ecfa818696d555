# Where GLFW can speak Wayland, the program speaks a little of it too: see app/ui/wayland.hpp.
function(use_wayland target)
  include(CheckFunctionExists)
  set(CMAKE_REQUIRED_LIBRARIES glfw)
  set(CMAKE_REQUIRED_QUIET ON)
  unset(glfw_has_wayland CACHE)  # GLFW may have been upgraded
  check_function_exists(glfwGetWaylandDisplay glfw_has_wayland)
  if(NOT glfw_has_wayland)
    return()
  endif()

  pkg_check_modules(wayland REQUIRED IMPORTED_TARGET wayland-client wayland-protocols wayland-scanner)
  pkg_get_variable(protocols wayland-protocols pkgdatadir)
  pkg_get_variable(scanner wayland-scanner wayland_scanner)
  set(protocol ${protocols}/stable/presentation-time/presentation-time.xml)
  set(folder ${PROJECT_BINARY_DIR}/wayland)
  add_custom_command(OUTPUT ${folder}/presentation-time.h ${folder}/presentation-time.c DEPENDS ${protocol}
    COMMAND ${scanner} client-header ${protocol} ${folder}/presentation-time.h
    COMMAND ${scanner} private-code ${protocol} ${folder}/presentation-time.c)
  add_library(wayland_protocols STATIC ${folder}/presentation-time.c)
  target_include_directories(wayland_protocols SYSTEM PUBLIC ${folder})
  target_compile_definitions(wayland_protocols INTERFACE WT_HAS_WAYLAND=1)
  target_link_libraries(wayland_protocols PUBLIC PkgConfig::wayland)
  target_link_libraries(${target} PRIVATE wayland_protocols)
endfunction()
