#include "api/opencl/mapping.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "api/opencl/call.hpp"
#include "api/opencl/image.hpp"

namespace gridsan::opencl {
namespace {

struct Mapping {
  const MemObject* object = nullptr;
  Box box;  ///< Does not keep `object` alive: a program may release it while it is mapped.
  bool reads = false;
  bool writes = false;
  LazyLocation mapped;
};

/// By storage, which a buffer shares with its sub-buffers and the images made from it.
using MappingTable = std::multimap<const Storage*, Mapping>;

std::vector<Mapping> mappings_over(const Box& box) {
  std::vector<Mapping> found;
  const auto table = lock_global<MappingTable>();
  for (auto [entry, end] = table->equal_range(box.storage()); entry != end; ++entry)
    if (overlap(entry->second.box, box)) found.push_back(entry->second);
  return found;
}

std::optional<Mapping> take_mapping(const MemObject& object, const void* pointer) {
  const auto table = lock_global<MappingTable>();
  for (auto [entry, end] = table->equal_range(object.memory->storage.get()); entry != end; ++entry)
    if (entry->second.object == &object && entry->second.box.start() == pointer)
      return std::move(table->extract(entry).mapped());
  return std::nullopt;
}

Mapping describe_mapping(const MemObject& object, Box box, cl_map_flags flags) {
  constexpr cl_map_flags read_write = CL_MAP_READ | CL_MAP_WRITE;
  require((flags & ~read_write) == 0 || flags == CL_MAP_WRITE_INVALIDATE_REGION, CL_INVALID_VALUE,
          "the map's flags are {:#x}: neither CL_MAP_READ and CL_MAP_WRITE, nor "
          "CL_MAP_WRITE_INVALIDATE_REGION alone",
          flags);
  if ((flags & CL_MAP_READ) != 0) require_host_reads(object);
  if (flags != 0 && flags != CL_MAP_READ) require_host_writes(object);
  box.place.memory = object.memory;
  // Drivers take no flags for both.
  return {.object = &object,
          .box = box,
          .reads = flags == 0 || (flags & CL_MAP_READ) != 0,
          .writes = flags != CL_MAP_READ};
}

HostAccessCommand host_access(const Mapping& mapping) {
  Place place = mapping.box.place;
  place.memory = mapping.object->hold();
  return {.place = place, .extent = mapping.box.extent, .reads = mapping.reads, .writes = mapping.writes};
}

Misuse conflict(const Mapping& mapping, std::string what) {
  return {
      .message = fmt::format("{} while it is mapped for {}", what, mapping.writes ? "writing" : "reading"),
      .mentions = {{mapping.mapped, "mapped here"}},
      .help = "unmap it first: on a device, the host may be working on a copy until then"};
}

std::size_t digest(const Box& box) {
  std::size_t hash = 0;
  for (std::uint64_t slice = 0; slice < box.extent[2]; ++slice)
    for (std::uint64_t row = 0; row < box.extent[1]; ++row) {
      const void* bytes =
          box.start() + offset_of({0, row, slice}, {box.place.row_pitch, box.place.slice_pitch});
      hash = hash * 31 + std::hash<std::string_view>()({static_cast<const char*>(bytes), box.extent[0]});
    }
  return hash;
}

bool is_mapped(const Box& box) { return !mappings_over(box).empty(); }

}  // namespace

void* enqueue_map(Enqueue& enqueue, const MemObject& object, const Box& box, cl_map_flags flags,
                  cl_bool blocking) {
  require(box.extent[0] > 0, CL_INVALID_VALUE, "`size` is 0");
  Mapping mapping = describe_mapping(object, box, flags);
  mapping.mapped = enqueue.caller();
  for (const Mapping& other : mappings_over(box))
    if (mapping.writes && other.writes)
      refuse(CL_INVALID_OPERATION,
             conflict(other, fmt::format("`{}` is mapped for writing again", box.argument)));
  enqueue.submit(host_access(mapping), blocking);
  lock_global<MappingTable>()->emplace(box.storage(), std::move(mapping));
  return box.start();
}

void enqueue_unmap(Enqueue& enqueue, const MemObject& object, const void* pointer,
                   std::string_view argument) {
  std::optional<Mapping> mapping = take_mapping(object, pointer);
  if (!mapping)
    refuse(CL_INVALID_VALUE,
           {.message = fmt::format("`{}` is not where this {} is mapped", argument, object.noun()),
            .mentions = {{object.created(), "created here"}},
            .help = "pass the start of the mapped region, once for each map"});
  mapping->reads = false;  // The host is done reading. What it wrote goes to the device only now.
  enqueue.submit(host_access(*mapping));
}

cl_uint map_count(const MemObject& object) {
  const auto count = std::ranges::count(mappings_over(whole_box(object, "")), &object, &Mapping::object);
  return static_cast<cl_uint>(count);
}

void forget_mappings(const MemObject& object) {
  MappingTable forgotten;  // Freed after the lock is given up.
  const auto table = lock_global<MappingTable>();
  for (auto [entry, end] = table->equal_range(object.memory->storage.get()); entry != end;) {
    const auto current = entry++;
    if (current->second.object == &object) forgotten.insert(table->extract(current));
  }
}

void check_unmapped(const Enqueue& enqueue, const Box& box, Touches touches) {
  const bool writes = touches == Touches::writes;
  for (const Mapping& mapping : mappings_over(box))
    if (writes || mapping.writes)
      report(conflict(mapping, fmt::format("`{}` is {}", box.argument, writes ? "written" : "read")),
             current_call(), enqueue.caller());
}

std::function<void()> check_unmapped_for_kernel(const Enqueue& enqueue, const Box& box,
                                                const std::string& kernel) {
  struct Watch {
    Box box;
    std::size_t before;
    Misuse if_changed;
  };
  std::vector<Watch> watches;
  for (const Mapping& mapping : mappings_over(box)) {
    Misuse misuse = conflict(mapping, fmt::format("kernel `{}` {} `{}`", kernel,
                                                  mapping.writes ? "is given" : "writes", box.argument));
    misuse.kernel = kernel;
    if (mapping.writes) {
      report(misuse, current_call(), enqueue.caller());
      return {};
    }
    watches.push_back({.box = mapping.box, .before = digest(mapping.box), .if_changed = std::move(misuse)});
  }
  if (watches.empty()) return {};
  return [watches, call = current_call(), caller = enqueue.caller()] {
    for (const Watch& watch : watches)
      if (is_mapped(watch.box) && digest(watch.box) != watch.before) report(watch.if_changed, call, caller);
  };
}

extern "C" {

void* clEnqueueMapBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_map,
                         cl_map_flags map_flags, size_t offset, size_t size, cl_uint num_events_in_wait_list,
                         const cl_event* event_wait_list, cl_event* event, cl_int* errcode_ret) {
  return api_create(__func__, errcode_ret, [&] {
    Enqueue enqueue(command_queue, CL_COMMAND_MAP_BUFFER, num_events_in_wait_list, event_wait_list, event);
    const auto object = live_buffer(enqueue.context(), buffer, "buffer");
    return enqueue_map(enqueue, *object, range_box(*object, "buffer", offset, size), map_flags, blocking_map);
  });
}

void* clEnqueueMapImage(cl_command_queue command_queue, cl_mem image, cl_bool blocking_map,
                        cl_map_flags map_flags, const size_t* origin, const size_t* region,
                        size_t* image_row_pitch, size_t* image_slice_pitch, cl_uint num_events_in_wait_list,
                        const cl_event* event_wait_list, cl_event* event, cl_int* errcode_ret) {
  return api_create(__func__, errcode_ret, [&] {
    Enqueue enqueue(command_queue, CL_COMMAND_MAP_IMAGE, num_events_in_wait_list, event_wait_list, event);
    const auto object = live_image(enqueue.context(), image, "image");
    const Box box = image_box(*object, "image", read_triple(origin, "origin"), read_region(region));
    const bool sliced = has_slices(layout_of(*object).shape);
    require_pointer(image_row_pitch, "image_row_pitch");
    if (sliced) require_pointer(image_slice_pitch, "image_slice_pitch");
    *image_row_pitch = box.place.row_pitch;
    give(image_slice_pitch, sliced ? box.place.slice_pitch : 0);
    return enqueue_map(enqueue, *object, box, map_flags, blocking_map);
  });
}

cl_int clEnqueueUnmapMemObject(cl_command_queue command_queue, cl_mem memobj, void* mapped_ptr,
                               cl_uint num_events_in_wait_list, const cl_event* event_wait_list,
                               cl_event* event) {
  return api_call(__func__, [&] {
    Enqueue enqueue(command_queue, CL_COMMAND_UNMAP_MEM_OBJECT, num_events_in_wait_list, event_wait_list,
                    event);
    const auto object = live_in<MemObject>(enqueue.context(), memobj, "memobj");

    enqueue_unmap(enqueue, *object, mapped_ptr, "mapped_ptr");
  });
}

}  // extern "C"
}  // namespace gridsan::opencl
