// The commands that read, write, copy and fill images.
#include <cstring>

#include "api/opencl/call.hpp"
#include "api/opencl/image.hpp"
#include "api/opencl/transfer.hpp"
#include "engine/texel.hpp"

namespace gridsan::opencl {
namespace {

Box host_texels(const MemObject& image, const Box& texels, const void* ptr, Pitches given) {
  require(given.slice == 0 || has_slices(layout_of(image).shape), CL_INVALID_VALUE,
          "the slice pitch is {}, but must be 0 for an {}", given.slice,
          image_type_name(layout_of(image).shape));
  return host_box(ptr, "ptr", texels.extent, resolve_pitches(given, texels.extent, ""));
}

/// Texels that lie in a buffer with no padding.
Box packed_texels(const MemObject& buffer, std::string_view argument, std::size_t offset,
                  const Dim3& extent) {
  return rectangle_box(buffer, argument, {offset, 0, 0}, extent, resolve_pitches({}, extent, ""));
}

/// A 1D array's layers are slices, and another image's rows. Copying between them needs one view of both.
Box with_layers_as_rows(const MemObject& image, Box box) {
  if (layout_of(image).shape == ImageShape::line_array) {
    box.extent = {box.extent[0], box.extent[2], 1};
    box.place.row_pitch = box.place.slice_pitch;
  }
  return box;
}

std::vector<std::byte> encode_colour(const ImageLayout& layout, const void* colour) {
  require_pointer(colour, "fill_color");
  Texel texel{};
  std::memcpy(texel.data(), colour, layout.order == ChannelOrder::depth ? sizeof(cl_float) : sizeof texel);
  std::vector<std::byte> bytes(layout.texel_bytes());
  encode_texel(layout, texel, bytes.data());
  return bytes;
}

}  // namespace

extern "C" {

cl_int clEnqueueReadImage(cl_command_queue command_queue, cl_mem image, cl_bool blocking_read,
                          const size_t* origin, const size_t* region, size_t row_pitch, size_t slice_pitch,
                          void* ptr, cl_uint num_events_in_wait_list, const cl_event* event_wait_list,
                          cl_event* event) {
  return api_call(__func__, [&] {
    Enqueue enqueue(command_queue, CL_COMMAND_READ_IMAGE, num_events_in_wait_list, event_wait_list, event);
    const auto source = live_image(enqueue.context(), image, "image");
    require_host_reads(*source);
    const Box texels = image_box(*source, "image", read_triple(origin, "origin"), read_region(region));
    enqueue_copy(enqueue, texels, host_texels(*source, texels, ptr, {row_pitch, slice_pitch}), blocking_read);
  });
}

cl_int clEnqueueWriteImage(cl_command_queue command_queue, cl_mem image, cl_bool blocking_write,
                           const size_t* origin, const size_t* region, size_t input_row_pitch,
                           size_t input_slice_pitch, const void* ptr, cl_uint num_events_in_wait_list,
                           const cl_event* event_wait_list, cl_event* event) {
  return api_call(__func__, [&] {
    Enqueue enqueue(command_queue, CL_COMMAND_WRITE_IMAGE, num_events_in_wait_list, event_wait_list, event);
    const auto target = live_image(enqueue.context(), image, "image");
    require_host_writes(*target);
    const Box texels = image_box(*target, "image", read_triple(origin, "origin"), read_region(region));
    enqueue_copy(enqueue, host_texels(*target, texels, ptr, {input_row_pitch, input_slice_pitch}), texels,
                 blocking_write);
  });
}

cl_int clEnqueueCopyImage(cl_command_queue command_queue, cl_mem src_image, cl_mem dst_image,
                          const size_t* src_origin, const size_t* dst_origin, const size_t* region,
                          cl_uint num_events_in_wait_list, const cl_event* event_wait_list, cl_event* event) {
  return api_call(__func__, [&] {
    Enqueue enqueue(command_queue, CL_COMMAND_COPY_IMAGE, num_events_in_wait_list, event_wait_list, event);
    const auto source = live_image(enqueue.context(), src_image, "src_image");
    const auto target = live_image(enqueue.context(), dst_image, "dst_image");
    if (layout_of(*source).order != layout_of(*target).order ||
        layout_of(*source).type != layout_of(*target).type)
      refuse(CL_IMAGE_FORMAT_MISMATCH, {.message = "`src_image` and `dst_image` differ in format",
                                        .mentions = {{source->created(), "the source was created here"},
                                                     {target->created(), "the target was created here"}}});
    const Dim3 sides = read_region(region);
    const Box from = image_box(*source, "src_image", read_triple(src_origin, "src_origin"), sides);
    const Box to = image_box(*target, "dst_image", read_triple(dst_origin, "dst_origin"), sides);
    enqueue_copy(enqueue, with_layers_as_rows(*source, from), with_layers_as_rows(*target, to));
  });
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue command_queue, cl_mem src_image, cl_mem dst_buffer,
                                  const size_t* src_origin, const size_t* region, size_t dst_offset,
                                  cl_uint num_events_in_wait_list, const cl_event* event_wait_list,
                                  cl_event* event) {
  return api_call(__func__, [&] {
    Enqueue enqueue(command_queue, CL_COMMAND_COPY_IMAGE_TO_BUFFER, num_events_in_wait_list, event_wait_list,
                    event);
    const auto source = live_image(enqueue.context(), src_image, "src_image");
    const auto target = live_buffer(enqueue.context(), dst_buffer, "dst_buffer");
    require(source->parent != target, CL_INVALID_MEM_OBJECT, "`src_image` was made from `dst_buffer`");
    const Box from =
        image_box(*source, "src_image", read_triple(src_origin, "src_origin"), read_region(region));
    enqueue_copy(enqueue, from, packed_texels(*target, "dst_buffer", dst_offset, from.extent));
  });
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue command_queue, cl_mem src_buffer, cl_mem dst_image,
                                  size_t src_offset, const size_t* dst_origin, const size_t* region,
                                  cl_uint num_events_in_wait_list, const cl_event* event_wait_list,
                                  cl_event* event) {
  return api_call(__func__, [&] {
    Enqueue enqueue(command_queue, CL_COMMAND_COPY_BUFFER_TO_IMAGE, num_events_in_wait_list, event_wait_list,
                    event);
    const auto source = live_buffer(enqueue.context(), src_buffer, "src_buffer");
    const auto target = live_image(enqueue.context(), dst_image, "dst_image");
    require(target->parent != source, CL_INVALID_MEM_OBJECT, "`dst_image` was made from `src_buffer`");
    const Box to =
        image_box(*target, "dst_image", read_triple(dst_origin, "dst_origin"), read_region(region));
    enqueue_copy(enqueue, packed_texels(*source, "src_buffer", src_offset, to.extent), to);
  });
}

cl_int clEnqueueFillImage(cl_command_queue command_queue, cl_mem image, const void* fill_color,
                          const size_t* origin, const size_t* region, cl_uint num_events_in_wait_list,
                          const cl_event* event_wait_list, cl_event* event) {
  return api_call(__func__, [&] {
    Enqueue enqueue(command_queue, CL_COMMAND_FILL_IMAGE, num_events_in_wait_list, event_wait_list, event);
    const auto target = live_image(enqueue.context(), image, "image");
    const Box texels = image_box(*target, "image", read_triple(origin, "origin"), read_region(region));
    enqueue_fill(enqueue, texels, encode_colour(layout_of(*target), fill_color));
  });
}

}  // extern "C"
}  // namespace gridsan::opencl
