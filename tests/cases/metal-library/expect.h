// Checks for kernels that test the library. One that fails is an `assertion` finding at its line.
#include <metal_stdlib>
using namespace metal;

#define SAME(actual, ...) assert(all((actual) == (__VA_ARGS__)))
#define NEAR(actual, ...) assert(all(abs((actual) - (__VA_ARGS__)) <= 1e-5f * (1 + abs(__VA_ARGS__))))
#define HAS_TYPE(expression, ...) static_assert(is_same_v<decltype(expression), __VA_ARGS__>, "")
