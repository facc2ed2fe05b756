// The set-up was skipped, so the queue is null. The loader alone would only return an error code.
// RUN: gridsan run %s
// OUTPUT: status=-36.
#include "host.h"

int main(void) {
    cl_uint platforms;
    clGetPlatformIDs(0, NULL, &platforms);
    cl_int status = clFinish(queue); // EXPECT: api-misuse
    printf("status=%d.\n", status);
}
