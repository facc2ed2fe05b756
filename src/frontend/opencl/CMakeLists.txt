gridsan_layer(frontend_opencl USES ir LINKS gridsan_clang gridsan_device_opencl Threads::Threads)
