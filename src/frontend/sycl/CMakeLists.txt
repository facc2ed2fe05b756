gridsan_layer(frontend_sycl USES cache frontend_cuda LINKS gridsan_llvm)
