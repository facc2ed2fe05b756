gridsan_layer(frontend_ptx USES ir LINKS gridsan_llvm)
