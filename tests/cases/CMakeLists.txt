file(GLOB cases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*)
foreach(case IN LISTS cases)
  # A file with no run of its own is a header or a kernel that a case uses.
  file(STRINGS ${case} runs REGEX "(//|#) RUN[(:]")
  if(runs)
    add_test(NAME cases/${case}
             COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/run_cases.py $<TARGET_FILE:gridsan>
                     ${CMAKE_CURRENT_SOURCE_DIR}/${case})
    set_tests_properties(cases/${case} PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endforeach()
