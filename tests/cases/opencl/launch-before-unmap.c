// The input is filled through a map. What the host wrote counts as defined, but reaches a device only
// with the unmap.
// RUN(bug): gridsan run %s
// RUN(fixed): gridsan run -DFIXED %s --werror
// OUTPUT(fixed): squares 0 1 4 9.
#include "host.h"

int main(void) {
    open_device();
    cl_kernel kernel = build_kernel("kernel void square(global int *x) { x[get_global_id(0)] *= x[get_global_id(0)]; }", "square");
    const size_t items = 4;
    cl_int result[4];
    cl_mem data = clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, sizeof result, NULL, NULL);
    cl_int *mapped = clEnqueueMapBuffer(queue, data, CL_TRUE, CL_MAP_WRITE, 0, sizeof result, 0, NULL, NULL, NULL); // EXPECT(bug): api-misuse
    for (size_t i = 0; i < items; i++) mapped[i] = i;
#ifdef FIXED
    clEnqueueUnmapMemObject(queue, data, mapped, 0, NULL, NULL);
#endif
    clSetKernelArg(kernel, 0, sizeof data, &data);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL); // EXPECT(bug): api-misuse
    clEnqueueReadBuffer(queue, data, CL_TRUE, 0, sizeof result, result, 0, NULL, NULL);
    printf("squares %d %d %d %d.\n", result[0], result[1], result[2], result[3]);
}
