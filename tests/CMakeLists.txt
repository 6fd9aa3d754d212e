pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC SKIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(test_support PUBLIC -Wno-conversion -Wno-unused-parameter)
target_link_libraries(test_support PUBLIC skit_core PkgConfig::CMOCKA)

# Each unit/test_NAME.c is a program, and a CTest test called NAME.
file(GLOB programs CONFIGURE_DEPENDS unit/test_*.c)
foreach(source ${programs})
  cmake_path(GET source STEM program)
  string(REGEX REPLACE "^test_" "" name ${program})
  add_executable(${program} ${source})
  target_link_libraries(${program} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${program})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT
    "G_SLICE=always-malloc;LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.supp")
endforeach()

# cli/test_install.py runs them against the installed library. Here they meet our warnings and analyser.
add_library(api_programs OBJECT ../examples/api/retake.c frozen/program.c)
target_include_directories(api_programs PRIVATE ../include)

add_library(fuzz_support OBJECT fuzz/fuzz.c fuzz/alter.c)
target_include_directories(fuzz_support PUBLIC .)
target_compile_definitions(fuzz_support PUBLIC SKIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(fuzz_support PUBLIC -Wno-conversion -Wno-unused-parameter)
target_link_libraries(fuzz_support PUBLIC motion_objects)

add_library(motion_readers OBJECT fuzz/motion.c)
target_link_libraries(motion_readers PUBLIC fuzz_support)

# fuzz/mcp.c takes the place of the server's processes and streams.
file(GLOB server CONFIGURE_DEPENDS ../src/mcp/*.c)
list(FILTER server EXCLUDE REGEX "/(jobs|server|worker)\\.c$")
add_library(film_readers OBJECT fuzz/screenplays.c fuzz/documents.c fuzz/mcp.c ${server})
target_link_libraries(film_readers PUBLIC fuzz_support skit_core)
target_link_libraries(test_readers PRIVATE fuzz_support motion_readers film_readers)

# Makes fuzz_READER, from these libraries.
function(skit_fuzzer reader)
  add_executable(fuzz_${reader} fuzz/libfuzzer.c)
  target_compile_definitions(fuzz_${reader} PRIVATE FUZZ_READER=fuzz_${reader})
  target_link_libraries(fuzz_${reader} PRIVATE fuzz_support ${ARGN} -fsanitize=fuzzer)
endfunction()

if(SKIT_FUZZ)
  foreach(reader fountain fdx action show episode timeline edit mcp)
    skit_fuzzer(${reader} film_readers)
  endforeach()
  # These need only the motion kit, which is an eighth of the build.
  foreach(reader clips gltf figure)
    skit_fuzzer(${reader} motion_readers motion_objects clip_objects)
  endforeach()
else()
  # Only clang can link it, but here it meets our warnings and analyser.
  add_library(fuzz_entry OBJECT fuzz/libfuzzer.c)
  target_compile_definitions(fuzz_entry PRIVATE FUZZ_READER=fuzz_clips)
  target_link_libraries(fuzz_entry PRIVATE fuzz_support)
endif()
