gridsan_layer(frontend_sycl USES frontend_cuda LINKS gridsan_llvm)
