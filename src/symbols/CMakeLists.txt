gridsan_layer(symbols USES findings LINKS gridsan_llvm ${CMAKE_DL_LIBS})
