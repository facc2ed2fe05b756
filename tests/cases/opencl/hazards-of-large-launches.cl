// Each hazard is told from its bound on, and only on its device. The trap spares the test the rest of the launch.
// RUN(amd-at): gridsan launch %s --kernel ends --device radeon-rx-7900-xtx --threads 65536,65536 --group-size 64,1 --werror
// RUN(amd-over): gridsan launch %s --kernel ends --device radeon-rx-7900-xtx --threads 65536,65537 --group-size 64,1
// RUN(nvidia-over): gridsan launch %s --kernel ends --device a100 --threads 2147483712 --group-size 64
// RUN(nvidia-at): gridsan launch %s --kernel ends --device a100 --threads 2147483648 --group-size 64 --werror
// RUN(nvidia-plane): gridsan launch %s --kernel ends --device a100 --threads 2147483712,2 --group-size 64,1 --werror
// RUN(mac-at): gridsan launch %s --kernel tiled --device mac-radeon --threads 64 --arg tile=8192 --werror
// RUN(mac-over): gridsan launch %s --kernel tiled --device mac-radeon --threads 64 --arg tile=8193
// RUN(elsewhere): gridsan launch %s --kernel tiled --threads 64 --arg tile=8193 --werror
kernel void ends(void) { // EXPECT-WARNING(amd-over,nvidia-over): driver-hazard
    __builtin_trap(); // EXPECT(amd-at,amd-over,nvidia-over,nvidia-at,nvidia-plane): assertion
}
kernel void tiled(local int *tile) { // EXPECT-WARNING(mac-over): driver-hazard
    tile[get_local_id(0)] = 1;
}
