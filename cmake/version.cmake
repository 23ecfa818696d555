# What `wavetank --version` says of this build: its commit, its compiler and its optional parts.
set(commit unknown)
if(EXISTS ${PROJECT_SOURCE_DIR}/.git)
  execute_process(COMMAND git log -1 "--format=%h of %cs" WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} ERROR_QUIET
                  OUTPUT_VARIABLE head OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(head)
    set(commit ${head})
  endif()
endif()
# This log grows whenever another commit is checked out or made.
if(EXISTS ${PROJECT_SOURCE_DIR}/.git/logs/HEAD)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/.git/logs/HEAD)
endif()

set(compiler "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")

set(parts "without CUDA")
if(WAVETANK_CUDA)
  list(JOIN CMAKE_CUDA_ARCHITECTURES " " cards)
  string(REPLACE -real "" cards ${cards})
  set(parts "with CUDA ${CUDAToolkit_VERSION_MAJOR}.${CUDAToolkit_VERSION_MINOR} (${cards})")
endif()
foreach(part GDAL MPI)
  if(WAVETANK_${part})
    string(APPEND parts ", with ${part}")
  else()
    string(APPEND parts ", without ${part}")
  endif()
endforeach()
