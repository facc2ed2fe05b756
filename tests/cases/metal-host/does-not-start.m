// What is wrong before the program runs.
// RUN(host): gridsan run %s -DBROKEN
// RUN(kernel): gridsan run %s %S/kernels.metal -Dstep_size=1
// RUN(device): gridsan run %s --device a100
// STATUS: 2
int main(void)
{
#ifdef BROKEN
    return missing;
#endif
}
