gridsan_layer(frontend_metal USES frontend_builtins frontend_common jit LINKS gridsan_clang Threads::Threads)
