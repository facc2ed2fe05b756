# What every user of the Khronos headers here needs: all of OpenCL, with no call marked as deprecated.
add_library(gridsan_opencl_headers INTERFACE)
target_compile_definitions(gridsan_opencl_headers INTERFACE CL_TARGET_OPENCL_VERSION=300)
foreach(version 1_0 1_1 1_2 2_0 2_1 2_2)
  target_compile_definitions(gridsan_opencl_headers INTERFACE CL_USE_DEPRECATED_OPENCL_${version}_APIS)
endforeach()

# The ICD.
gridsan_api_library(opencl gridsan-opencl LOADED)
target_compile_definitions(gridsan_api_opencl PRIVATE GRIDSAN_VERSION="${PROJECT_VERSION}")
target_link_libraries(gridsan_api_opencl PRIVATE gridsan_api_common gridsan_opencl_headers)
