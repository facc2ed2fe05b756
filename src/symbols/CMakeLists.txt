gridsan_layer(symbols USES findings LINKS gridsan_llvm)
