// y = 2x + y in OpenCL. usage: saxpy [ELEMENTS]
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

static const char *source =
    "kernel void saxpy(float a, global const float *x, global float *y, int n) {\n"
    "  int i = get_global_id(0);\n"
    "  if (i < n) y[i] += a * x[i];\n"
    "}\n";

int main(int argc, char **argv) {
  const int n = argc > 1 ? atoi(argv[1]) : 1000;
  const size_t bytes = n * sizeof(float);
  float *host = malloc(bytes);
  for (int i = 0; i < n; ++i) host[i] = 1;

  cl_platform_id platform;
  cl_device_id device;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device, NULL);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  clBuildProgram(program, 1, &device, NULL, NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, "saxpy", NULL);

  const float a = 2;
  cl_mem x = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, host, NULL);
  cl_mem y = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, host, NULL);
  clSetKernelArg(kernel, 0, sizeof a, &a);
  clSetKernelArg(kernel, 1, sizeof x, &x);
  clSetKernelArg(kernel, 2, sizeof y, &y);
  clSetKernelArg(kernel, 3, sizeof n, &n);
  const size_t local = 256, global = (n + local - 1) / local * local;
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL);
  clEnqueueReadBuffer(queue, y, CL_TRUE, 0, bytes, host, 0, NULL, NULL);
  const float last = host[n - 1];

  clReleaseMemObject(x);
  clReleaseMemObject(y);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  free(host);

  printf("y[%d] = %g\n", n - 1, last);
  return last == 3 ? 0 : 1;
}
