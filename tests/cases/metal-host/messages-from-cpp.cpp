// C++ reaches the same classes as metal-cpp does: by name, through objc_msgSend, with blocks for handlers.
// RUN(right): gridsan run %s
// RUN(overrun): gridsan run %s -DEXTRA=1
// EXPECT-ANYWHERE(overrun): out-of-bounds
// OUTPUT: largest 1024, last 99, handled 1, timed 1, nil 0
#include <Metal/Metal.h>
#include <objc/message.h>

#include <functional>

#ifndef EXTRA
#define EXTRA 0
#endif

extern "C" id MTLCreateSystemDefaultDevice();

struct Size {
  unsigned long width, height, depth;
};

template <class Result = id, class... Arguments>
Result send(const void* object, const char* selector, Arguments... arguments) {
  using Method = Result (*)(const void*, SEL, Arguments...);
  return reinterpret_cast<Method>(objc_msgSend)(object, sel_registerName(selector), arguments...);
}

int main() {
  id pool = send(send(objc_lookUpClass("NSAutoreleasePool"), "alloc"), "init");
  id device = MTLCreateSystemDefaultDevice();
  Size largest;
  reinterpret_cast<void (*)(Size*, id, SEL)>(objc_msgSend_stret)(
      &largest, device, sel_registerName("maxThreadsPerThreadgroup"));

  const void* source = __builtin___CFStringMakeConstantString(
      "kernel void iota(device uint *out, uint i [[thread_position_in_grid]]) { out[i] = i; }");
  id library = send(device, "newLibraryWithSource:options:error:", source, nil, nil);
  id function = send(library, "newFunctionWithName:",
                     send(objc_lookUpClass("NSString"), "stringWithCString:encoding:", "iota", 4UL));
  id pipeline = send(device, "newComputePipelineStateWithFunction:error:", function, nil);
  id buffer = send(device, "newBufferWithLength:options:", 400UL, 0UL);
  id queue = send(device, "newCommandQueue");
  id commands = send(queue, "commandBuffer");
  id encoder = send(commands, "computeCommandEncoder");
  send<void>(encoder, "setComputePipelineState:", pipeline);
  send<void>(encoder, "setBuffer:offset:atIndex:", buffer, 0UL, 0UL);
  send<void>(encoder, "dispatchThreads:threadsPerThreadgroup:", Size{100 + EXTRA, 1, 1}, Size{32, 1, 1});
  send<void>(encoder, "endEncoding");
  int handled = 0;
  {
    __block std::function<void()> handler = [&] { ++handled; };
    send<void>(commands, "addCompletedHandler:", ^(id) {
      handler();
    });
  }
  send<void>(commands, "commit");
  send<void>(commands, "waitUntilCompleted");
  printf("largest %lu, last %u, handled %d, timed %d, nil %g\n", largest.width,
         send<unsigned*>(buffer, "contents")[99], handled, send<double>(commands, "GPUEndTime") > 0,
         send<double>(nil, "GPUEndTime"));
  for (id object : {buffer, pipeline, function, library, queue, device, pool}) send<void>(object, "release");
}
