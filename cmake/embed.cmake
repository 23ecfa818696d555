# Compiles files into a target, and defines `std::span<const wt::EmbeddedFile> wt::<function>()` to list them.
# The assembler reads them, which takes no time however large they are.
function(embed target function)
  set(index 0)
  foreach(path ${ARGN})
    get_filename_component(name ${path} NAME)
    set(symbol ${function}_${index})
    string(APPEND blobs "asm(R\"(.pushsection .rodata\n.balign 16\n${symbol}: .incbin \"${path}\"\n${symbol}_end:\n.popsection)\");\n"
                        "extern \"C\" const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND entries "        {\"${name}\", {${symbol}, ${symbol}_end}},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "engine/base/embedded.hpp"
@blobs@
namespace wt {
std::span<const EmbeddedFile> @function@() {
    static const EmbeddedFile files[] = {
@entries@    };
    return files;
}
}
]])
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${ARGN}" SKIP_PRECOMPILE_HEADERS ON)
  target_sources(${target} PRIVATE ${source})
endfunction()
