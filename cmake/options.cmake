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

# Parsing these takes most of the time of a typical file, so each target precompiles them.
set(common_headers <algorithm> <cmath> <filesystem> <functional> <map> <memory> <optional> <span> <string> <variant>
                   <vector> <fmt/format.h>)
