gridsan_layer(frontend_opencl USES profiles frontend_builtins LINKS gridsan_clang Threads::Threads)
