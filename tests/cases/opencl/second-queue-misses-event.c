// Two queues work on one buffer. They may share it element by element, but a kernel that reads what the
// other writes needs an event.
// RUN(bug): gridsan run %s
// RUN(late): gridsan run -DLATE %s
// RUN(event): gridsan run -DEVENT %s
// RUN(interleaved): gridsan run -DINTERLEAVED %s
// OUTPUT(event): 1 2.
// OUTPUT(interleaved): 1 1.
#include "host.h"

static const char *source =
    "kernel void evens(global int *x) { x[2 * get_global_id(0)] = 1; }\n"
#ifdef INTERLEAVED
    "kernel void odds(global int *x) { x[2 * get_global_id(0) + 1] = 1; }\n";
#else
    "kernel void odds(global int *x) { x[2 * get_global_id(0) + 1] = x[2 * get_global_id(0)] + 1; }\n";
#endif

int main(void) {
    open_device();
#ifndef LATE
    cl_command_queue other = clCreateCommandQueue(context, device, 0, NULL);
#endif
    cl_int host[128] = {0};
    cl_mem x = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof host, host, NULL);
    cl_kernel evens = build_kernel(source, "evens"), odds = build_kernel(source, "odds");
    clSetKernelArg(evens, 0, sizeof x, &x);
    clSetKernelArg(odds, 0, sizeof x, &x);
    const size_t items = 64;
    cl_event done;
    clEnqueueNDRangeKernel(queue, evens, 1, NULL, &items, NULL, 0, NULL, &done); // EXPECT(bug,late): data-race
#ifdef LATE
    cl_command_queue other = clCreateCommandQueue(context, device, 0, NULL);
#endif
#ifdef EVENT
    clEnqueueBarrierWithWaitList(other, 1, &done, NULL);
#endif
    clEnqueueNDRangeKernel(other, odds, 1, NULL, &items, NULL, 0, NULL, NULL); // EXPECT(bug,late): data-race
    clFinish(other);
    clEnqueueReadBuffer(queue, x, CL_TRUE, 0, sizeof host, host, 0, NULL, NULL);
    printf("%d %d.\n", host[0], host[1]);
}
