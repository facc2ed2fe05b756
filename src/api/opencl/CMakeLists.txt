gridsan_layer(api_opencl USES runtime)
