gridsan_layer(runtime USES engine frontend_cuda frontend_metal frontend_opencl frontend_sycl jit symbols report)
target_include_directories(gridsan_runtime SYSTEM PRIVATE ${PROJECT_SOURCE_DIR}/include/public)
