// One buffer is never released. The other is, by an exit handler that is older than the driver.
// RUN(default): gridsan run %s --werror
// RUN(leak): gridsan run %s --checks=+leak
// RUN(fixed): gridsan run -DFIXED %s --checks=+leak --werror
#include "host.h"

static cl_mem kept;

static void clean_up(void) { clReleaseMemObject(kept); }

int main(void) {
    atexit(clean_up);
    open_device();
    kept = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, NULL);
    cl_mem scratch = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, NULL); // EXPECT-WARNING(leak): leak
#ifdef FIXED
    clReleaseMemObject(scratch);
#endif
    return scratch == NULL;
}
