// vloadn and vstoren touch just their elements, and only the `a` forms need a vector's alignment.
// RUN(exact): gridsan launch %s --kernel triples --threads 2 --group-size 1 --arg in=7:iota --arg out=6 --print out
// RUN(short): gridsan launch %s --kernel triples --threads 2 --group-size 1 --arg in=6:iota --arg out=6
// RUN(aligned): gridsan launch %s --kernel halves --threads 1 --group-size 1 --arg h=11:iota --arg skip=4 --print h
// RUN(misaligned): gridsan launch %s --kernel halves --threads 1 --group-size 1 --arg h=11:iota --arg skip=2
// OUTPUT(exact): out = [3, 2, 1, 6, 5, 4]
// OUTPUT(aligned): h = [2050, 2048, -2048, 3, 4, 5, 6, 7, 9, 11, 13]
kernel void triples(global const float *in, global float *out) {
    const size_t i = get_global_id(0);
    const float3 v = vload3(i, in + 1); // EXPECT(short): out-of-bounds
    vstore3(v.zyx, i, out);
}

kernel void halves(global half *h, int skip) {
    const float3 v = vloada_half3(0, h + skip); // EXPECT(misaligned): misaligned-access
    vstorea_half3(v + vload_half4(1, h + 1).xyz, 2, h);
    vstore_half_rtp(2049.0f, 0, h);
    vstore_half2_rtz((double2)(2049, -2049), 0, h + 1);
}
