// Each value of a sweep finds the program's variables as the source sets them.
// RUN: gridsan launch %s --sweep N=1..3 --threads 1 --build-options -cl-std=CL2.0
global int launches = 5;

kernel void count(void) {
    if (++launches != 6) __builtin_trap();
}
