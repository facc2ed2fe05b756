gridsan_layer(frontend_builtins USES ir LINKS gridsan_llvm gridsan_device)
