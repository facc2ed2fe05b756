gridsan_layer(check USES analysis core values)
