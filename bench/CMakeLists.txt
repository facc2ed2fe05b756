# For the tests and the linter. bench.py builds its own copy.
add_executable(workloads workloads.cpp)
set_target_properties(workloads PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(workloads PRIVATE OpenCL)

# For the linter alone: `gridsan run` builds these.
add_library(language_workloads OBJECT languages/metal.mm languages/sycl.cpp)
target_include_directories(language_workloads SYSTEM PRIVATE
                           ${PROJECT_SOURCE_DIR}/include/metal-host ${PROJECT_SOURCE_DIR}/include/sycl)
set_property(SOURCE languages/metal.mm PROPERTY COMPILE_OPTIONS -fobjc-runtime=gnustep-2.0 -fblocks -fobjc-arc)
