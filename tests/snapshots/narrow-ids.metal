// RUN: gridsan launch %s --kernel position --threads 65537 --group-size 256
// RUN: gridsan launch %s --kernel size --threads 65536 --group-size 256
kernel void position(ushort at [[thread_position_in_grid]]) {}
kernel void size(ushort count [[threads_per_grid]]) {}
