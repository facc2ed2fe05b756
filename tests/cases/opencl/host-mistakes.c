// Three mistakes whose cause a driver's error code does not tell.
// RUN(calls): gridsan run %s
// RUN(cpu): gridsan run %s -- cpu
// STATUS(cpu): 3
#include <sys/mman.h>

#include "host.h"

int main(int argc, char **argv) {
    if (argc > 1) {
        cl_platform_id platform;
        clGetPlatformIDs(1, &platform, NULL);
        return clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, NULL) != CL_DEVICE_NOT_FOUND;
    }
    open_device();
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 8192, NULL, NULL);
    cl_kernel kernel = build_kernel("kernel void clear(global int *x) { *x = 0; }", "clear");
    clSetKernelArg(kernel, 0, sizeof buffer, buffer); // EXPECT(calls): api-misuse

    char *page = mmap(NULL, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    munmap(page + 4096, 4096);
    clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, 8192, page, 0, NULL, NULL); // EXPECT(calls): out-of-bounds
}
