// The commands that read, write, copy, fill and migrate buffers.
#include "api/opencl/call.hpp"
#include "api/opencl/memory.hpp"
#include "api/opencl/platform.hpp"
#include "api/opencl/transfer.hpp"

namespace gridsan::opencl {
namespace {

/// OpenCL 1.x refuses an empty transfer; later versions take it.
void require_size(std::size_t size) {
  if (size == 0 && support().platform_version < 200)
    refuse(CL_INVALID_VALUE,
           {.message = "`size` is 0", .help = "skip the call when there is nothing to move"});
}

Pitches rectangle_pitches(Pitches given, const Dim3& extent, std::string_view prefix) {
  const Pitches pitches = resolve_pitches(given, extent, prefix);
  require(given.slice % pitches.row == 0, CL_INVALID_VALUE,
          "`{}slice_pitch` is {}, which is no multiple of the row pitch, {}", prefix, given.slice,
          pitches.row);
  return pitches;
}

struct RectangleSides {
  Box buffer;
  Box host;
};

RectangleSides rectangle_sides(const MemObject& buffer, const size_t* buffer_origin, Pitches buffer_pitches,
                               const void* ptr, const size_t* host_origin, Pitches host_pitches,
                               const size_t* region) {
  const Dim3 extent = read_region(region);
  return {.buffer = rectangle_box(buffer, "buffer", read_triple(buffer_origin, "buffer_origin"), extent,
                                  rectangle_pitches(buffer_pitches, extent, "buffer_")),
          .host = host_box(ptr, "ptr", extent, rectangle_pitches(host_pitches, extent, "host_"),
                           read_triple(host_origin, "host_origin"))};
}

}  // namespace

extern "C" {

cl_int clEnqueueReadBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_read,
                           size_t offset, size_t size, void* ptr, cl_uint num_events_in_wait_list,
                           const cl_event* event_wait_list, cl_event* event) {
  return api_call(__func__, [&] {
    Enqueue enqueue(command_queue, CL_COMMAND_READ_BUFFER, num_events_in_wait_list, event_wait_list, event);
    const auto source = live_buffer(enqueue.context(), buffer, "buffer");
    require_host_reads(*source);
    require_size(size);
    enqueue_copy(enqueue, range_box(*source, "buffer", offset, size), host_box(ptr, "ptr", {size, 1, 1}),
                 blocking_read);
  });
}

cl_int clEnqueueWriteBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_write,
                            size_t offset, size_t size, const void* ptr, cl_uint num_events_in_wait_list,
                            const cl_event* event_wait_list, cl_event* event) {
  return api_call(__func__, [&] {
    Enqueue enqueue(command_queue, CL_COMMAND_WRITE_BUFFER, num_events_in_wait_list, event_wait_list, event);
    const auto target = live_buffer(enqueue.context(), buffer, "buffer");
    require_host_writes(*target);
    require_size(size);
    enqueue_copy(enqueue, host_box(ptr, "ptr", {size, 1, 1}), range_box(*target, "buffer", offset, size),
                 blocking_write);
  });
}

cl_int clEnqueueCopyBuffer(cl_command_queue command_queue, cl_mem src_buffer, cl_mem dst_buffer,
                           size_t src_offset, size_t dst_offset, size_t size, cl_uint num_events_in_wait_list,
                           const cl_event* event_wait_list, cl_event* event) {
  return api_call(__func__, [&] {
    Enqueue enqueue(command_queue, CL_COMMAND_COPY_BUFFER, num_events_in_wait_list, event_wait_list, event);
    const auto source = live_buffer(enqueue.context(), src_buffer, "src_buffer");
    const auto target = live_buffer(enqueue.context(), dst_buffer, "dst_buffer");
    require_size(size);
    enqueue_copy(enqueue, range_box(*source, "src_buffer", src_offset, size),
                 range_box(*target, "dst_buffer", dst_offset, size));
  });
}

cl_int clEnqueueReadBufferRect(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_read,
                               const size_t* buffer_origin, const size_t* host_origin, const size_t* region,
                               size_t buffer_row_pitch, size_t buffer_slice_pitch, size_t host_row_pitch,
                               size_t host_slice_pitch, void* ptr, cl_uint num_events_in_wait_list,
                               const cl_event* event_wait_list, cl_event* event) {
  return api_call(__func__, [&] {
    Enqueue enqueue(command_queue, CL_COMMAND_READ_BUFFER_RECT, num_events_in_wait_list, event_wait_list,
                    event);
    const auto source = live_buffer(enqueue.context(), buffer, "buffer");
    require_host_reads(*source);
    const RectangleSides sides =
        rectangle_sides(*source, buffer_origin, {buffer_row_pitch, buffer_slice_pitch}, ptr, host_origin,
                        {host_row_pitch, host_slice_pitch}, region);
    enqueue_copy(enqueue, sides.buffer, sides.host, blocking_read);
  });
}

