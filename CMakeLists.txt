cmake_minimum_required(VERSION 3.21)
project(skit VERSION 0.1.0 LANGUAGES C)

option(SKIT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SKIT_WERROR "Make warnings errors" OFF)
option(SKIT_TESTS "Build the unit tests" OFF)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Contracted arithmetic rounds differently from one processor to the next.
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno)
add_compile_definitions(_GNU_SOURCE CGLM_ALL_UNALIGNED SKIT_VERSION="${PROJECT_VERSION}")
add_link_options(-Wl,--as-needed -Wl,--build-id)
if(SKIT_WERROR)
  add_compile_options(-Werror)
endif()
if(SKIT_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Libraries.cmake)

file(GLOB front_sources CONFIGURE_DEPENDS src/cli/*.c src/mcp/*.c src/studio/*.c)
file(GLOB page_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} src/studio/page/*.html
     src/studio/page/*.css src/studio/page/*.js src/studio/page/*.svg)
skit_embed_data(page_source page studio_page ${page_files})
pkg_check_modules(HTTP_SERVER REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.74)
add_executable(skit ${front_sources} ${page_source})
target_link_libraries(skit PRIVATE skit_core PkgConfig::HTTP_SERVER)
install(TARGETS skit)
include(cmake/Package.cmake)

add_executable(bench_motion bench/motion.c)
target_link_libraries(bench_motion PRIVATE skit_core)

pkg_check_modules(SDL2 IMPORTED_TARGET sdl2>=2.0.18)
if(SDL2_FOUND)
  add_subdirectory(examples/cellar)
endif()

if(SKIT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
