#include "api/opencl/image.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "api/opencl/call.hpp"
#include "api/opencl/image_format.hpp"
#include "api/opencl/platform.hpp"
#include "symbols/host_caller.hpp"

namespace gridsan::opencl {
namespace {

struct ShapeInfo {
  ImageShape shape;
  cl_mem_object_type type;
  std::string_view name;
  Dim3 largest;  ///< 1 for a side that it does not have.
  bool layered = false;
};

constexpr std::size_t side = limits::image_side;
constexpr std::size_t layers = limits::image_layers;
constexpr std::array shapes{
    ShapeInfo{ImageShape::line, CL_MEM_OBJECT_IMAGE1D, "image1d_t", {side, 1, 1}},
    ShapeInfo{
        ImageShape::line_array, CL_MEM_OBJECT_IMAGE1D_ARRAY, "image1d_array_t", {side, 1, layers}, true},
    ShapeInfo{ImageShape::line_buffer,
              CL_MEM_OBJECT_IMAGE1D_BUFFER,
              "image1d_buffer_t",
              {limits::image_buffer_texels, 1, 1}},
    ShapeInfo{ImageShape::plane, CL_MEM_OBJECT_IMAGE2D, "image2d_t", {side, side, 1}},
    ShapeInfo{
        ImageShape::plane_array, CL_MEM_OBJECT_IMAGE2D_ARRAY, "image2d_array_t", {side, side, layers}, true},
    ShapeInfo{ImageShape::volume,
              CL_MEM_OBJECT_IMAGE3D,
              "image3d_t",
              {limits::volume_side, limits::volume_side, limits::volume_side}},
};

const ShapeInfo& shape_info(ImageShape shape) { return *std::ranges::find(shapes, shape, &ShapeInfo::shape); }

const ShapeInfo& shape_of_type(cl_mem_object_type type, cl_int code) {
  const auto* found = std::ranges::find(shapes, type, &ShapeInfo::type);
  require(found != shapes.end(), code, "`image_type` is {:#x}, which is no type of image", type);
  return *found;
}

Dim3 sides_of(const ImageLayout& layout) { return {layout.width, layout.height, layout.depth}; }

Dim3 extent_of(const ImageLayout& layout) {
  return {layout.width * layout.texel_bytes(), layout.height, layout.depth};
}

Pitches pitches_of(const ImageLayout& layout) {
  return {.row = layout.row_pitch, .slice = layout.slice_pitch};
}

/// Between the API's coordinates and the layout's: the API has the layer of a 1D array second.
Dim3 swap_layer_axis(ImageShape shape, Dim3 value) {
  if (shape == ImageShape::line_array) std::swap(value[1], value[2]);
  return value;
}

void set_sides(ImageLayout& layout, const cl_image_desc& description) {
  const ShapeInfo& shape = shape_info(layout.shape);
  const auto checked = [](std::uint64_t given, std::uint64_t largest, std::string_view field) {
    if (largest == 1) return largest;
    require(given > 0, CL_INVALID_IMAGE_SIZE, "`{}` is 0", field);
    if (given > largest) decline(CL_INVALID_IMAGE_SIZE);
    return given;
  };
  layout.width = checked(description.image_width, shape.largest[0], "image_width");
  layout.height = checked(description.image_height, shape.largest[1], "image_height");
  layout.depth = shape.layered ? checked(description.image_array_size, shape.largest[2], "image_array_size")
                               : checked(description.image_depth, shape.largest[2], "image_depth");
}

/// The pitches of the bytes that the image is made from.
Pitches source_pitches(const ImageLayout& layout, const cl_image_desc& description, bool has_source,
                       cl_int code) {
  const Pitches given{.row = description.image_row_pitch,
                      .slice = has_slices(layout.shape) ? description.image_slice_pitch : 0};
  require(has_source || (given.row == 0 && given.slice == 0), code,
          "a pitch is given, but `host_ptr` is null");
  const Pitches pitches = resolve_pitches(given, extent_of(layout), "image_", code);
  require(pitches.row % layout.texel_bytes() == 0, code,
          "`image_row_pitch` is {}, which is no multiple of a texel's {} bytes", pitches.row,
          layout.texel_bytes());
  require(given.slice % pitches.row == 0, code,
          "`image_slice_pitch` is {}, which is no multiple of the row pitch, {}", given.slice, pitches.row);
  return pitches;
}

/// The buffer, or for a 2D image also the 2D image, whose bytes the new image is to share.
std::shared_ptr<MemObject> image_parent(const Context& context, const ImageLayout& layout, cl_mem handle) {
  if (handle == nullptr && layout.shape != ImageShape::line_buffer) return nullptr;
  require(layout.shape == ImageShape::line_buffer ||
              (layout.shape == ImageShape::plane && offers_images_from_buffers()),
          layout.shape == ImageShape::plane ? CL_INVALID_OPERATION : CL_INVALID_IMAGE_DESCRIPTOR,
          "`image_desc->buffer` is given, but this device makes no {} from a buffer",
          image_type_name(layout.shape));
  auto parent = live_in<MemObject>(context, handle, "image_desc->buffer", CL_INVALID_IMAGE_DESCRIPTOR);
  if (parent->is_image()) {
    const ImageLayout& other = layout_of(*parent);
    require(other.shape == ImageShape::plane && layout.shape == ImageShape::plane &&
                extent_of(other) == extent_of(layout) && other.type == layout.type,
            CL_INVALID_IMAGE_DESCRIPTOR,
            "`image_desc->buffer` is an image of another type, size or data type");
  }
  return parent;
}

void copy_texels(const MemObject& image, const void* host_ptr, Pitches from) {
  const ImageLayout& layout = layout_of(image);
  Storage& storage = *image.memory->storage;
  for (std::uint64_t slice = 0; slice < layout.depth; ++slice)
    for (std::uint64_t row = 0; row < layout.height; ++row)
      std::memcpy(storage.data() + offset_of({0, row, slice}, pitches_of(layout)),
                  static_cast<const std::byte*>(host_ptr) + offset_of({0, row, slice}, from),
                  extent_of(layout)[0]);
  storage.mark_defined(0, storage.size());
}

ImageLayout unpitched_layout(const cl_image_format* format, const cl_image_desc* description) {
  require(description != nullptr, CL_INVALID_IMAGE_DESCRIPTOR, "`image_desc` is null");
  ImageLayout layout{.shape = shape_of_type(description->image_type, CL_INVALID_IMAGE_DESCRIPTOR).shape};
  set_format(layout, format);
  require(description->num_mip_levels == 0 && description->num_samples == 0, CL_INVALID_IMAGE_DESCRIPTOR,
          "`num_mip_levels` and `num_samples` must be 0");
  set_sides(layout, *description);
  return layout;
}

cl_mem create_image(cl_context context, const cl_mem_properties* properties, cl_mem_flags flags,
                    const cl_image_format* format, const cl_image_desc* description, void* host_ptr,
                    cl_int bad_pitch = CL_INVALID_IMAGE_DESCRIPTOR) {
  auto image = std::make_shared<MemObject>();
  image->context = live<Context>(context, "context");
  image->properties = {properties, {}, CL_INVALID_PROPERTY};
  require_memory_flags(flags, host_ptr);
  ImageLayout layout = unpitched_layout(format, description);
  const auto parent = image_parent(*image->context, layout, description->buffer);
  image->parent = parent;
  image->flags = parent ? inherit_flags(flags, *parent) : flags;
  if ((flags & CL_MEM_USE_HOST_PTR) != 0) image->host_ptr = host_ptr;

  Pitches source = source_pitches(layout, *description, host_ptr != nullptr || parent, bad_pitch);
  if (parent && parent->is_image()) source = pitches_of(layout_of(*parent));
  const bool copies = (flags & CL_MEM_COPY_HOST_PTR) != 0;
  const Pitches own = copies ? resolve_pitches({}, extent_of(layout), "") : source;
  layout.row_pitch = own.row;
  layout.slice_pitch = own.slice;
  const std::uint64_t size = span_of(extent_of(layout), own);
  if (parent)
    require(size <= parent->size(), CL_INVALID_IMAGE_DESCRIPTOR,
            "the image takes {} bytes, but `image_desc->buffer` has {}", size, parent->size());
  if (size > simulator().profile().allocation_bytes) decline(CL_MEM_OBJECT_ALLOCATION_FAILURE);

  allocate(*image, {.size = size, .image = layout}, host_caller());
  if (copies) copy_texels(*image, host_ptr, source);
  return publish(image, image->created());
}

std::shared_ptr<MemObject> require_image(std::shared_ptr<MemObject> object, std::string_view argument) {
  if (!object->is_image())
    refuse(CL_INVALID_MEM_OBJECT, {.message = fmt::format("`{}` is a buffer, not an image", argument),
                                   .mentions = {{object->created(), "created here"}},
                                   .help = "use the call for buffers"});
  return object;
}

Info image_info(const MemObject& image, cl_image_info name) {
  const ImageLayout& layout = layout_of(image);
  const ShapeInfo& shape = shape_info(layout.shape);
  const auto size_if = [](bool has, std::uint64_t value) { return Info::of<std::size_t>(has ? value : 0); };
  switch (name) {
    case CL_IMAGE_FORMAT: return Info::of<cl_image_format>(format_of(layout));
    case CL_IMAGE_ELEMENT_SIZE: return Info::of<std::size_t>(layout.texel_bytes());
    case CL_IMAGE_ROW_PITCH: return Info::of<std::size_t>(layout.row_pitch);
    case CL_IMAGE_SLICE_PITCH: return size_if(has_slices(layout.shape), layout.slice_pitch);
    case CL_IMAGE_WIDTH: return Info::of<std::size_t>(layout.width);
    case CL_IMAGE_HEIGHT: return size_if(shape.largest[1] > 1, layout.height);
    case CL_IMAGE_DEPTH: return size_if(layout.shape == ImageShape::volume, layout.depth);
    case CL_IMAGE_ARRAY_SIZE: return size_if(shape.layered, layout.depth);
    case CL_IMAGE_BUFFER: return Info::of<cl_mem>(image.parent ? image.parent->lend() : nullptr);
    case CL_IMAGE_NUM_MIP_LEVELS:
    case CL_IMAGE_NUM_SAMPLES: return Info::of<cl_uint>(0);
    default: unknown_name();
  }
}

std::string triple_text(const Dim3& value) {
  return fmt::format("{{{}, {}, {}}}", value[0], value[1], value[2]);
}

}  // namespace

cl_mem_object_type image_type(ImageShape shape) { return shape_info(shape).type; }

std::string_view image_type_name(ImageShape shape) { return shape_info(shape).name; }

bool has_slices(ImageShape shape) { return shape_info(shape).largest[2] > 1; }

const ImageLayout& layout_of(const MemObject& image) { return image.memory->image.value(); }

std::shared_ptr<MemObject> live_image(const Context& context, cl_mem handle, std::string_view argument) {
  return require_image(live_in<MemObject>(context, handle, argument), argument);
}

Box image_box(const MemObject& image, std::string_view argument, Dim3 origin, Dim3 region) {
  const ImageLayout& layout = layout_of(image);
  const Dim3 sides = swap_layer_axis(layout.shape, sides_of(layout));
  for (std::size_t axis = 0; axis < sides.size(); ++axis)
    if (multiply_add(1, origin.at(axis), region.at(axis)) > sides.at(axis))
      refuse(CL_INVALID_VALUE,
             {.kind = Kind::out_of_bounds,
              .message = fmt::format("the region {} at {} does not fit `{}`, an {} of {} texels",
                                     triple_text(region), triple_text(origin), argument,
                                     image_type_name(layout.shape), triple_text(sides)),
              .mentions = {{image.created(), "created here"}},
              .help = "an image's origin and region count texels, with 0 and 1 for the sides it lacks"});
  origin[0] *= layout.texel_bytes();
  region[0] *= layout.texel_bytes();
  return rectangle_box(image, argument, swap_layer_axis(layout.shape, origin),
                       swap_layer_axis(layout.shape, region), pitches_of(layout));
}

extern "C" {

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format* image_format,
                     const cl_image_desc* image_desc, void* host_ptr, cl_int* errcode_ret) {
  return api_create(__func__, errcode_ret, [&] {
    return create_image(context, nullptr, flags, image_format, image_desc, host_ptr);
  });
}

cl_mem clCreateImageWithProperties(cl_context context, const cl_mem_properties* properties,
                                   cl_mem_flags flags, const cl_image_format* image_format,
                                   const cl_image_desc* image_desc, void* host_ptr, cl_int* errcode_ret) {
  return api_create(__func__, errcode_ret, [&] {
    require_platform_version(300);
    return create_image(context, properties, flags, image_format, image_desc, host_ptr);
  });
}

cl_mem clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format* image_format,
                       size_t image_width, size_t image_height, size_t image_row_pitch, void* host_ptr,
                       cl_int* errcode_ret) {
  return api_create(__func__, errcode_ret, [&] {
    cl_image_desc description{};
    description.image_type = CL_MEM_OBJECT_IMAGE2D;
    description.image_width = image_width;
    description.image_height = image_height;
    description.image_row_pitch = image_row_pitch;
    return create_image(context, nullptr, flags, image_format, &description, host_ptr, CL_INVALID_IMAGE_SIZE);
  });
}

