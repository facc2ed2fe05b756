gridsan_layer(ir USES abi support LINKS gridsan_llvm)
