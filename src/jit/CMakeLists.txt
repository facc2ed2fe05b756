gridsan_layer(jit USES passes LINKS gridsan_llvm)
