# Compiles through ccache where it is installed, unless another launcher has been named.
option(WAVETANK_CCACHE "Compile through ccache, if it is installed" ON)
find_program(WAVETANK_CCACHE_PROGRAM ccache)
if(NOT WAVETANK_CCACHE OR NOT WAVETANK_CCACHE_PROGRAM OR CMAKE_CXX_COMPILER_LAUNCHER)
  return()
endif()

# Without the sloppiness, it caches nothing that uses a precompiled header. The base folder lets clones share objects.
# Its depend mode stays off, since that would not see the files that embed() has the assembler read.
set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_NODEPEND=1
    CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${WAVETANK_CCACHE_PROGRAM})
if(NOT CMAKE_CUDA_COMPILER_LAUNCHER)
  set(CMAKE_CUDA_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()
add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-Xclang -fno-pch-timestamp>")
