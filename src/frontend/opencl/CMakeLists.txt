gridsan_layer(frontend_opencl USES profiles ir LINKS gridsan_clang gridsan_device_opencl Threads::Threads)
