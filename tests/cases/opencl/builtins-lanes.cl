// Builtins that pick lanes or bits use only those that they pick.
// RUN(dropped): gridsan launch %s --threads 1 --group-size 1 --arg lane=0 --arg out=1 --print out
// RUN(picked): gridsan launch %s --threads 1 --group-size 1 --arg lane=3 --arg out=1
// OUTPUT(dropped): out = [11]
#include "check.h"

kernel void lanes(uint lane, global int *out) {
    int unset;
    int4 v;
    v.xyz = (int3)(10, 20, -30);
    CHECK(select(unset, 5, 1) == 5);
    CHECK_LANES(select(v, (int4)7, (uint4)(0, 1, 0x80000000, -1)) == (int4)(10, 20, 7, 7));
    CHECK(bitselect(0x1200, unset << 8 | 0x34, 0xff) == 0x1234);
    CHECK(bitselect(2.0f, -1.0f, -0.0f) == -2);
    CHECK(any(v) && !all(v));
    CHECK_LANES(shuffle(v, (uint8)(2, 1, 0, 4, 5, 6, 0, 0)) == (int8)(-30, 20, 10, 10, 20, -30, 10, 10));
    CHECK_LANES(shuffle2(v, (int4)(1, 2, 3, 4), (uint4)(7, 1, 4, 8)) == (int4)(4, 20, 1, 10));
    *out = shuffle(v, (uint2)(lane, 3)).x + 1; // EXPECT(picked): uninitialized
}
