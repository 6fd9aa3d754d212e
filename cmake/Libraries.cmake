# Each source is compiled once, and goes into up to three libraries:
#   skit_core       static and not installed, for the command and the unit tests
#   libskit-motion  for games: base, motion and the stock clips
#   libskit         all of include/skit

include(GNUInstallDirs)

file(GLOB_RECURSE motion_sources CONFIGURE_DEPENDS src/base/*.c src/motion/*.c)
file(GLOB_RECURSE film_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER film_sources EXCLUDE REGEX "/src/(cli|mcp|studio)/[^/]*$")
list(REMOVE_ITEM film_sources ${motion_sources})

file(GLOB clip_data CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} data/clips/*.json)
file(GLOB_RECURSE all_data CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} data/*.json)
file(GLOB shaders CONFIGURE_DEPENDS src/render/shaders/*.vert src/render/shaders/*.frag
     src/render/shaders/*.comp)
skit_embed_data(clip_data_source clips skit_data ${clip_data})
skit_embed_data(all_data_source all skit_data ${all_data})
skit_compile_shaders(shader_headers ${shaders})

add_library(motion_objects OBJECT ${motion_sources})
target_include_directories(motion_objects PUBLIC include src)
target_link_libraries(motion_objects PUBLIC PkgConfig::BASE m)
set_source_files_properties(src/motion/baked_scalar.c PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)

add_library(film_objects OBJECT ${film_sources} ${all_data_source} ${shader_headers})
target_include_directories(film_objects PUBLIC include src)
target_include_directories(film_objects SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(film_objects PUBLIC PkgConfig::BASE PkgConfig::FILM ${FLITE_LIBRARIES}
                                          Threads::Threads m)

add_library(skit_core STATIC)
target_link_libraries(skit_core PUBLIC film_objects motion_objects)

# The pkg-config files name their prefix from their own place, so an installed tree can be moved.
set(pc_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pc_to_headers ${pc_folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})

# Makes and installs libNAME.so, as the target libNAME, and NAME.pc. Whatever links to the target
# sees the public headers and no others.
function(skit_shared_library name description)
  add_library(lib${name} SHARED)
  target_link_libraries(lib${name} PRIVATE ${ARGN})
  target_include_directories(lib${name} INTERFACE include)
  target_link_options(lib${name} PRIVATE -Wl,--no-undefined)
  set_target_properties(lib${name} PROPERTIES OUTPUT_NAME ${name} VERSION ${PROJECT_VERSION}
                                              SOVERSION ${PROJECT_VERSION_MAJOR})
  configure_file(cmake/library.pc.in ${name}.pc @ONLY)
  install(TARGETS lib${name})
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

add_library(clip_objects OBJECT ${clip_data_source})
target_link_libraries(clip_objects PRIVATE motion_objects)
skit_shared_library(skit-motion "Layered clips on any rig, and game figures" motion_objects
                    clip_objects)

# Neither keeps any state between calls that the other could miss, so a program may link both.
skit_shared_library(skit "Turns a screenplay into a voiced cartoon" film_objects motion_objects)

install(DIRECTORY include/skit TYPE INCLUDE)
