gridsan_layer(support LINKS Threads::Threads)
