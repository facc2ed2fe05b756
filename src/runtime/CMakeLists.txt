gridsan_layer(runtime USES engine frontend_opencl jit symbols report)
