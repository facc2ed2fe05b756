// Allocation in a stream's order. Freed addresses are not reused, so a pool only keeps its attributes.
#include <algorithm>
#include <array>
#include <cstring>

#include "api/cuda/allocation.hpp"

namespace gridsan::cuda {
namespace {

using Attributes = std::array<std::uint64_t, cudaMemPoolAttrUsedMemHigh + 1>;

struct Pool {
  static constexpr std::string_view noun = "memory pool";

  Pool() { std::ranges::fill(std::span(*attributes.lock()).first(cudaMemPoolAttrReleaseThreshold), 1); }

  /// A negative change wraps round.
  void account(std::uint64_t change) {
    const auto lock = attributes.lock();
    Attributes& values = *lock;
    const std::uint64_t used = values[cudaMemPoolAttrUsedMemCurrent] + change;
    values[cudaMemPoolAttrUsedMemCurrent] = values[cudaMemPoolAttrReservedMemCurrent] = used;
    for (const auto high : {cudaMemPoolAttrUsedMemHigh, cudaMemPoolAttrReservedMemHigh})
      values.at(high) = std::max(values.at(high), used);
  }

  Guarded<Attributes> attributes;
};

cudaMemPool_t create_pool() {
  return static_cast<cudaMemPool_t>(Handles<Pool>::add(std::make_shared<Pool>()));
}

cudaMemPool_t default_pool(int device = 0) {
  require_device(device);
  static auto* const handle = create_pool();
  return handle;
}

/// The attributes before the threshold are each an `int`.
std::size_t size_of(cudaMemPoolAttr attribute) {
  require(attribute >= cudaMemPoolReuseFollowEventDependencies && attribute <= cudaMemPoolAttrUsedMemHigh,
          cudaErrorInvalidValue, "a pool has no attribute {}", static_cast<int>(attribute));
  return attribute < cudaMemPoolAttrReleaseThreshold ? sizeof(int) : sizeof(std::uint64_t);
}

void allocate_from(cudaMemPool_t handle, void** out, std::uint64_t size, cudaStream_t stream) {
  const auto pool = Handles<Pool>::live(handle);
  submit(*find_stream(stream), MarkerCommand{});
  void*& pointer = result(out);
  pointer = nullptr;
  if (size == 0) return;
  pool->account(size);
  const std::shared_ptr<void> share(nullptr, [pool, size](void*) { pool->account(-size); });
  pointer = allocate({.source = Source::stream_ordered, .share_of_pool = share}, {.size = size});
}

}  // namespace

extern "C" {

cudaError_t cudaMallocAsync(void** ptr, size_t size, cudaStream_t stream) {
  return api_call(__func__, [&] { allocate_from(default_pool(), ptr, size, stream); });
}

cudaError_t cudaMallocFromPoolAsync(void** ptr, size_t size, cudaMemPool_t pool, cudaStream_t stream) {
  return api_call(__func__, [&] { allocate_from(pool, ptr, size, stream); });
}

cudaError_t cudaFreeAsync(void* ptr, cudaStream_t stream) {
  return api_call(__func__, [&] {
    const auto order = find_stream(stream);
    if (ptr != nullptr) release(require_freeable(ptr, {Source::device, Source::stream_ordered}), order.get());
  });
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  return api_call(__func__, [&] { result(pool) = default_pool(device); });
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int device) {
  return api_call(__func__, [&] { result(pool) = default_pool(device); });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps* props) {
  return api_call(__func__, [&] {
    const cudaMemLocation location = take(props, "the pool's properties").location;
    if (location.type != cudaMemLocationTypeDevice)
      refuse_unsupported("gridsan's pools hold device memory only");
    require_device(location.id);
    result(pool) = create_pool();
  });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
  return api_call(__func__, [&] {
    require(pool != default_pool(), cudaErrorInvalidValue, "the default pool cannot be destroyed");
    Handles<Pool>::destroy(pool);
  });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attr, void* value) {
  return api_call(__func__, [&] {
    require(attr != cudaMemPoolAttrUsedMemCurrent && attr != cudaMemPoolAttrReservedMemCurrent,
            cudaErrorInvalidValue, "this attribute can only be read");
    require_host_pointer(value, "the pointer to the value");
    std::uint64_t number = 0;
    std::memcpy(&number, value, size_of(attr));
    Handles<Pool>::live(pool)->attributes.lock()->at(attr) = number;
  });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attr, void* value) {
  return api_call(__func__, [&] {
    require_host_pointer(value, "the pointer to the value");
    const std::size_t size = size_of(attr);
    const Attributes values = Handles<Pool>::live(pool)->attributes.copy();
    std::memcpy(value, &values.at(attr), size);
  });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t /*keep*/) {
  return api_call(__func__, [&] { Handles<Pool>::live(pool); });
}

}  // extern "C"

}  // namespace gridsan::cuda
