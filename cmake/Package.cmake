# What is installed beside the command and the libraries, and the .deb that `cpack` makes of it all.

set(described ${PROJECT_BINARY_DIR}/described)
add_custom_command(
  OUTPUT ${described}/skit.1
  COMMAND ${CMAKE_COMMAND} -DSKIT=$<TARGET_FILE:skit> -DFOLDER=${described}
          -DTEMPLATE=${PROJECT_SOURCE_DIR}/packaging/skit.1.in -DPROJECT_VERSION=${PROJECT_VERSION}
          -P ${PROJECT_SOURCE_DIR}/cmake/Describe.cmake
  DEPENDS skit packaging/skit.1.in cmake/Describe.cmake)
add_custom_target(manual_page ALL DEPENDS ${described}/skit.1)

install(FILES ${described}/skit.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(DIRECTORY ${described}/schemas examples DESTINATION ${CMAKE_INSTALL_DATADIR}/skit)
install(FILES packaging/skit.bash RENAME skit
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(PROGRAMS scripts/setup-piper TYPE BIN RENAME skit-setup-piper)
install(FILES README.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Skit developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "turns a screenplay into a voiced cartoon")
set(CPACK_PACKAGE_DESCRIPTION
    "Skit casts, stages, cuts and mixes a Fountain or Final Draft screenplay.
Its motion kit gives games layered, checked clips on their own rigs.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION video)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# What is loaded by name, and so is not found from the binaries.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "mesa-vulkan-drivers | vulkan-icd, fonts-quicksand, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-noto-core, fonts-wqy-microhei, fonts-noto-color-emoji")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "python3-venv, slurm-client")
include(CPack)
