# Run with -P: writes what is installed beside the command and must agree with it, by asking it.
# It takes SKIT, TEMPLATE, FOLDER and PROJECT_VERSION.

function(ask result)
  execute_process(COMMAND ${SKIT} ${ARGN} OUTPUT_VARIABLE answer COMMAND_ERROR_IS_FATAL ANY)
  set(${result} "${answer}" PARENT_SCOPE)
endfunction()

foreach(kind show script episode timeline clips edit outline)
  ask(schema schema ${kind})
  file(WRITE ${FOLDER}/schemas/${kind}.schema.json "${schema}")
endforeach()

# --help gives each command a line of usage, and under that a summary.
ask(help --help)
string(REGEX MATCH "\n  [a-z].*\n      [^\n]*" commands "${help}")
string(REPLACE "-" "\\-" commands "${commands}")
string(REGEX REPLACE "\n  ([a-z]+)([^\n]*)\n      " "\n.TP\n\\\\fB\\1\\\\fR\\2\n" commands "${commands}")
string(STRIP "${commands}" commands)
configure_file(${TEMPLATE} ${FOLDER}/skit.1 @ONLY)
