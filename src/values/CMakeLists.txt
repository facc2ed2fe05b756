gridsan_layer(values USES core)
