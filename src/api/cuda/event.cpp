#include "api/cuda/stream.hpp"

namespace gridsan::cuda {
namespace {

/// One of CUDA's events, which stands for the marker that was last recorded in it.
struct Record {
  static constexpr std::string_view noun = "event";

  bool is_timed = true;
  Guarded<std::shared_ptr<Event>> marker;
};

std::shared_ptr<Event> marker_of(cudaEvent_t event) { return Handles<Record>::live(event)->marker.copy(); }

void create_event(cudaEvent_t* out, unsigned flags) {
  require_flags(flags, cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess);
  cudaEvent_t& handle = result(out);
  auto record = std::make_shared<Record>();
  record->is_timed = (flags & cudaEventDisableTiming) == 0;
  handle = static_cast<cudaEvent_t>(Handles<Record>::add(std::move(record)));
}

void record_event(cudaEvent_t event, cudaStream_t stream) {
  const auto record = Handles<Record>::live(event);
  auto marker = submit(*find_stream(stream), MarkerCommand{}, nullptr, {});
  *record->marker.lock() = std::move(marker);
}

std::shared_ptr<Event> timed_marker(cudaEvent_t event, std::string_view which) {
  require(Handles<Record>::live(event)->is_timed, cudaErrorInvalidResourceHandle,
          "the {} event was created with cudaEventDisableTiming", which);
  auto marker = marker_of(event);
  require(marker != nullptr, cudaErrorInvalidResourceHandle, "the {} event has not been recorded", which);
  return marker;
}

}  // namespace

extern "C" {

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  return api_call(__func__, [&] { create_event(event, cudaEventDefault); });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return api_call(__func__, [&] { create_event(event, flags); });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return api_call(__func__, [&] { Handles<Record>::destroy(event); });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return api_call(__func__, [&] { record_event(event, stream); });
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
  return api_call(__func__, [&] {
    require_flags(flags, cudaEventRecordExternal);
    record_event(event, stream);
  });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return api_call(__func__, [&] {
    if (const auto marker = marker_of(event)) require_finished(*marker);
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return api_call(__func__, [&] {
    if (const auto marker = marker_of(event)) wait_for(*marker);
  });
}

cudaError_t cudaEventElapsedTime(float* ms, cudaEvent_t start, cudaEvent_t end) {
  return api_call(__func__, [&] {
    const auto first = timed_marker(start, "first");
    const auto second = timed_marker(end, "second");
    require_finished(*first);
    require_finished(*second);
    const auto nanoseconds = static_cast<std::int64_t>(second->times().ended - first->times().ended);
    result(ms) = static_cast<float>(nanoseconds) / 1e6F;
  });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  return api_call(__func__, [&] {
    require_flags(flags, cudaEventWaitExternal);
    submit(*find_stream(stream), MarkerCommand{}, marker_of(event), {});
  });
}

}  // extern "C"

}  // namespace gridsan::cuda
