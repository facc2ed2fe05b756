# For the tests and the linter. bench.py builds its own copy.
add_executable(workloads workloads.cpp)
set_target_properties(workloads PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(workloads PRIVATE OpenCL)
