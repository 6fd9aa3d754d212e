find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

pkg_check_modules(BASE REQUIRED IMPORTED_TARGET gio-2.0 jansson)
pkg_check_modules(FILM REQUIRED IMPORTED_TARGET gdk-pixbuf-2.0 libgif
                  libxml-2.0 vulkan pangocairo fontconfig librsvg-2.0 libxxhash libavcodec
                  libavformat libavutil libswresample libebur128 x264 espeak-ng libcurl)

# Only cglm's inline functions are used, so there is nothing to link.
pkg_check_modules(CGLM REQUIRED cglm)
include_directories(SYSTEM ${CGLM_INCLUDE_DIRS})

# Flite has no pkg-config file.
foreach(name flite_cmu_us_slt flite_cmu_us_rms flite_cmu_us_awb flite_usenglish flite_cmulex flite)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  list(APPEND FLITE_LIBRARIES ${${name}_LIBRARY})
endforeach()

find_program(GLSLC glslc REQUIRED)
find_program(GLIB_COMPILE_RESOURCES glib-compile-resources REQUIRED)
