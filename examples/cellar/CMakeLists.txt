add_executable(cellar main.c game.c screen.c room.c people.c head.c letters.c paint.c)
target_link_libraries(cellar PRIVATE libskit-motion PkgConfig::SDL2 m)
set_target_properties(cellar PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
