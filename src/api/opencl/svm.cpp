#include "api/opencl/svm.hpp"

#include <bit>
#include <map>

#include "api/common/host_pages.hpp"
#include "api/common/pointers.hpp"
#include "api/opencl/call.hpp"
#include "api/opencl/mapping.hpp"
#include "api/opencl/platform.hpp"
#include "api/opencl/transfer.hpp"
#include "symbols/host_caller.hpp"

namespace gridsan::opencl {
namespace {

struct Allocation {
  std::shared_ptr<MemObject> object;  ///< Null once it is freed.
  std::shared_ptr<Storage> storage;
  std::uint64_t size = 0;
  LazyLocation created;
  LazyLocation freed;
};

struct Heap {
  std::map<std::uintptr_t, Allocation> by_address;
  Quarantine quarantine;  ///< So that the host cannot soon use a freed address for something else.
};

Allocation allocation_at(const void* pointer) {
  const auto all = lock_global<Heap>();
  const auto above = all->by_address.upper_bound(address_of(pointer));
  if (above == all->by_address.begin()) return {};
  const auto& [start, allocation] = *std::prev(above);
  return address_of(pointer) - start < allocation.size ? allocation : Allocation{};
}

std::shared_ptr<MemObject> require_svm(const Context& context, const void* pointer,
                                       std::string_view argument) {
  require_pointer(pointer, argument);
  auto allocation = find_svm(pointer, argument);
  if (!allocation)
    refuse(CL_INVALID_VALUE,
           {.message = fmt::format("`{}` does not point into shared virtual memory", argument),
            .help = "pass a pointer from clSVMAlloc"});
  require_context(*allocation, *allocation->context, context, argument);
  return allocation;
}

void* allocate_svm(std::shared_ptr<Context> context, cl_svm_mem_flags flags, std::size_t size,
                   std::size_t alignment) {
  auto object = std::make_shared<MemObject>();
  object->context = std::move(context);
  object->flags = flags;
  MemoryObject shape{.size = size, .host_addressable = true};
  if (alignment > limits::base_alignment) {
    shape.storage = std::make_shared<Storage>(size + alignment);
    shape.offset = -address_of(shape.storage->data()) % alignment;
  }
  allocate(*object, std::move(shape), host_caller());
  std::byte* const start = whole_box(*object, "").start();
  lock_global<Heap>()->by_address[address_of(start)] = {
      .object = object, .storage = object->memory->storage, .size = size, .created = object->created()};
  return start;
}

std::shared_ptr<MemObject> freeable_svm(const Context& context, const void* pointer) {
  auto object = require_svm(context, pointer, "svm_pointer");
  if (whole_box(*object, "").start() != pointer)
    refuse(CL_INVALID_VALUE, {.message = "`svm_pointer` is not the start of its allocation",
                              .mentions = {{object->created(), "created here"}},
                              .help = "pass the pointer that clSVMAlloc returned"});
  return object;
}

void quarantine(const MemObject& object, const LazyLocation& caller) {
  const auto all = lock_global<Heap>();
  const auto entry = all->by_address.find(object.memory->address);
  if (entry == all->by_address.end() || entry->second.object.get() != &object) return;
  entry->second.object = nullptr;
  entry->second.freed = caller;
  for (const std::uint64_t address : all->quarantine.keep(entry->first, object.size()))
    all->by_address.erase(address);
}

/// The caller holds `object`.
void free_svm(const MemObject& object, const LazyLocation& caller) {
  quarantine(object, caller);
  simulator().free(object.memory, caller);
}

/// One side of a copy, in shared virtual memory or in the host's own.
Box copy_side(const Context& context, const void* pointer, std::string_view argument, std::size_t size) {
  if (!find_svm(pointer, argument)) return host_box(pointer, argument, {size, 1, 1});
  return svm_box(*require_svm(context, pointer, argument), pointer, argument, size);
}

Enqueue svm_enqueue(cl_command_queue queue, cl_command_type type, cl_uint wait_count, const cl_event* waits,
                    cl_event* done) {
  require_device_version(type == CL_COMMAND_SVM_MIGRATE_MEM ? 210 : 200);
  return {queue, type, wait_count, waits, done};
}

using FreeFunction = void(CL_CALLBACK*)(cl_command_queue, cl_uint, void**, void*);

std::function<void()> free_action(const Enqueue& enqueue, std::vector<void*> pointers, FreeFunction function,
                                  void* user_data) {
  if (function != nullptr)
    return [=, queue = enqueue.queue()]() mutable {
      function(queue->lend(), pointers.size(), pointers.data(), user_data);
    };
  std::vector<std::shared_ptr<MemObject>> objects;
  for (const void* pointer : pointers)
    if (pointer != nullptr) objects.push_back(freeable_svm(enqueue.context(), pointer));
  return [objects, caller = enqueue.caller()] {
    for (const auto& object : objects) free_svm(*object, caller);
  };
}

}  // namespace

std::shared_ptr<MemObject> find_svm(const void* pointer, std::string_view argument) {
  const Allocation allocation = allocation_at(pointer);
  if (allocation.freed)
    refuse(CL_INVALID_VALUE,
           {.kind = Kind::use_after_free,
            .message = fmt::format("`{}` points into an SVM allocation that has been freed", argument),
            .mentions = {{allocation.created, "created here"}, {allocation.freed, "freed here"}},
            .help = "free it once, after its last use"});
  return allocation.object;
}

std::shared_ptr<MemObject> find_live_svm(const void* pointer) { return allocation_at(pointer).object; }

Box svm_box(const MemObject& allocation, const void* pointer, std::string_view argument, std::uint64_t size) {
  return range_box(allocation, argument, address_of(pointer) - allocation.memory->address, size);
}

std::vector<std::shared_ptr<MemObject>> unfreed_svm() {
  std::vector<std::shared_ptr<MemObject>> objects;
  const auto all = lock_global<Heap>();
  for (const auto& [address, allocation] : all->by_address)
    if (allocation.object) objects.push_back(allocation.object);
  return objects;
}

extern "C" {

void* clSVMAlloc(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
  return api_create(__func__, nullptr, [&] {
    require_device_version(200);
    auto owner = live<Context>(context, "context");
    constexpr cl_svm_mem_flags fine_grained = CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS;
    require((flags & ~(kernel_access_flags | fine_grained)) == 0, CL_INVALID_VALUE,
            "`flags` is {:#x}, which has bits that do not apply to SVM", flags);
    require_consistent_flags(flags & ~fine_grained);
    if ((flags & fine_grained) != 0)
      refuse(CL_INVALID_VALUE, {.kind = Kind::unsupported,
                                .message = "gridsan has no fine-grained shared virtual memory",
                                .help = "query CL_DEVICE_SVM_CAPABILITIES, and fall back on maps"});
    require(size > 0, CL_INVALID_VALUE, "`size` is 0");
    require(alignment == 0 || std::has_single_bit(alignment), CL_INVALID_VALUE,
            "`alignment` is {}, which is no power of two", alignment);
    if (size > simulator().profile().allocation_bytes) decline(CL_INVALID_BUFFER_SIZE);
    return allocate_svm(std::move(owner), flags, size, alignment);
  });
}

void clSVMFree(cl_context context, void* svm_pointer) {
  api_call(__func__, [&] {
    require_device_version(200);
    const auto owner = live<Context>(context, "context");
    if (svm_pointer != nullptr) free_svm(*freeable_svm(*owner, svm_pointer), host_caller());
  });
}

cl_int clEnqueueSVMFree(cl_command_queue command_queue, cl_uint num_svm_pointers, void* svm_pointers[],
                        FreeFunction pfn_free_func, void* user_data, cl_uint num_events_in_wait_list,
                        const cl_event* event_wait_list, cl_event* event) {
  return api_call(__func__, [&] {
    Enqueue enqueue =
        svm_enqueue(command_queue, CL_COMMAND_SVM_FREE, num_events_in_wait_list, event_wait_list, event);
    require_paired(svm_pointers, num_svm_pointers, "svm_pointers");
    const std::vector<void*> pointers(svm_pointers, svm_pointers + num_svm_pointers);
    enqueue.submit(MarkerCommand{.action = free_action(enqueue, pointers, pfn_free_func, user_data)});
  });
}

cl_int clEnqueueSVMMemcpy(cl_command_queue command_queue, cl_bool blocking_copy, void* dst_ptr,
                          const void* src_ptr, size_t size, cl_uint num_events_in_wait_list,
                          const cl_event* event_wait_list, cl_event* event) {
  return api_call(__func__, [&] {
    Enqueue enqueue =
        svm_enqueue(command_queue, CL_COMMAND_SVM_MEMCPY, num_events_in_wait_list, event_wait_list, event);
    enqueue_copy(enqueue, copy_side(enqueue.context(), src_ptr, "src_ptr", size),
                 copy_side(enqueue.context(), dst_ptr, "dst_ptr", size), blocking_copy);
  });
}

cl_int clEnqueueSVMMemFill(cl_command_queue command_queue, void* svm_ptr, const void* pattern,
                           size_t pattern_size, size_t size, cl_uint num_events_in_wait_list,
                           const cl_event* event_wait_list, cl_event* event) {
  return api_call(__func__, [&] {
    Enqueue enqueue =
        svm_enqueue(command_queue, CL_COMMAND_SVM_MEMFILL, num_events_in_wait_list, event_wait_list, event);
    const Box target = svm_box(*require_svm(enqueue.context(), svm_ptr, "svm_ptr"), svm_ptr, "svm_ptr", size);
    enqueue_fill(enqueue, target, read_pattern(pattern, pattern_size, address_of(svm_ptr), size));
  });
}

cl_int clEnqueueSVMMap(cl_command_queue command_queue, cl_bool blocking_map, cl_map_flags flags,
                       void* svm_ptr, size_t size, cl_uint num_events_in_wait_list,
                       const cl_event* event_wait_list, cl_event* event) {
  return api_call(__func__, [&] {
    Enqueue enqueue =
        svm_enqueue(command_queue, CL_COMMAND_SVM_MAP, num_events_in_wait_list, event_wait_list, event);
    const auto allocation = require_svm(enqueue.context(), svm_ptr, "svm_ptr");
    enqueue_map(enqueue, *allocation, svm_box(*allocation, svm_ptr, "svm_ptr", size), flags, blocking_map);
  });
}

cl_int clEnqueueSVMUnmap(cl_command_queue command_queue, void* svm_ptr, cl_uint num_events_in_wait_list,
                         const cl_event* event_wait_list, cl_event* event) {
  return api_call(__func__, [&] {
    Enqueue enqueue =
        svm_enqueue(command_queue, CL_COMMAND_SVM_UNMAP, num_events_in_wait_list, event_wait_list, event);
    enqueue_unmap(enqueue, *require_svm(enqueue.context(), svm_ptr, "svm_ptr"), svm_ptr, "svm_ptr");
  });
}

cl_int clEnqueueSVMMigrateMem(cl_command_queue command_queue, cl_uint num_svm_pointers,
                              const void** svm_pointers, const size_t* sizes, cl_mem_migration_flags flags,
                              cl_uint num_events_in_wait_list, const cl_event* event_wait_list,
                              cl_event* event) {
  return api_call(__func__, [&] {
    Enqueue enqueue = svm_enqueue(command_queue, CL_COMMAND_SVM_MIGRATE_MEM, num_events_in_wait_list,
                                  event_wait_list, event);
    require(num_svm_pointers > 0, CL_INVALID_VALUE, "`num_svm_pointers` is 0");
    require_pointer(svm_pointers, "svm_pointers");
    for (cl_uint index = 0; index < num_svm_pointers; ++index) {
      const std::string argument = fmt::format("svm_pointers[{}]", index);
      svm_box(*require_svm(enqueue.context(), svm_pointers[index], argument), svm_pointers[index], argument,
              sizes == nullptr ? 0 : sizes[index]);
    }
    enqueue_migration(enqueue, flags);
  });
}

}  // extern "C"
}  // namespace gridsan::opencl
