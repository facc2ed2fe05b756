find_package(OpenCL REQUIRED)

# These call the system's loader, as a user's program does. Findings name their lines.
gridsan_unit_tests(api_opencl gridsan_findings gridsan_opencl_headers OpenCL::OpenCL)
target_compile_definitions(api_opencl_tests PRIVATE GRIDSAN_ICD="$<TARGET_FILE:gridsan_api_opencl>")
target_compile_options(api_opencl_tests PRIVATE -O0 -gline-tables-only)
add_dependencies(api_opencl_tests gridsan_api_opencl)
