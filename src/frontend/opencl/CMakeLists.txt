gridsan_layer(frontend_opencl USES profiles frontend_builtins frontend_common cache LINKS gridsan_clang Threads::Threads)
