gridsan_layer(engine USES profiles LINKS Threads::Threads)
