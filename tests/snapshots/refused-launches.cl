// RUN: gridsan launch %s --threads 100 --group-size 64 --arg out=100 --arg tile=1
// RUN: gridsan launch %s --threads 64,64 --group-size 32,32 --arg out=1 --arg tile=1 --device radeon-hd-7870
// RUN: gridsan launch %s --threads 64 --group-size 64 --arg out=64 --arg tile=20000
// RUN: gridsan launch %s --sweep N=1..63,100 --threads N --group-size 64 --arg out=N --arg tile=1
kernel void clear(global int *out, local int *tile) {
  out[get_global_id(0)] = 0;
}
