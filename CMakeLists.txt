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
add_link_options(-Wl,--as-needed)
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

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
list(FILTER sources EXCLUDE REGEX "/src/cli/[^/]*$")
file(GLOB_RECURSE data CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} data/*.json)
file(GLOB shaders CONFIGURE_DEPENDS src/render/shaders/*.vert src/render/shaders/*.frag
     src/render/shaders/*.comp)
skit_embed_data(data_source all ${data})
skit_compile_shaders(shader_headers ${shaders})

add_library(skit_core STATIC ${sources} ${data_source} ${shader_headers})
target_include_directories(skit_core PUBLIC include src)
target_include_directories(skit_core SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(skit_core PUBLIC PkgConfig::BASE PkgConfig::FILM ${FLITE_LIBRARIES}
                                       Threads::Threads m)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
if(cli_sources)
  add_executable(skit ${cli_sources})
  target_link_libraries(skit PRIVATE skit_core)
endif()

if(SKIT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
