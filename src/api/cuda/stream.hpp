// A stream is an in-order queue. The legacy stream and the blocking ones also wait for each other.
#pragma once

#include <memory>
#include <string_view>

#include "api/cuda/handles.hpp"
#include "runtime/queue.hpp"

namespace gridsan::cuda {

struct Stream {
  static constexpr std::string_view noun = "stream";

  std::shared_ptr<Queue> queue = simulator().create_queue(QueueOrder::in_order);
  std::uint64_t id = fresh_handle();
  bool is_legacy = false;
  unsigned flags = cudaStreamDefault;
  int priority = 0;
};

inline constexpr int greatest_priority = -5;

/// Takes 0, cudaStreamLegacy and cudaStreamPerThread too.
std::shared_ptr<Stream> find_stream(cudaStream_t handle);

/// Whether this thread is in an entry point for which stream 0 is the per-thread stream.
bool& zero_is_per_thread();

/// Submits a command for the current call, after `also_after` if that is not null.
std::shared_ptr<Event> submit(const Stream& stream, Command command,
                              std::shared_ptr<Event> also_after = nullptr,
                              LazyLocation caller = host_caller());

void wait_for(Event& event);
void wait_for_device();

/// Ends the call with cudaErrorNotReady unless it has finished.
void require_finished(Event& event);

}  // namespace gridsan::cuda
