# What this machine has that bears on CUDA: cards, driver, toolkits and host compilers. It compiles nothing, so it is quick.
#
# As a script, `cmake -DRECORD=FILE -P survey.cmake` rewrites the file if any of that has changed. The build depends on the
# file, and so configures itself again.
cmake_minimum_required(VERSION 3.25)

if(NOT DEFINED toolkit_folders)
  set(toolkit_folders /usr/local/cuda /usr/local/cuda-* /opt/cuda /opt/cuda-*)
endif()

# What a program prints, or nothing if it is missing or fails.
function(output_of result)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output RESULT_VARIABLE status ERROR_QUIET TIMEOUT 30)
  if(NOT status EQUAL 0)
    set(output "")
  endif()
  set(${result} "${output}" PARENT_SCOPE)
endfunction()

# Each as "NAME, compute capability 8.6".
function(find_cards result)
  output_of(lines nvidia-smi --query-gpu=name,compute_cap --format=csv,noheader)
  string(REGEX MATCHALL "[^\n,;]+, *[0-9]+\\.[0-9]" cards "${lines}")
  list(TRANSFORM cards REPLACE ", *" ", compute capability ")
  list(REMOVE_DUPLICATES cards)
  set(${result} "${cards}" PARENT_SCOPE)
endfunction()

# The newest CUDA that the driver supports, such as 12.2.
function(find_driver result)
  output_of(table nvidia-smi)
  string(REGEX MATCH "CUDA[A-Z ]* Version *: *([0-9]+\\.[0-9]+)" found "${table}")
  set(${result} "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()

function(find_toolkit_version result nvcc)
  output_of(text ${nvcc} --version)
  string(REGEX MATCH "release ([0-9]+\\.[0-9]+)" found "${text}")
  set(${result} "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()

# The files that match some patterns, each once. Of those that match one pattern, the highest version comes first.
function(find_programs result)
  set(programs "")
  set(seen "")
  foreach(pattern ${ARGN})
    file(GLOB matches LIST_DIRECTORIES false ${pattern})
    list(SORT matches COMPARE NATURAL ORDER DESCENDING)
    foreach(program ${matches})
      file(REAL_PATH ${program} real)
      if(NOT real IN_LIST seen)
        list(APPEND programs ${program})
        list(APPEND seen ${real})
      endif()
    endforeach()
  endforeach()
  set(${result} "${programs}" PARENT_SCOPE)
endfunction()

# Sets cards, driver, toolkits and host_compilers, and survey to a text that holds them all.
function(survey_machine)
  find_cards(cards)
  find_driver(driver)
  cmake_path(CONVERT "$ENV{PATH}" TO_CMAKE_PATH_LIST path)
  list(FILTER path INCLUDE REGEX ^/)
  list(TRANSFORM path APPEND /nvcc OUTPUT_VARIABLE on_path)
  list(TRANSFORM toolkit_folders APPEND /bin/nvcc OUTPUT_VARIABLE in_folders)
  find_programs(toolkits ${on_path} ${in_folders})
  list(TRANSFORM path APPEND "/g++-[0-9]*" OUTPUT_VARIABLE patterns)
  find_programs(host_compilers ${patterns})

  output_of(gcc g++ -dumpfullversion)
  set(survey "cards: ${cards}\ndriver: ${driver}\nhost compilers: ${host_compilers}\ng++: ${gcc}\n")
  foreach(nvcc ${toolkits})
    find_toolkit_version(version ${nvcc})
    string(APPEND survey "${nvcc}: ${version}\n")
  endforeach()
  return(PROPAGATE cards driver toolkits host_compilers survey)
endfunction()

function(write_if_changed file text)
  file(CONFIGURE OUTPUT ${file} CONTENT "@text@" @ONLY)
endfunction()

if(CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
  survey_machine()
  write_if_changed(${RECORD} "${survey}")
endif()
