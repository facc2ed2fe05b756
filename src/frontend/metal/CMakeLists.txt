gridsan_layer(frontend_metal USES frontend_builtins frontend_common cache LINKS gridsan_clang Threads::Threads)
