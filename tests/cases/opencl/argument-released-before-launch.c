// A kernel does not retain its arguments, but a queued launch does. Releasing the input is safe only once
// the launch is enqueued.
// RUN(bug): gridsan run %s
// RUN(fixed): gridsan run -DFIXED %s
// OUTPUT(fixed): result=42.
#include "host.h"

int main(void) {
    open_device();
    cl_kernel kernel = build_kernel("kernel void twice(global int *in, global int *out) { *out = 2 * *in; }", "twice");
    cl_int value = 21;
    cl_mem in = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof value, &value, NULL);
    cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof value, NULL, NULL);
    clSetKernelArg(kernel, 0, sizeof in, &in);
    clSetKernelArg(kernel, 1, sizeof out, &out);
    cl_event start = clCreateUserEvent(context, NULL);
#ifndef FIXED
    clReleaseMemObject(in); // EXPECT(bug): use-after-free
#endif
    clEnqueueTask(queue, kernel, 1, &start, NULL); // EXPECT(bug): use-after-free
#ifdef FIXED
    clReleaseMemObject(in);
#endif
    clSetUserEventStatus(start, CL_COMPLETE);
    clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof value, &value, 0, NULL, NULL);
    printf("result=%d.\n", value);
}
