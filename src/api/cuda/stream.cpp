#include "api/cuda/stream.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "api/cuda/results.hpp"

namespace gridsan::cuda {
namespace {

/// The last command of each stream, by its id. It outlives its stream, as the work does.
using Tails = std::map<std::uint64_t, std::shared_ptr<Event>>;

/// Its lock is held through a submission, so that the tails are in the order of the queues.
struct Order {
  std::shared_ptr<Event> legacy;
  Tails blocking;   ///< Since the legacy stream's last command.
  Tails unawaited;  ///< Since the host last waited for the device.
};

std::shared_ptr<Stream> legacy_stream() {
  static const auto& stream = *new auto(std::make_shared<Stream>(Stream{.is_legacy = true}));
  return stream;
}

std::shared_ptr<Stream> per_thread_stream() {
  thread_local void* const handle = Handles<Stream>::add(std::make_shared<Stream>());
  return Handles<Stream>::live(handle);
}

void create_stream(cudaStream_t* out, unsigned flags, int priority) {
  require_flags(flags, cudaStreamNonBlocking);
  cudaStream_t& handle = result(out);
  handle = static_cast<cudaStream_t>(Handles<Stream>::add(std::make_shared<Stream>(
      Stream{.flags = flags, .priority = std::clamp(priority, greatest_priority, 0)})));
}

}  // namespace

bool& zero_is_per_thread() {
  thread_local bool is = false;
  return is;
}

std::shared_ptr<Stream> find_stream(cudaStream_t handle) {
  if (handle == nullptr) return zero_is_per_thread() ? per_thread_stream() : legacy_stream();
  if (handle == cudaStreamLegacy) return legacy_stream();
  return handle == cudaStreamPerThread ? per_thread_stream() : Handles<Stream>::live(handle);
}

std::shared_ptr<Event> submit(const Stream& stream, Command command, std::shared_ptr<Event> also_after,
                              LazyLocation caller) {
  std::vector<std::shared_ptr<Event>> after;
  if (also_after) after.push_back(std::move(also_after));
  const bool is_blocking = (stream.flags & cudaStreamNonBlocking) == 0;

  const auto order = lock_global<Order>();
  if (stream.is_legacy) {
    for (auto& [id, tail] : std::exchange(order->blocking, {})) after.push_back(std::move(tail));
  } else if (is_blocking && order->legacy) {
    after.push_back(order->legacy);
  }
  auto event = watch_results(command, caller, [&] {
    return stream.queue->submit(std::move(command), after, current_call(), std::move(caller));
  });
  if (is_blocking) (stream.is_legacy ? order->legacy : order->blocking[stream.id]) = event;
  order->unawaited[stream.id] = event;
  return event;
}

void wait_for(Event& event) {
  event.wait([] { return host_caller()(); });
  forget_results();
  surface_fault();
}

void wait_for_device() {
  const Tails tails = lock_global<Order>()->unawaited;
  for (const auto& [id, tail] : tails) wait_for(*tail);
  const auto order = lock_global<Order>();
  for (const auto& [id, tail] : tails)
    if (const auto now = order->unawaited.find(id); now != order->unawaited.end() && now->second == tail)
      order->unawaited.erase(now);
}

void require_finished(Event& event) {
  if (event.poll() == Event::Status::waiting) decline(cudaErrorNotReady);
  forget_results();
  surface_fault();
}

extern "C" {

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return api_call(__func__, [&] { create_stream(stream, cudaStreamDefault, 0); });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return api_call(__func__, [&] { create_stream(stream, flags, 0); });
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  return api_call(__func__, [&] { create_stream(stream, flags, priority); });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return api_call(__func__, [&] { Handles<Stream>::destroy(stream); });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return api_call(__func__, [&] { result(flags) = find_stream(stream)->flags; });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return api_call(__func__, [&] { result(priority) = find_stream(stream)->priority; });
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id) {
  return api_call(__func__, [&] { result(id) = find_stream(stream)->id; });
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* device) {
  return api_call(__func__, [&] {
    find_stream(stream);
    result(device) = 0;
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  return api_call(__func__, [&] {
    find_stream(stream);
    result(status) = cudaStreamCaptureStatusNone;
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return api_call(__func__, [&] { wait_for(*submit(*find_stream(stream), MarkerCommand{}, nullptr, {})); });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return api_call(__func__,
                  [&] { require_finished(*submit(*find_stream(stream), MarkerCommand{}, nullptr, {})); });
}

cudaError_t cudaDeviceSynchronize() { return api_call(__func__, wait_for_device); }

}  // extern "C"

}  // namespace gridsan::cuda
