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

# fuzz/mcp.c takes the place of the server's processes and streams.
file(GLOB readers CONFIGURE_DEPENDS fuzz/*.c ../src/mcp/*.c)
list(FILTER readers EXCLUDE REGEX "/(libfuzzer|jobs|server|worker)\\.c$")
add_library(readers OBJECT ${readers})
target_link_libraries(readers PUBLIC test_support)
target_link_libraries(test_readers PRIVATE readers)

# Only clang can link it, but here it meets our warnings and analyser.
add_library(fuzz_entry OBJECT fuzz/libfuzzer.c)
target_link_libraries(fuzz_entry PUBLIC readers)
if(SKIT_FUZZ)
  add_executable(fuzz_readers)
  target_link_libraries(fuzz_readers PRIVATE fuzz_entry readers -fsanitize=fuzzer)
endif()
