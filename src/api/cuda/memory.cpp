// Device, managed, pinned and registered memory.
#include "api/common/pitches.hpp"
#include "api/cuda/allocation.hpp"
#include "api/cuda/copy.hpp"
#include "api/cuda/device_info.hpp"

namespace gridsan::cuda {
namespace {

/// The pointer is null if the size is 0, or if the allocation fails.
void allocate_into(void** out, Purpose purpose, std::uint64_t size) {
  void*& pointer = result(out);
  pointer = nullptr;
  if (size == 0) return;
  pointer = purpose.source == Source::device ? allocate(std::move(purpose), {.size = size})
                                             : allocate_on_host(std::move(purpose), size);
}

std::uint64_t allocate_rows(void** out, std::uint64_t width, std::uint64_t rows) {
  const std::uint64_t pitch =
      multiply_add(width, 1, texture_alignment - 1) / texture_alignment * texture_alignment;
  allocate_into(out, {.source = Source::device}, multiply_add(pitch, rows));
  return pitch;
}

Allocation require_pinned(const void* pointer) {
  const auto found = find_allocation(pointer);
  if (!found || !found->host_can_reach())
    refuse(cudaErrorInvalidValue, {.message = "the pointer is not to pinned host memory",
                                   .help = "allocate it with cudaHostAlloc, or pass it to cudaHostRegister"});
  found->require_live("the host memory");
  return *found;
}

/// For hints, which change nothing that a program can see.
void require_managed(const void* pointer, std::uint64_t size) {
  const Side side = linear_side(pointer, "the memory");
  require(side.allocation && side.allocation->host_can_reach(), cudaErrorInvalidValue,
          "the pointer is not to managed memory");
  side.require_inside({size, 1, 1});
}

void require_location(cudaMemLocation location) {
  if (location.type == cudaMemLocationTypeDevice) require_device(location.id);
}

cudaMemoryType type_of(const Allocation& allocation) {
  if (!allocation.host_can_reach()) return cudaMemoryTypeDevice;
  const bool is_hosts =
      allocation.purpose.source == Source::pinned || allocation.purpose.source == Source::registered;
  return is_hosts ? cudaMemoryTypeHost : cudaMemoryTypeManaged;
}

}  // namespace

extern "C" {

cudaError_t cudaMalloc(void** ptr, size_t size) {
  return api_call(__func__, [&] { allocate_into(ptr, {.source = Source::device}, size); });
}

cudaError_t cudaMallocPitch(void** ptr, size_t* pitch, size_t width, size_t height) {
  return api_call(__func__, [&] {
    size_t& out = result(pitch);
    out = allocate_rows(ptr, width, height);
  });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* pitched, cudaExtent extent) {
  return api_call(__func__, [&] {
    cudaPitchedPtr& out = result(pitched);
    out = {.xsize = extent.width, .ysize = extent.height};
    out.pitch = allocate_rows(&out.ptr, extent.width, multiply_add(extent.height, extent.depth));
  });
}

cudaError_t cudaMallocManaged(void** ptr, size_t size, unsigned flags) {
  return api_call(__func__, [&] {
    require_flags(flags, cudaMemAttachGlobal | cudaMemAttachHost);
    allocate_into(ptr, {.source = Source::managed}, size);
  });
}

cudaError_t cudaFree(void* ptr) {
  return api_call(__func__, [&] {
    if (ptr == nullptr) return;
    const Allocation allocation =
        require_freeable(ptr, {Source::device, Source::managed, Source::stream_ordered});
    if (allocation.purpose.source != Source::stream_ordered) wait_for_device();
    release(allocation);
  });
}

cudaError_t cudaMallocHost(void** ptr, size_t size) {
  return api_call(__func__, [&] { allocate_into(ptr, {.source = Source::pinned}, size); });
}

cudaError_t cudaHostAlloc(void** ptr, size_t size, unsigned flags) {
  return api_call(__func__, [&] {
    require_flags(flags, cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined);
    allocate_into(ptr, {.source = Source::pinned, .flags = flags}, size);
  });
}

cudaError_t cudaFreeHost(void* ptr) {
  return api_call(__func__, [&] {
    if (ptr == nullptr) return;
    const Allocation allocation = require_freeable(ptr, {Source::pinned});
    wait_for_device();
    release(allocation);
  });
}

cudaError_t cudaHostRegister(void* ptr, size_t size, unsigned flags) {
  return api_call(__func__, [&] {
    require_flags(flags, cudaHostRegisterPortable | cudaHostRegisterMapped | cudaHostRegisterIoMemory |
                             cudaHostRegisterReadOnly);
    require_host_pointer(ptr, "the pointer");
    require(size != 0, cudaErrorInvalidValue, "the size is 0");
    // Libraries register whatever they are given, and expect this error.
    if (overlaps_allocation(ptr, size)) decline(cudaErrorHostMemoryAlreadyRegistered);
    linear_side(ptr, "the memory").require_inside({size, 1, 1});
    allocate({.source = Source::registered, .flags = flags},
             {.storage = std::make_shared<Storage>(std::span(static_cast<std::byte*>(ptr), size)),
              .size = size,
              .kernel_writes = (flags & cudaHostRegisterReadOnly) == 0,
              .host_addressable = true});
  });
}

cudaError_t cudaHostUnregister(void* ptr) {
  return api_call(__func__, [&] {
    const Allocation allocation =
        require_freeable(ptr, {Source::registered}, cudaErrorHostMemoryNotRegistered);
    wait_for_device();
    release(allocation);
  });
}

cudaError_t cudaHostGetDevicePointer(void** device_ptr, void* ptr, unsigned flags) {
  return api_call(__func__, [&] {
    require_flags(flags, 0);
    require_pinned(ptr);
    result(device_ptr) = ptr;
  });
}

cudaError_t cudaHostGetFlags(unsigned* flags, void* ptr) {
  return api_call(__func__, [&] {
    if (!find_allocation(ptr)) decline(cudaErrorInvalidValue);
    result(flags) = require_pinned(ptr).purpose.flags | cudaHostAllocMapped;
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* ptr) {
  return api_call(__func__, [&] {
    void* const pointer = pointer_to(address_of(ptr));
    const auto found = find_allocation(ptr);
    if (!found || !found->memory || found->room_from(address_of(ptr)) == 0) {
      result(attributes) = {
          .type = cudaMemoryTypeUnregistered, .device = cudaInvalidDeviceId, .hostPointer = pointer};
      return;
    }
    result(attributes) = {.type = type_of(*found),
                          .devicePointer = pointer,
                          .hostPointer = found->host_can_reach() ? pointer : nullptr};
  });
}

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
  return api_call(__func__, [&] {
    const std::uint64_t all = simulator().profile().global_bytes;
    if (free != nullptr) result(free) = all - device_bytes_in_use();
    if (total != nullptr) result(total) = all;
  });
}

cudaError_t cudaMemPrefetchAsync(const void* ptr, size_t count, cudaMemLocation location, unsigned flags,
                                 cudaStream_t stream) {
  return api_call(__func__, [&] {
    require_flags(flags, 0);
    require_location(location);
    require_managed(ptr, count);
    submit(*find_stream(stream), MarkerCommand{});
  });
}

cudaError_t cudaMemAdvise(const void* ptr, size_t count, cudaMemoryAdvise advice, cudaMemLocation location) {
  return api_call(__func__, [&] {
    if (advice == cudaMemAdviseSetPreferredLocation || advice == cudaMemAdviseSetAccessedBy)
      require_location(location);
    require_managed(ptr, count);
  });
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* ptr, size_t length, unsigned flags) {
  return api_call(__func__, [&] {
    require_flags(flags, cudaMemAttachGlobal | cudaMemAttachHost | cudaMemAttachSingle);
    require_managed(ptr, length);
    submit(*find_stream(stream), MarkerCommand{});
  });
}

}  // extern "C"

}  // namespace gridsan::cuda
