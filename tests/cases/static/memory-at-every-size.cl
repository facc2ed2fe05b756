// No group size and no argument avoids these. The fixed kernels only need something of their launch.
// RUN(bug): gridsan check %s
// RUN(fixed): gridsan check %s -DFIXED --werror
#ifdef FIXED
#define IF_FIXED(...) __VA_ARGS__
#else
#define IF_FIXED(...)
#endif

kernel void tiles(global const float *a, global const float *b, global float *c, int n)
{
    local float left[16][16], right[16][16];
    int x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (int t = 0; t < n; t += 16) {
        left[y][x] = a[row * n + t + x]; // EXPECT(bug): data-race
        right[y][x] = b[(t + y) * n + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < 16; ++k) sum += left[y][k] * right[k][x];
        IF_FIXED(barrier(CLK_LOCAL_MEM_FENCE));
    }
    c[row * n + column] = sum;
}

kernel void tail_unwritten(global const float *in, global float *out, local float *part, uint n)
{
    size_t me = get_local_id(0);
    IF_FIXED(part[me] = 0);
    if (get_global_id(0) < n) part[me] = in[get_global_id(0)];
    for (size_t step = get_local_size(0) / 2; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < step) part[me] += part[me + step]; // EXPECT(bug): uninitialized
    }
    if (me == 0) out[get_group_id(0)] = part[0];
}

kernel void one_too_far(global float *data)
{
    local float line[256];
    size_t me = get_local_id(0);
    line[me] = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    IF_FIXED(if (me + 1 < get_local_size(0)))
    data[get_global_id(0)] = 2 * line[me + 1]; // EXPECT(bug): out-of-bounds
}

kernel void short_window(global float *data)
{
    float window[4 IF_FIXED(+1)];
    for (int k = 0; k <= 4; ++k) window[k] = data[get_global_id(0) + k]; // EXPECT(bug): out-of-bounds
    data[get_global_id(0)] = window[get_global_id(0) % 4];
}

kernel void unset_on_one_path(global float *data)
{
    float scale IF_FIXED(= 1);
    if (data[get_global_id(0)] > 3) scale = 2;
    data[get_global_id(0)] *= scale; // EXPECT(bug): uninitialized
}
