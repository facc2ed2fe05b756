// Launches as many threads as its first argument says, over 4 ints. The second says how it then ends.
#include <CL/cl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char** argv) {
  const char* source = "kernel void fill(global int *out) { out[get_global_id(0)] = 1; }";
  const size_t threads = strtoul(argv[1], NULL, 10);
  const char* ending = argc > 2 ? argv[2] : "0";

  cl_platform_id platform;
  cl_uint platforms;
  cl_device_id device;
  clGetPlatformIDs(1, &platform, &platforms);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, "fill", NULL);
  cl_mem out = clCreateBuffer(context, CL_MEM_READ_WRITE, 4 * sizeof(int), NULL, NULL);
  clSetKernelArg(kernel, 0, sizeof out, &out);
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &threads, &threads, 0, NULL, NULL);
  clFinish(queue);
  printf("platforms %u, process %d\n", platforms, getpid());
  fflush(stdout);

  if (strcmp(ending, "crash") == 0) raise(SIGSEGV);
  if (strcmp(ending, "never") == 0) {
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    pause();
  }
  _exit(atoi(ending));
}
