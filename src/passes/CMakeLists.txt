gridsan_layer(passes USES ir LINKS gridsan_llvm)
