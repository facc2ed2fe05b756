gridsan_layer(toolchain USES core)
