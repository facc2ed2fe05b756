gridsan_unit_tests(symbols gridsan_symbols)
# With optimisation on, so that the tests meet inlined frames.
set_source_files_properties(host_caller_test.cpp PROPERTIES COMPILE_OPTIONS "-O2;-g;-fno-optimize-sibling-calls")

add_library(symbols_probe MODULE python/probe.cpp)
set_target_properties(symbols_probe PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(symbols_probe PRIVATE gridsan_symbols)
add_test(NAME symbols_python
         COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/python/script_lines.py $<TARGET_FILE:symbols_probe>)
