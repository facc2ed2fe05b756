// Pools in shared virtual memory and in a buffer, which kernels get whole or as sub-buffers.
// RUN(correct): gridsan run --werror %s -- 0
// RUN(faulty): gridsan run --checks=+leak %s -- 1
// OUTPUT: 7 7
// EXPECT-ANYWHERE(faulty): uninitialized
#include <gridsan/pool.h>

#include "../opencl/host.h"

static const char *source =
    "kernel void fill(global int *x, int at) { x[at + get_global_id(0)] = 7; }\n"
    "kernel void stage(global int *x, int at) {\n"
    "    local int tile[8];\n"
    "    event_t copied = async_work_group_copy(tile, x + at, 8, 0);\n"
    "    wait_group_events(1, &copied);\n"
    "    x[get_global_id(0)] = tile[get_local_id(0)] + 1;\n"
    "}\n";

static void launch(cl_kernel kernel, int at, size_t items, int fault) {
    clSetKernelArg(kernel, 1, sizeof at, &at);
    if (fault == 0) clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL);
    if (fault == 1) clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL); // EXPECT(faulty): out-of-bounds
    if (fault == 2) clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL); // EXPECT(faulty): use-after-free
}

static int in_svm(int extra) {
    cl_kernel fill = build_kernel(source, "fill");
    int *arena = clSVMAlloc(context, CL_MEM_READ_WRITE, 4096, 0), value = 0;
    const GridsanPool pool = gridsan_pool_create(arena, 4096, 0);
    gridsan_pool_alloc(pool, arena, 64); // EXPECT(faulty): out-of-bounds
    gridsan_pool_alloc(pool, arena + 16, 64); // EXPECT-WARNING(faulty): leak
    clSetKernelArgSVMPointer(fill, 0, arena);
    launch(fill, 0, 16 + extra, extra);
    clEnqueueSVMMemcpy(queue, CL_TRUE, &value, arena + 15, sizeof value, 0, NULL, NULL);
    gridsan_pool_free(pool, arena);
    clSVMFree(context, arena);
    return value;
}

static int in_buffer(int extra) {
    cl_kernel fill = build_kernel(source, "fill"), stage = build_kernel(source, "stage");
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 4096, NULL, NULL);
    const GridsanPool pool = gridsan_pool_create_in_buffer(buffer, 0, 4096, 0);
    int values[64] = {0};
    clEnqueueFillBuffer(queue, buffer, values, sizeof(int), 0, 4096, 0, NULL, NULL);
    gridsan_pool_alloc_at(pool, 0, 128);
    gridsan_pool_alloc_at(pool, 128, 64); // EXPECT(faulty): out-of-bounds
    gridsan_pool_alloc_at(pool, 192, 64);
    gridsan_pool_alloc_at(pool, 512, 64); // EXPECT(faulty): out-of-bounds

    const cl_buffer_region region = {128, 128};
    cl_mem part = clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
    clSetKernelArg(fill, 0, sizeof part, &part);
    launch(fill, 0, 16 + extra, extra);

    fill = build_kernel(source, "fill"); // Or the two findings would be one.
    clSetKernelArg(fill, 0, sizeof buffer, &buffer);
    clSetKernelArg(stage, 0, sizeof buffer, &buffer);
    launch(fill, 128, 16 + extra, extra);
    launch(stage, extra ? 48 : 128, 8, 0);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 128, 64 + extra, values, 0, NULL, NULL); // EXPECT(faulty): out-of-bounds
    gridsan_pool_reset(pool);
    if (extra) launch(fill, 32, 1, 2);
    if (extra) gridsan_pool_create_in_buffer(&buffer, 0, 64, 0); // EXPECT(faulty): api-misuse
    gridsan_pool_destroy(pool);
    clReleaseMemObject(part);
    clReleaseMemObject(buffer);
    return values[15];
}

int main(int argc, char **argv) {
    open_device();
    const int first = in_svm(atoi(argv[1]));
    printf("%d %d\n", first, in_buffer(atoi(argv[1])));
}
