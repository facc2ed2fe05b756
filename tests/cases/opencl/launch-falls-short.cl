// A launch that stops before the end of its output is reported only if more threads would have gone on.
// RUN(short): gridsan launch %s --kernel twice --threads 960 --group-size 64 --arg in=1000:iota --arg out=1000 --arg n=1000
// RUN(filled): gridsan launch %s --kernel twice --threads 960 --group-size 64 --arg in=1000:iota --arg out=1000:zeros --arg n=1000
// RUN(spare): gridsan launch %s --kernel twice --threads 960 --group-size 64 --arg in=1000:iota --arg out=1000 --arg n=960 --werror
// RUN(whole): gridsan launch %s --kernel twice --threads 1024 --group-size 64 --arg in=1000:iota --arg out=1000 --arg n=1000 --werror
// RUN(rows): gridsan launch %s --kernel plane --threads 16,8 --group-size 8,8 --arg out=16*12 --arg width=16 --arg height=12
// RUN(columns): gridsan launch %s --kernel plane --threads 8,16 --group-size 8,8 --arg out=12*12 --arg width=12 --arg height=12
// RUN(partials): gridsan launch %s --kernel partials --threads 8 --group-size 4 --arg in=8:iota --arg out=16 --arg n=8 --werror
// RUN(narrow): gridsan launch %s --kernel narrow --threads 512 --group-size 512 --arg out=512
// RUN(wraps): gridsan launch %s --kernel wraps --threads 512 --group-size 512 --arg out=512 --werror
kernel void twice(global const int *in, global int *out, int n) {
    const int i = get_global_id(0);
    if (i < n) out[i] = 2 * in[i]; // EXPECT-WARNING(short,filled): incomplete-coverage
}

kernel void plane(global int *out, int width, int height) {
    const int x = get_global_id(0), y = get_global_id(1);
    if (x < width && y < height) out[y * width + x] = 1; // EXPECT-WARNING(rows,columns): incomplete-coverage
}

kernel void partials(global const int *in, global int *out, int n) {
    if (get_local_id(0) == 0) out[get_group_id(0)] = get_global_id(0) < n ? in[get_global_id(0)] : 0;
}

kernel void narrow(global int *out) {
    const uchar me = get_local_id(0); // EXPECT(narrow): index-overflow
    out[get_local_id(0)] = me;
}

kernel void wraps(global int *out) {
    const uchar low = (uchar)get_local_id(0);
    const uint hash = get_global_id(0) * 0x9e3779b97f4a7c15ul;
    out[get_local_id(0)] = low + hash;
}
