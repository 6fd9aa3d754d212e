# What is built into the binary: the stock library, the shaders and the studio's page.

set(generated ${PROJECT_BINARY_DIR}/generated)

# Makes a C file that holds the given files, named from the project's root, and defines
# SYMBOL_get_resource().
function(skit_embed_data result name symbol)
  list(TRANSFORM ARGN REPLACE "(.+)" "<file>\\1</file>" OUTPUT_VARIABLE entries)
  list(JOIN entries "\n" entries)
  set(stem ${generated}/${name}_data)
  file(CONFIGURE OUTPUT ${stem}.xml
       CONTENT "<gresources><gresource prefix=\"/\">\n${entries}\n</gresource></gresources>\n")
  add_custom_command(
    OUTPUT ${stem}.c
    COMMAND ${GLIB_COMPILE_RESOURCES} --generate-source --internal
            --c-name ${symbol} --target ${stem}.c ${stem}.xml
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    DEPENDS ${stem}.xml ${ARGN})
  set_source_files_properties(${stem}.c PROPERTIES COMPILE_OPTIONS -w)
  set(${result} ${stem}.c PARENT_SCOPE)
endfunction()

# Compiles each NAME.frag to "shaders/NAME.frag.inc": SPIR-V words, as a C initializer.
function(skit_compile_shaders result)
  file(MAKE_DIRECTORY ${generated}/shaders)
  foreach(shader ${ARGN})
    cmake_path(GET shader FILENAME name)
    set(header ${generated}/shaders/${name}.inc)
    add_custom_command(
      OUTPUT ${header}
      COMMAND ${GLSLC} -O -Werror -mfmt=c -MD -MF ${header}.d -o ${header} ${shader}
      DEPENDS ${shader}
      DEPFILE ${header}.d)
    list(APPEND headers ${header})
  endforeach()
  set(${result} ${headers} PARENT_SCOPE)
endfunction()
