// The buffer holds shorts, but the size of the read is worked out for ints.
// RUN(bug): gridsan run %s
// RUN(fixed): gridsan run -DFIXED %s
// OUTPUT(bug): status=-30.
// OUTPUT(fixed): status=0.
#include "host.h"

int main(void) {
    open_device();
    cl_short samples[8] = {0};
    cl_int results[8];
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof samples, samples, NULL); // EXPECT(bug): out-of-bounds
#ifdef FIXED
    const size_t bytes = sizeof samples;
#else
    const size_t bytes = sizeof results;
#endif
    cl_int status = clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, results, 0, NULL, NULL); // EXPECT(bug): out-of-bounds
    printf("status=%d.\n", status);
}
