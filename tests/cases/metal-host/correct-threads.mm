// Several threads keep command buffers in flight, each on a queue of its own, and read results in handlers.
// RUN: gridsan run %s %S/kernels.metal --werror
// OUTPUT: wrong 0, handled 120
#include <atomic>
#include <thread>
#include <vector>

#import "common.h"

static std::atomic<int> wrong, handled;

static void stream()
{
    id<MTLCommandQueue> own = [device newCommandQueue];
    dispatch_semaphore_t room = dispatch_semaphore_create(2);
    id<MTLBuffer> ring[] = {floats(2048), floats(2048)};
    id<MTLCommandBuffer> commands;
    for (int frame = 0; frame < 40; ++frame)
        @autoreleasepool {
            dispatch_semaphore_wait(room, DISPATCH_TIME_FOREVER);
            id<MTLBuffer> data = ring[frame % 2];
            ((float *)data.contents)[1] = frame;
            commands = scaling([own commandBuffer], data, -1);
            [commands addCompletedHandler:^(id<MTLCommandBuffer>) {
                wrong += at(data, 1) != -frame;
                ++handled;
                dispatch_semaphore_signal(room);
            }];
            [commands commit];
        }
    [commands waitUntilCompleted];
}

int main()
{
    start();
    finish(scaling([queue commandBuffer], floats(1), 1));
    std::vector<std::thread> threads;
    for (int each = 0; each < 3; ++each)
        threads.emplace_back(stream);
    for (std::thread &thread : threads)
        thread.join();
    printf("wrong %d, handled %d\n", wrong.load(), handled.load());
}
