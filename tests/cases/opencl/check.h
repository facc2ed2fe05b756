// For cases that test many values in one kernel: a wrong one is an `assertion` finding on its line.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define CHECK(...) if (!(__VA_ARGS__)) __builtin_trap()
#define CHECK_LANES(...) CHECK(all(__VA_ARGS__))
#define CHECK_NEAR(value, expected, tolerance) CHECK(fabs((value) / (expected) - 1) <= (tolerance))