cl_int clEnqueueWriteBufferRect(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_write,
                                const size_t* buffer_origin, const size_t* host_origin, const size_t* region,
                                size_t buffer_row_pitch, size_t buffer_slice_pitch, size_t host_row_pitch,
                                size_t host_slice_pitch, const void* ptr, cl_uint num_events_in_wait_list,
                                const cl_event* event_wait_list, cl_event* event) {
  return api_call(__func__, [&] {
    Enqueue enqueue(command_queue, CL_COMMAND_WRITE_BUFFER_RECT, num_events_in_wait_list, event_wait_list,
                    event);
    const auto target = live_buffer(enqueue.context(), buffer, "buffer");
    require_host_writes(*target);
    const RectangleSides sides =
        rectangle_sides(*target, buffer_origin, {buffer_row_pitch, buffer_slice_pitch}, ptr, host_origin,
                        {host_row_pitch, host_slice_pitch}, region);
    enqueue_copy(enqueue, sides.host, sides.buffer, blocking_write);
  });
}

cl_int clEnqueueCopyBufferRect(cl_command_queue command_queue, cl_mem src_buffer, cl_mem dst_buffer,
                               const size_t* src_origin, const size_t* dst_origin, const size_t* region,
                               size_t src_row_pitch, size_t src_slice_pitch, size_t dst_row_pitch,
                               size_t dst_slice_pitch, cl_uint num_events_in_wait_list,
                               const cl_event* event_wait_list, cl_event* event) {
  return api_call(__func__, [&] {
    Enqueue enqueue(command_queue, CL_COMMAND_COPY_BUFFER_RECT, num_events_in_wait_list, event_wait_list,
                    event);
    const auto source = live_buffer(enqueue.context(), src_buffer, "src_buffer");
    const auto target = live_buffer(enqueue.context(), dst_buffer, "dst_buffer");
    const Dim3 extent = read_region(region);
    const Pitches from = rectangle_pitches({src_row_pitch, src_slice_pitch}, extent, "src_");
    const Pitches to = rectangle_pitches({dst_row_pitch, dst_slice_pitch}, extent, "dst_");
    require(source != target || from.row == to.row || from.slice == to.slice, CL_INVALID_VALUE,
            "the copy is within one buffer, but both pitches differ between its sides");
    enqueue_copy(enqueue,
                 rectangle_box(*source, "src_buffer", read_triple(src_origin, "src_origin"), extent, from),
                 rectangle_box(*target, "dst_buffer", read_triple(dst_origin, "dst_origin"), extent, to));
  });
}

cl_int clEnqueueFillBuffer(cl_command_queue command_queue, cl_mem buffer, const void* pattern,
                           size_t pattern_size, size_t offset, size_t size, cl_uint num_events_in_wait_list,
                           const cl_event* event_wait_list, cl_event* event) {
  return api_call(__func__, [&] {
    Enqueue enqueue(command_queue, CL_COMMAND_FILL_BUFFER, num_events_in_wait_list, event_wait_list, event);
    const Box target = range_box(*live_buffer(enqueue.context(), buffer, "buffer"), "buffer", offset, size);
    enqueue_fill(enqueue, target, read_pattern(pattern, pattern_size, offset, size));
  });
}

cl_int clEnqueueMigrateMemObjects(cl_command_queue command_queue, cl_uint num_mem_objects,
                                  const cl_mem* mem_objects, cl_mem_migration_flags flags,
                                  cl_uint num_events_in_wait_list, const cl_event* event_wait_list,
                                  cl_event* event) {
  return api_call(__func__, [&] {
    Enqueue enqueue(command_queue, CL_COMMAND_MIGRATE_MEM_OBJECTS, num_events_in_wait_list, event_wait_list,
                    event);
    require(num_mem_objects > 0, CL_INVALID_VALUE, "`num_mem_objects` is 0");
    require_pointer(mem_objects, "mem_objects");
    for (cl_uint index = 0; index < num_mem_objects; ++index)
      live_in<MemObject>(enqueue.context(), mem_objects[index], fmt::format("mem_objects[{}]", index));
    enqueue_migration(enqueue, flags);
  });
}

}  // extern "C"
}  // namespace gridsan::opencl
