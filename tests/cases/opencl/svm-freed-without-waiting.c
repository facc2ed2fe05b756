// Unlike clReleaseMemObject, clSVMFree does not wait for the commands that use the memory.
// RUN(bug): gridsan run %s
// RUN(waits): gridsan run -DWAIT %s
// RUN(enqueued): gridsan run -DENQUEUE %s
#include "host.h"

int main(void) {
    open_device();
    cl_kernel kernel = build_kernel("kernel void clear(global int *x) { x[get_global_id(0)] = 0; }", "clear");
    const size_t items = 16;
    void *shared = clSVMAlloc(context, CL_MEM_READ_WRITE, items * sizeof(cl_int), 0);
    clSetKernelArgSVMPointer(kernel, 0, shared);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL);
#ifdef WAIT
    clFinish(queue);
#endif
#ifdef ENQUEUE
    clEnqueueSVMFree(queue, 1, &shared, NULL, NULL, 0, NULL, NULL);
#else
    clSVMFree(context, shared); // EXPECT(bug): use-after-free
#endif
    return clFinish(queue);
}
