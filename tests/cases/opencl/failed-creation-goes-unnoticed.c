// A creation fails, and the program goes on with its null. Each later call fails too, with no more findings.
// RUN(name): gridsan run %s
// RUN(context): gridsan run %s -- context
// RUN(binary): gridsan run %s -- binary
// OUTPUT(name): codes=-48 -48 -48.
// OUTPUT(context): codes=-34 -36 -38.
// OUTPUT(binary): codes=-42 -44 -44.
#include "host.h"

int main(int argc, char **argv) {
    open_device();
    cl_int codes[3];
    if (argc > 1 && argv[1][0] == 'b') {
        // A program is free to try a stale binary, so the mistake is to use the result.
        const unsigned char *binary = (const unsigned char *)"stale";
        size_t size = 5;
        cl_program program = clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, &codes[0]);
        codes[1] = clBuildProgram(program, 0, NULL, NULL, NULL, NULL); // EXPECT(binary): api-misuse
        codes[2] = clReleaseProgram(program);
    } else if (argc > 1) {
        context = clCreateContext(NULL, 0, &device, NULL, NULL, NULL); // EXPECT(context): api-misuse
        queue = clCreateCommandQueue(context, device, 0, &codes[0]);
        cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, NULL);
        codes[1] = clFinish(queue);
        codes[2] = clReleaseMemObject(buffer);
    } else {
        const char *source = "kernel void clear(int x) {}";
        cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
        clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
        cl_kernel kernel = clCreateKernel(program, "claer", NULL); // EXPECT(name): api-misuse
        size_t items = 1;
        codes[0] = clSetKernelArg(kernel, 0, sizeof argc, &argc);
        codes[1] = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL);
        codes[2] = clReleaseKernel(kernel);
    }
    printf("codes=%d %d %d.\n", codes[0], codes[1], codes[2]);
}
