// Each component of a 16-bit id must fit, and so must a size.
// RUN(fits): gridsan launch %s --kernel position --threads 1,65536 --group-size 1,256 --werror
// RUN(tall): gridsan launch %s --kernel position --threads 1,65537 --group-size 1,256
// RUN(size): gridsan launch %s --kernel size --threads 65536 --group-size 256
kernel void position(ushort2 at [[thread_position_in_grid]]) {} // EXPECT(tall): index-overflow
kernel void size(ushort count [[threads_per_grid]]) {} // EXPECT(size): index-overflow
