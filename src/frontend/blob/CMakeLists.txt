# What CUDA and SYCL share: their device code is built with the host program, and travels in it as bitcode.
gridsan_layer(frontend_blob USES frontend_common LINKS gridsan_llvm)
