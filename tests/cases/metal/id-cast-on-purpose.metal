// Each of C++'s casts says that an id is meant to wrap. A conversion that is not written out does not.
// RUN(casts): gridsan launch %s --kernel casts --threads 300 --group-size 10 --arg out=300 --print out
// RUN(silent): gridsan launch %s --kernel silent --threads 300 --group-size 10 --arg out=300
// OUTPUT(casts): 1270, 1275, 0, 5
#define LOW(x) uchar(x)

uint same(uchar byte) { return byte; }

kernel void casts(device uint *out, uint i [[thread_position_in_grid]], uint index [[thread_index_in_threadgroup]])
{
    const uchar a = uchar(i), b = (uchar)i, c = static_cast<uchar>(i), d = LOW(i);
    const uchar pattern = i + index;
    out[i] = a + b + c + d + same(uchar(i)) + 0 * pattern;
}

kernel void silent(device uint *out, uint2 at [[thread_position_in_grid]], uint2 group [[threadgroup_position_in_grid]],
                   uint2 size [[threads_per_threadgroup]], uint index [[thread_index_in_threadgroup]])
{
    const uchar sum = group.x * size.x + index; // EXPECT(silent): index-overflow
    out[at.x] = sum + same(group.x * size.x + index); // EXPECT(silent): index-overflow
}
