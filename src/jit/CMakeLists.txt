gridsan_layer(jit USES cache passes LINKS gridsan_llvm)
