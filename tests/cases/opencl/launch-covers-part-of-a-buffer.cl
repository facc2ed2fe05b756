// With no guard, the launch alone says how much of `y` is meant, and the rest may be other data. With one,
// `n` says that the launch falls short. So does a tail that holds nothing, or that whole groups would fill.
// RUN(part): gridsan launch %s --threads 64 --group-size 32 --arg y=191:iota --arg n=64 --werror
// RUN(guarded): gridsan launch %s -DGUARD --threads 64 --group-size 32 --arg y=191:iota --arg n=191
// RUN(cleared): gridsan launch %s --threads 64 --group-size 32 --arg y=191:zeros --arg n=191
// RUN(whole): gridsan launch %s --threads 64 --group-size 32 --arg y=192:iota --arg n=192
kernel void twice(global int *y, int n) {
    const int i = get_global_id(0);
#ifdef GUARD
    if (i >= n) return;
#endif
    y[i] *= 2; // EXPECT-WARNING(guarded,cleared,whole): incomplete-coverage
}
