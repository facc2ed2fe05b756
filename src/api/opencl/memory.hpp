// What buffers, images and allocations of shared virtual memory have in common.
#pragma once

#include <CL/cl.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "api/opencl/box.hpp"
#include "api/opencl/context.hpp"

namespace gridsan::opencl {

struct MemObject : HandleOf<cl_mem> {
  static constexpr HandleType type{
      .name = "cl_mem", .invalid = CL_INVALID_MEM_OBJECT, .used_after_release = Kind::use_after_free};

  ~MemObject() override;

  std::shared_ptr<Context> context;
  std::shared_ptr<MemObject> parent;  ///< Whose bytes a sub-buffer, or an image made from one, shares.
  std::shared_ptr<MemObject> svm;     ///< The allocation that `host_ptr` is in, if any.
  cl_mem_flags flags = 0;
  void* host_ptr = nullptr;  ///< Set only with CL_MEM_USE_HOST_PTR.
  std::uint64_t origin = 0;  ///< In the parent.
  Properties<cl_mem_properties> properties;
  DestructorCallbacks on_destruction;
  Memory memory;
  /// With `leak` on, where it was created: by the time a leak is known, the symbolizer is gone.
  std::optional<Location> leak_site;

  [[nodiscard]] std::uint64_t size() const { return memory->size; }
  [[nodiscard]] bool is_image() const { return memory->image.has_value(); }
  [[nodiscard]] std::string_view noun() const;
  /// `memory`, for a command: it keeps the whole object alive, and so puts off its destructor callbacks.
  [[nodiscard]] Memory hold() const { return {shared_from_this(), memory.get()}; }
};

inline constexpr cl_mem_flags kernel_access_flags = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY;

/// Refuses unknown and contradictory flags.
void require_consistent_flags(cl_mem_flags flags);
/// Also refuses a `host_ptr` that does not go with them.
void require_memory_flags(cl_mem_flags flags, const void* host_ptr);

/// The flags of an object made from `parent`. Refuses those that would allow more than the parent does.
cl_mem_flags inherit_flags(cl_mem_flags flags, const MemObject& parent);

/// Gives `object` its device memory: the part of its parent or of `host_ptr` that its fields name, or
/// fresh bytes. `shape` has the size, and an image's layout.
void allocate(MemObject& object, MemoryObject shape, const LazyLocation& caller);

/// Refuses an image.
void require_buffer(const MemObject& object, std::string_view argument);

/// Null if `handle` is anything but a live memory object.
Memory find_buffer(const void* handle);

std::shared_ptr<MemObject> live_buffer(const Context& context, cl_mem handle, std::string_view argument);

/// Refuses what the object's CL_MEM_HOST_… flags forbid.
void require_host_reads(const MemObject& object);
void require_host_writes(const MemObject& object);

Box whole_box(const MemObject& object, std::string_view argument);

/// These refuse, as `out-of-bounds`, what leaves the object.
Box range_box(const MemObject& object, std::string_view argument, std::uint64_t offset, std::uint64_t size);
Box rectangle_box(const MemObject& object, std::string_view argument, const Dim3& origin, const Dim3& extent,
                  Pitches pitches);

}  // namespace gridsan::opencl
