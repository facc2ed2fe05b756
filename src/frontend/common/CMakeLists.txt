gridsan_layer(frontend_common USES ir LINKS gridsan_clang)
