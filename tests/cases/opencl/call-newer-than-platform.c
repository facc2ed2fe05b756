// The headers declare every call, whatever the platform has. This queue needs a 2.0 platform, and shared
// virtual memory a 2.0 device; the Radeon is a 1.2 device on a 2.0 platform.
// RUN(new): gridsan run %s --device generic-cl30
// RUN(mixed): gridsan run %s --device radeon-hd-7870
// RUN(old): gridsan run %s --device generic-cl12
// OUTPUT(new): queue=0 svm=1.
// OUTPUT(mixed): queue=0 svm=0.
// OUTPUT(old): queue=-59 svm=0.
#include "host.h"

int main(void) {
    open_device();
    cl_int status;
    clCreateCommandQueueWithProperties(context, device, NULL, &status); // EXPECT(old): api-misuse
    void *shared = clSVMAlloc(context, CL_MEM_READ_WRITE, 64, 0); // EXPECT(old,mixed): api-misuse
    printf("queue=%d svm=%d.\n", status, shared != NULL);
}
