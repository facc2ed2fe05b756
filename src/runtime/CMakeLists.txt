gridsan_layer(runtime USES engine frontend_cuda frontend_metal frontend_opencl frontend_sycl jit symbols report)
