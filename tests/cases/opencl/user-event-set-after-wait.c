// The host finishes the queue before it sets the event that the queue waits for. The first launch starts
// gridsan's workers, which must not pass for threads that could set it.
// RUN(bug): gridsan run --timeout 0 --threads-on-host 2 %s
// RUN(fixed): gridsan run -DFIXED %s
#include "host.h"

int main(void) {
    open_device();
    cl_kernel kernel = build_kernel("kernel void clear(global int *x) { x[get_global_id(0)] = 0; }", "clear");
    const size_t items = 1 << 20;
    cl_mem x = clCreateBuffer(context, 0, items * sizeof(cl_int), NULL, NULL);
    clSetKernelArg(kernel, 0, sizeof x, &x);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL);
    cl_event go = clCreateUserEvent(context, NULL); // EXPECT(bug): hang
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 1, &go, NULL);
#ifndef FIXED
    clFinish(queue); // EXPECT(bug): hang
#endif
    clSetUserEventStatus(go, CL_COMPLETE);
    return clFinish(queue);
}
