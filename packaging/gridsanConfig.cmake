# find_package(gridsan) gives the executable gridsan::gridsan, and:
#
#   gridsan_add_test(NAME <name> COMMAND <target or program> [<argument>...] [OPTIONS <option>...])
#   gridsan_add_test(NAME <name> SOURCES <source>... [ARGS <argument>...] [OPTIONS <option>...])
#
# Each adds a test that fails if `gridsan run` finds an error, cannot check something, or sees no launch.
if(NOT TARGET gridsan::gridsan)
  get_filename_component(_gridsan_program "${CMAKE_CURRENT_LIST_DIR}/../../gridsan/bin/gridsan" ABSOLUTE)
  add_executable(gridsan::gridsan IMPORTED)
  set_target_properties(gridsan::gridsan PROPERTIES IMPORTED_LOCATION "${_gridsan_program}")
  unset(_gridsan_program)
endif()

function(gridsan_add_test)
  cmake_parse_arguments(PARSE_ARGV 0 test "" NAME "COMMAND;SOURCES;ARGS;OPTIONS")
  if(NOT test_NAME OR test_UNPARSED_ARGUMENTS OR (test_COMMAND AND test_SOURCES)
     OR NOT (test_COMMAND OR test_SOURCES))
    message(FATAL_ERROR "gridsan_add_test needs a NAME, and either a COMMAND or SOURCES")
  endif()
  set(sources "")
  foreach(source IN LISTS test_SOURCES)
    get_filename_component(source "${source}" ABSOLUTE)
    list(APPEND sources "${source}")
  endforeach()
  if(test_COMMAND)
    list(POP_FRONT test_COMMAND program)
    if(TARGET "${program}")
      set(program "$<TARGET_FILE:${program}>")
    endif()
    list(PREPEND test_COMMAND "${program}")
  endif()
  add_test(NAME "${test_NAME}"
           COMMAND gridsan::gridsan run --require-launch ${test_OPTIONS} ${sources} -- ${test_COMMAND} ${test_ARGS})
endfunction()
