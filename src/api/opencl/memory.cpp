#include "api/opencl/memory.hpp"

#include <bit>
#include <span>

#include "api/opencl/call.hpp"
#include "api/opencl/image.hpp"
#include "api/opencl/mapping.hpp"
#include "api/opencl/platform.hpp"
#include "api/opencl/svm.hpp"

namespace gridsan::opencl {
namespace {

constexpr cl_mem_flags host_access_flags =
    CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;
constexpr cl_mem_flags host_pointer_flags =
    CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;

void require_host_access(const MemObject& object, cl_mem_flags forbidding, std::string_view verb) {
  if ((object.flags & (forbidding | CL_MEM_HOST_NO_ACCESS)) == 0) return;
  refuse(CL_INVALID_OPERATION,
         {.message = fmt::format("the flags of this {} forbid the host to {} it", object.noun(), verb),
          .mentions = {{object.created(), "created here"}},
          .help = "create it without its CL_MEM_HOST_… flag"});
}

void share_storage(MemoryObject& shape, const MemObject& owner, std::uint64_t offset) {
  shape.storage = owner.memory->storage;
  shape.offset = owner.memory->offset + offset;
}

void use_host_bytes(MemObject& object, MemoryObject& shape) {
  object.svm = find_svm(object.host_ptr, "host_ptr");
  if (!object.svm) {
    shape.storage =
        std::make_shared<Storage>(std::span(static_cast<std::byte*>(object.host_ptr), shape.size));
    return;
  }
  share_storage(shape, *object.svm,
                svm_box(*object.svm, object.host_ptr, "host_ptr", shape.size).place.offset);
}

[[noreturn]] void refuse_overrun(const MemObject& object, std::string what) {
  refuse(CL_INVALID_VALUE,
         {.kind = Kind::out_of_bounds,
          .message = std::move(what),
          .mentions = {{object.created(), "created here"}},
          .help = "offsets and sizes count bytes: compare them with the size it was given"});
}

cl_mem_object_type type_of(const MemObject& object) {
  return object.is_image() ? image_type(layout_of(object).shape) : CL_MEM_OBJECT_BUFFER;
}

Info memory_info(const MemObject& object, cl_mem_info name) {
  switch (name) {
    case CL_MEM_TYPE: return Info::of<cl_mem_object_type>(type_of(object));
    case CL_MEM_FLAGS: return Info::of<cl_mem_flags>(object.flags);
    case CL_MEM_SIZE: return Info::of<std::size_t>(object.size());
    case CL_MEM_HOST_PTR: return Info::of<void*>(object.host_ptr);
    case CL_MEM_MAP_COUNT: return Info::of<cl_uint>(map_count(object));
    case CL_MEM_REFERENCE_COUNT: return Info::of<cl_uint>(object.reference_count());
    case CL_MEM_CONTEXT: return Info::of<cl_context>(object.context->lend());
    case CL_MEM_ASSOCIATED_MEMOBJECT:
      return Info::of<cl_mem>(object.parent ? object.parent->lend() : nullptr);
    case CL_MEM_OFFSET: return Info::of<std::size_t>(object.origin);
    case CL_MEM_USES_SVM_POINTER: return since(200, Info::flag(object.svm != nullptr));
    case CL_MEM_PROPERTIES: return since(300, object.properties.info());
    default: unknown_name();
  }
}

}  // namespace

MemObject::~MemObject() {
  if (memory) forget_mappings(*this);
}

std::string_view MemObject::noun() const {
  if (is_image()) return "image";
  if (memory->host_addressable) return "SVM allocation";
  return parent ? "sub-buffer" : "buffer";
}

void require_consistent_flags(cl_mem_flags flags) {
  const cl_mem_flags unknown = flags & ~(kernel_access_flags | host_access_flags | host_pointer_flags);
  require(unknown == 0, CL_INVALID_VALUE, "`flags` has the unknown bits {:#x}", unknown);
  require(std::popcount(flags & kernel_access_flags) <= 1, CL_INVALID_VALUE,
          "`flags` has more than one of CL_MEM_READ_WRITE, CL_MEM_READ_ONLY and CL_MEM_WRITE_ONLY");
  require(std::popcount(flags & host_access_flags) <= 1, CL_INVALID_VALUE,
          "`flags` has more than one of CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY and "
          "CL_MEM_HOST_NO_ACCESS");
  require((flags & CL_MEM_USE_HOST_PTR) == 0 || (flags & host_pointer_flags) == CL_MEM_USE_HOST_PTR,
          CL_INVALID_VALUE,
          "`flags` has CL_MEM_USE_HOST_PTR together with CL_MEM_ALLOC_HOST_PTR or CL_MEM_COPY_HOST_PTR");
}

void require_memory_flags(cl_mem_flags flags, const void* host_ptr) {
  require_consistent_flags(flags);
  const bool needed = (flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) != 0;
  require(!needed || host_ptr != nullptr, CL_INVALID_HOST_PTR, "`host_ptr` is null, but `flags` asks for it");
  require(needed || host_ptr == nullptr, CL_INVALID_HOST_PTR,
          "`host_ptr` is given, but `flags` does not say to copy or to use it");
}

cl_mem_flags inherit_flags(cl_mem_flags flags, const MemObject& parent) {
  require_consistent_flags(flags);
  require((flags & host_pointer_flags) == 0, CL_INVALID_VALUE,
          "`flags` has a CL_MEM_…_HOST_PTR flag, which can only be inherited");
  const auto narrow = [&](cl_mem_flags group, cl_mem_flags widest, cl_mem_flags narrowest) {
    const cl_mem_flags own = flags & group;
    const cl_mem_flags inherited = parent.flags & group;
    if (own == 0) return inherited;
    if (inherited == 0 || inherited == widest || own == inherited || own == narrowest) return own;
    refuse(CL_INVALID_VALUE, {.message = "`flags` allows an access that the parent's flags forbid",
                              .mentions = {{parent.created(), "the parent was created here"}},
                              .help = "pass 0 to inherit the parent's flags"});
  };
  return narrow(kernel_access_flags, CL_MEM_READ_WRITE, 0) |
         narrow(host_access_flags, 0, CL_MEM_HOST_NO_ACCESS) | (parent.flags & host_pointer_flags);
}

void allocate(MemObject& object, MemoryObject shape, const LazyLocation& caller) {
  shape.kernel_reads = (object.flags & CL_MEM_WRITE_ONLY) == 0;
  shape.kernel_writes = (object.flags & CL_MEM_READ_ONLY) == 0;
  shape.created = caller;
  object.set_created(caller);
  if (object.parent)
    share_storage(shape, *object.parent, object.origin);
  else if (object.host_ptr != nullptr)
    use_host_bytes(object, shape);
  object.memory = simulator().allocate(std::move(shape));
  if (simulator().checks(Kind::leak)) object.leak_site = caller();
}

void require_buffer(const MemObject& object, std::string_view argument) {
  if (!object.is_image()) return;
  refuse(CL_INVALID_MEM_OBJECT, {.message = fmt::format("`{}` is an image, not a buffer", argument),
                                 .mentions = {{object.created(), "created here"}},
                                 .help = "use the call for images"});
}

Memory find_buffer(const void* handle) {
  const auto object = std::static_pointer_cast<MemObject>(object_or_null(handle, MemObject::type));
  return object ? object->memory : nullptr;
}

std::shared_ptr<MemObject> live_buffer(const Context& context, cl_mem handle, std::string_view argument) {
  auto buffer = live_in<MemObject>(context, handle, argument);
  require_buffer(*buffer, argument);
  return buffer;
}

void require_host_reads(const MemObject& object) {
  require_host_access(object, CL_MEM_HOST_WRITE_ONLY, "read");
}

void require_host_writes(const MemObject& object) {
  require_host_access(object, CL_MEM_HOST_READ_ONLY, "write");
}

Box whole_box(const MemObject& object, std::string_view argument) {
  return range_box(object, argument, 0, object.size());
}

Box range_box(const MemObject& object, std::string_view argument, std::uint64_t offset, std::uint64_t size) {
  if (offset > object.size() || size > object.size() - offset)
    refuse_overrun(object, fmt::format("{} bytes at offset {} do not fit `{}`: the {} has {} bytes", size,
                                       offset, argument, object.noun(), object.size()));
  return {.place = {.memory = object.hold(), .offset = offset}, .extent = {size, 1, 1}, .argument = argument};
}

Box rectangle_box(const MemObject& object, std::string_view argument, const Dim3& origin, const Dim3& extent,
                  Pitches pitches) {
  const std::uint64_t offset = offset_of(origin, pitches);
  const std::uint64_t end = multiply_add(1, offset, span_of(extent, pitches));
  if (end > object.size())
    refuse_overrun(object, fmt::format("the region ends at byte {} of `{}`, but the {} has {} bytes", end,
                                       argument, object.noun(), object.size()));
  return {.place = {.memory = object.hold(),
                    .offset = offset,
                    .row_pitch = pitches.row,
                    .slice_pitch = pitches.slice},
          .extent = extent,
          .argument = argument};
}

extern "C" {

cl_int clRetainMemObject(cl_mem memobj) {
  return api_call(__func__, [&] { retain<MemObject>(memobj, "memobj"); });
}

cl_int clReleaseMemObject(cl_mem memobj) {
  return api_call(__func__, [&] { release<MemObject>(memobj, "memobj"); });
}

cl_int clGetMemObjectInfo(cl_mem memobj, cl_mem_info param_name, size_t param_value_size, void* param_value,
                          size_t* param_value_size_ret) {
  return api_call(__func__, [&] {
    memory_info(*live<MemObject>(memobj, "memobj"), param_name)
        .reply(param_value_size, param_value, param_value_size_ret);
  });
}

cl_int clSetMemObjectDestructorCallback(cl_mem memobj, void(CL_CALLBACK* pfn_notify)(cl_mem, void*),
                                        void* user_data) {
  return api_call(__func__, [&] {
    const auto object = live<MemObject>(memobj, "memobj");
    require(pfn_notify != nullptr, CL_INVALID_VALUE, "`pfn_notify` is null");
    object->on_destruction.add([=] { pfn_notify(memobj, user_data); });
  });
}

}  // extern "C"
}  // namespace gridsan::opencl
