gridsan_layer(cache USES support LINKS gridsan_llvm)
