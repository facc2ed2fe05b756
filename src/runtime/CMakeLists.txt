gridsan_layer(runtime USES engine frontend_cuda frontend_opencl jit symbols report)
