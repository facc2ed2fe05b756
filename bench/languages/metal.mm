#import <Metal/Metal.h>

#include "harness.hpp"

namespace {

using namespace bench;

id<MTLDevice> device() {
  static id<MTLDevice> const only = MTLCreateSystemDefaultDevice();
  return only;
}

float* data_of(id<MTLBuffer> buffer) { return static_cast<float*>(buffer.contents); }

id<MTLBuffer> floats(unsigned count) {
  id<MTLBuffer> buffer = [device() newBufferWithLength:count * sizeof(float)
                                               options:MTLResourceStorageModeShared];
  filled(data_of(buffer), count);
  return buffer;
}

/// The kernel takes the buffers, and then `n`.
void launch(NSString* name, MTLSize threads, MTLSize group, std::initializer_list<id<MTLBuffer>> buffers,
            unsigned n) {
  id<MTLFunction> function = [[device() newDefaultLibrary] newFunctionWithName:name];
  id<MTLCommandBuffer> commands = [[device() newCommandQueue] commandBuffer];
  id<MTLComputeCommandEncoder> encoder = [commands computeCommandEncoder];
  [encoder setComputePipelineState:[device() newComputePipelineStateWithFunction:function error:nil]];
  NSUInteger index = 0;
  for (id<MTLBuffer> buffer : buffers) [encoder setBuffer:buffer offset:0 atIndex:index++];
  [encoder setBytes:&n length:sizeof n atIndex:index];
  timed([&] {
    [encoder dispatchThreads:threads threadsPerThreadgroup:group];
    [encoder endEncoding];
    [commands commit];
    [commands waitUntilCompleted];
  });
}

bool saxpy(double scale) {
  const unsigned n = scaled(300000, scale, group_size);
  id<MTLBuffer> x = floats(n);
  id<MTLBuffer> y = floats(n);
  launch(@"saxpy", {n, 1, 1}, {group_size, 1, 1}, {x, y}, n);
  return is_saxpy(data_of(x), data_of(y), n, 2.5F);
}

bool reduce(double scale) {
  const unsigned n = scaled(65536, scale, group_size);
  id<MTLBuffer> in = floats(n);
  id<MTLBuffer> sums = floats(n / group_size);
  launch(@"reduce", {n, 1, 1}, {group_size, 1, 1}, {in, sums}, n);
  return has_sums(data_of(in), data_of(sums), n / group_size);
}

bool matmul(double scale) {
  const unsigned rows = scaled(32, scale, tile);
  id<MTLBuffer> a = floats(rows * inner);
  id<MTLBuffer> b = floats(inner * inner);
  id<MTLBuffer> c = floats(rows * inner);
  launch(@"matmul", {inner, rows, 1}, {tile, tile, 1}, {a, b, c}, inner);
  return is_product(data_of(a), data_of(b), data_of(c), rows);
}

bool softmax(double scale) {
  constexpr unsigned lanes = 32;
  const unsigned rows = scaled(256, scale, group_size / lanes);
  id<MTLBuffer> buffer = floats(rows * group_size);
  std::vector<float> powers(data_of(buffer), data_of(buffer) + rows * group_size);
  for (float& each : powers) each = std::exp(each);
  launch(@"softmax", {rows * lanes, 1, 1}, {group_size, 1, 1}, {buffer}, group_size);
  for (unsigned start = 0; start < powers.size(); start += group_size) {
    const double sum = std::accumulate(&powers[start], &powers[start] + group_size, 0.0);
    for (unsigned index = start; index < start + group_size; ++index)
      if (!(std::abs(data_of(buffer)[index] * sum / powers[index] - 1) < 1e-4)) return false;
  }
  return true;
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv, {{"saxpy", saxpy}, {"reduce", reduce}, {"matmul", matmul}, {"softmax", softmax}});
}
