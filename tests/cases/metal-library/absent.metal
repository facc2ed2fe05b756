// What gridsan lacks compiles, does not stop the other kernels, and is named when a thread gets to it.
// RUN(plain): gridsan launch %s --kernel shade --threads 1 --group-size 1 --arg scene=1,2,3,4,5,6,0 --arg out=1 --print out
// RUN(traced): gridsan launch %s --kernel shade --threads 1 --group-size 1 --arg scene=1,2,3,4,5,6,1 --arg out=1
// OUTPUT(plain): out = [10]
// STATUS(traced): 3
#include <metal_logging>
#include <metal_raytracing>
#include <metal_tensor>
#include <simd/simd.h>
using namespace metal::raytracing;

struct Scene {
    matrix_float2x2 turn;
    vector_float2 point;
    bool traces;
};

kernel void shade(constant Scene &scene, device float *out) {
    const simd::float2 point = scene.turn * scene.point;
    *out = point.y - point.x - 1;
    metal::os_log_default.log("%f", *out);
    if (scene.traces) *out = intersector<triangle_data>().intersect(ray(), primitive_acceleration_structure()).distance;
}