cl_mem clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format* image_format,
                       size_t image_width, size_t image_height, size_t image_depth, size_t image_row_pitch,
                       size_t image_slice_pitch, void* host_ptr, cl_int* errcode_ret) {
  return api_create(__func__, errcode_ret, [&] {
    require(image_depth > 1, CL_INVALID_IMAGE_SIZE, "`image_depth` is {}, but must be over 1", image_depth);
    cl_image_desc description{};
    description.image_type = CL_MEM_OBJECT_IMAGE3D;
    description.image_width = image_width;
    description.image_height = image_height;
    description.image_depth = image_depth;
    description.image_row_pitch = image_row_pitch;
    description.image_slice_pitch = image_slice_pitch;
    return create_image(context, nullptr, flags, image_format, &description, host_ptr, CL_INVALID_IMAGE_SIZE);
  });
}

cl_int clGetSupportedImageFormats(cl_context context, cl_mem_flags flags, cl_mem_object_type image_type,
                                  cl_uint num_entries, cl_image_format* image_formats,
                                  cl_uint* num_image_formats) {
  return api_call(__func__, [&] {
    live<Context>(context, "context");
    require_consistent_flags(flags & ~cl_mem_flags{CL_MEM_KERNEL_READ_AND_WRITE});
    require(image_formats == nullptr || num_entries > 0, CL_INVALID_VALUE,
            "`num_entries` is 0, but `image_formats` is given");
    const auto formats = supported_formats(shape_of_type(image_type, CL_INVALID_VALUE).shape);
    if (image_formats != nullptr)
      std::copy_n(formats.begin(), std::min<std::size_t>(num_entries, formats.size()), image_formats);
    give(num_image_formats, static_cast<cl_uint>(formats.size()));
  });
}

cl_int clGetImageInfo(cl_mem image, cl_image_info param_name, size_t param_value_size, void* param_value,
                      size_t* param_value_size_ret) {
  return api_call(__func__, [&] {
    image_info(*require_image(live<MemObject>(image, "image"), "image"), param_name)
        .reply(param_value_size, param_value, param_value_size_ret);
  });
}

}  // extern "C"
}  // namespace gridsan::opencl
