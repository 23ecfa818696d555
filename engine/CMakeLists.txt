file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
if(WAVETANK_GDAL)
  list(FILTER sources EXCLUDE REGEX "/files/gdal/absent.cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "/files/gdal/")
  list(APPEND sources ${CMAKE_CURRENT_SOURCE_DIR}/files/gdal/absent.cpp)
endif()
add_library(engine STATIC ${sources})
target_link_libraries(engine PUBLIC kernels fmt::fmt PRIVATE tomlplusplus::tomlplusplus PkgConfig::kissfft PkgConfig::stb
                      PkgConfig::sndfile PkgConfig::mseed ${WAVETANK_LIBCSV} ${WAVETANK_LIBZIP} ${CMAKE_DL_LIBS})
target_precompile_headers(engine PRIVATE ${common_headers})
compile_by_folder(engine ${sources})

# It is not linked, but loaded by its name when a file needs it.
if(WAVETANK_GDAL)
  find_package(GDAL CONFIG REQUIRED)
  set_source_files_properties(files/gdal/library.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    COMPILE_DEFINITIONS WT_GDAL_LIBRARY="$<TARGET_SONAME_FILE_NAME:GDAL::GDAL>")
  target_include_directories(engine SYSTEM PRIVATE $<TARGET_PROPERTY:GDAL::GDAL,INTERFACE_INCLUDE_DIRECTORIES>)
endif()

file(GLOB scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/scenes/*.toml)
embed(engine scene_files ${scenes})
embed(engine material_files ${PROJECT_SOURCE_DIR}/assets/materials.toml)
file(GLOB planets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/planets/*.nd)
embed(engine planet_files ${planets})
embed(engine world_files ${PROJECT_SOURCE_DIR}/assets/world/etopo5.png)
embed(engine town_files ${PROJECT_SOURCE_DIR}/assets/towns/towns.tsv.gz)
