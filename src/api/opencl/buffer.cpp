// Making buffers and sub-buffers.
#include <cstring>

#include "api/opencl/call.hpp"
#include "api/opencl/memory.hpp"
#include "api/opencl/platform.hpp"
#include "symbols/host_caller.hpp"

namespace gridsan::opencl {
namespace {

cl_mem create_buffer(cl_context context, const cl_mem_properties* properties, cl_mem_flags flags,
                     std::size_t size, void* host_ptr) {
  auto buffer = std::make_shared<MemObject>();
  buffer->context = live<Context>(context, "context");
  buffer->properties = {properties, {}, CL_INVALID_PROPERTY};
  require_memory_flags(flags, host_ptr);
  require(size > 0, CL_INVALID_BUFFER_SIZE, "`size` is 0");
  if (size > simulator().profile().allocation_bytes) decline(CL_INVALID_BUFFER_SIZE);

  buffer->flags = flags;
  if ((flags & CL_MEM_USE_HOST_PTR) != 0) buffer->host_ptr = host_ptr;
  allocate(*buffer, {.size = size}, host_caller());
  if ((flags & CL_MEM_COPY_HOST_PTR) != 0) {
    std::memcpy(buffer->memory->storage->data(), host_ptr, size);
    buffer->memory->storage->mark_defined(0, size);
  }
  return publish(buffer, buffer->created());
}

void require_part_of(const MemObject& parent, const cl_buffer_region& region) {
  require(region.size > 0, CL_INVALID_BUFFER_SIZE, "the region's `size` is 0");
  range_box(parent, "buffer", region.origin, region.size);
  require(region.origin % limits::base_alignment == 0, CL_MISALIGNED_SUB_BUFFER_OFFSET,
          "the region's `origin` is {}, which is no multiple of {} bytes", region.origin,
          limits::base_alignment);
}

}  // namespace

extern "C" {

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host_ptr,
                      cl_int* errcode_ret) {
  return api_create(__func__, errcode_ret,
                    [&] { return create_buffer(context, nullptr, flags, size, host_ptr); });
}

cl_mem clCreateBufferWithProperties(cl_context context, const cl_mem_properties* properties,
                                    cl_mem_flags flags, size_t size, void* host_ptr, cl_int* errcode_ret) {
  return api_create(__func__, errcode_ret, [&] {
    require_platform_version(300);
    return create_buffer(context, properties, flags, size, host_ptr);
  });
}

cl_mem clCreateSubBuffer(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type buffer_create_type,
                         const void* buffer_create_info, cl_int* errcode_ret) {
  return api_create(__func__, errcode_ret, [&] {
    const auto parent = live<MemObject>(buffer, "buffer");
    require_buffer(*parent, "buffer");
    if (parent->parent)
      refuse(CL_INVALID_MEM_OBJECT, {.message = "`buffer` is itself a sub-buffer",
                                     .mentions = {{parent->created(), "created here"}},
                                     .help = "make it from the whole buffer, and add the two origins"});
    require(buffer_create_type == CL_BUFFER_CREATE_TYPE_REGION, CL_INVALID_VALUE,
            "`buffer_create_type` is not CL_BUFFER_CREATE_TYPE_REGION");
    require_pointer(buffer_create_info, "buffer_create_info");
    const auto& region = *static_cast<const cl_buffer_region*>(buffer_create_info);
    require_part_of(*parent, region);

    auto part = std::make_shared<MemObject>();
    part->context = parent->context;
    part->parent = parent;
    part->svm = parent->svm;
    part->flags = inherit_flags(flags, *parent);
    part->origin = region.origin;
    if (parent->host_ptr != nullptr)
      part->host_ptr = static_cast<std::byte*>(parent->host_ptr) + region.origin;
    allocate(*part, {.size = region.size}, host_caller());
    return publish(part, part->created());
  });
}

}  // extern "C"
}  // namespace gridsan::opencl
