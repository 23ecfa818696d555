# Compiler settings that every target shares.
add_library(wavetank_options INTERFACE)
target_include_directories(wavetank_options INTERFACE ${PROJECT_SOURCE_DIR})

# Contraction is off so that a cell rounds the same way in every loop that computes it; replay depends on that.
# Designated initialisers leave fields at their defaults on purpose.
target_compile_options(wavetank_options INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wno-missing-field-initializers;-ffp-contract=off;-fno-math-errno>"
  "$<$<COMPILE_LANGUAGE:CUDA>:--fmad=false;--ftz=true;--expt-relaxed-constexpr;-Xcompiler=-Wall,-ffp-contract=off>")
if(WAVETANK_WERROR)
  target_compile_options(wavetank_options INTERFACE
    $<$<COMPILE_LANGUAGE:CXX>:-Werror> $<$<COMPILE_LANGUAGE:CUDA>:--Werror=all-warnings>)
endif()

if(WAVETANK_SANITIZE OR WAVETANK_FUZZ)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  set(checked "$<AND:$<COMPILE_LANGUAGE:CXX>,$<NOT:$<BOOL:$<TARGET_PROPERTY:WAVETANK_UNCHECKED>>>>")
  target_compile_options(wavetank_options INTERFACE "$<${checked}:${sanitizers};-g1>")
  # A loop with a check at each access cannot be vectorised, as `omp simd` asks.
  target_compile_options(wavetank_options INTERFACE $<$<COMPILE_LANG_AND_ID:CXX,Clang>:-Wno-pass-failed>)
  target_compile_definitions(wavetank_options INTERFACE _GLIBCXX_ASSERTIONS)
  target_link_options(wavetank_options INTERFACE ${sanitizers})
endif()

# Parsing these takes most of the time of a typical file, so each target precompiles them.
set(common_headers <algorithm> <cmath> <filesystem> <functional> <map> <memory> <optional> <span> <string> <variant>
                   <vector> <fmt/format.h>)

# Most of the rest goes into the project's own headers and their templates, so a folder's files are compiled as one.
function(compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${WAVETANK_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(source ${ARGN})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
endfunction()
