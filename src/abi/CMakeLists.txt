gridsan_layer(abi)
