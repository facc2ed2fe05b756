gridsan_layer(support)
