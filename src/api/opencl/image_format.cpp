#include "api/opencl/image_format.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "api/opencl/platform.hpp"

namespace gridsan::opencl {
namespace {

using Order = std::pair<cl_channel_order, ChannelOrder>;
using Type = std::pair<cl_channel_type, ChannelType>;

constexpr std::array orders{
    Order{CL_R, ChannelOrder::r},
    Order{CL_A, ChannelOrder::a},
    Order{CL_RG, ChannelOrder::rg},
    Order{CL_RA, ChannelOrder::ra},
    Order{CL_RGBA, ChannelOrder::rgba},
    Order{CL_BGRA, ChannelOrder::bgra},
    Order{CL_ARGB, ChannelOrder::argb},
    Order{CL_ABGR, ChannelOrder::abgr},
    Order{CL_INTENSITY, ChannelOrder::intensity},
    Order{CL_LUMINANCE, ChannelOrder::luminance},
    Order{CL_DEPTH, ChannelOrder::depth},
    Order{CL_sRGBA, ChannelOrder::srgba},
};

constexpr std::array types{
    Type{CL_SNORM_INT8, ChannelType::snorm8},     Type{CL_SNORM_INT16, ChannelType::snorm16},
    Type{CL_UNORM_INT8, ChannelType::unorm8},     Type{CL_UNORM_INT16, ChannelType::unorm16},
    Type{CL_SIGNED_INT8, ChannelType::sint8},     Type{CL_SIGNED_INT16, ChannelType::sint16},
    Type{CL_SIGNED_INT32, ChannelType::sint32},   Type{CL_UNSIGNED_INT8, ChannelType::uint8},
    Type{CL_UNSIGNED_INT16, ChannelType::uint16}, Type{CL_UNSIGNED_INT32, ChannelType::uint32},
    Type{CL_HALF_FLOAT, ChannelType::float16},    Type{CL_FLOAT, ChannelType::float32},
};

bool is_defined(const cl_image_format& format) {
  const cl_channel_order order = format.image_channel_order;
  const cl_channel_type type = format.image_channel_data_type;
  if (order < CL_R || order > CL_ABGR || type < CL_SNORM_INT8 || type > CL_UNORM_INT_101010_2) return false;
  if (type == CL_UNORM_INT_101010_2) return order == CL_RGBA;
  const bool packed = type >= CL_UNORM_SHORT_565 && type <= CL_UNORM_INT_101010;
  return !packed || order == CL_RGB || order == CL_RGBx;
}

bool is_supported(ImageShape shape, ChannelOrder order, ChannelType type) {
  using enum ChannelType;
  const bool since_2_0 = support().device_version >= 200;
  const bool normalized = type == snorm8 || type == snorm16 || type == unorm8 || type == unorm16;
  switch (order) {
    case ChannelOrder::abgr: return since_2_0 && channel_bytes(type) == 1;
    case ChannelOrder::bgra:
    case ChannelOrder::argb: return channel_bytes(type) == 1;
    case ChannelOrder::intensity:
    case ChannelOrder::luminance: return normalized || type == float16 || type == float32;
    case ChannelOrder::srgba: return since_2_0 && type == unorm8;
    case ChannelOrder::depth:
      return offers("cl_khr_depth_images") && (type == unorm16 || type == float32) &&
             (shape == ImageShape::plane || shape == ImageShape::plane_array);
    default: return true;
  }
}

}  // namespace

void set_format(ImageLayout& layout, const cl_image_format* format) {
  require(format != nullptr, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "`image_format` is null");
  require(is_defined(*format), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
          "`image_format` has the order {:#x} and the data type {:#x}, which make no format",
          format->image_channel_order, format->image_channel_data_type);
  const auto* order = std::ranges::find(orders, format->image_channel_order, &Order::first);
  const auto* type = std::ranges::find(types, format->image_channel_data_type, &Type::first);
  if (order == orders.end() || type == types.end() ||
      !is_supported(layout.shape, order->second, type->second))
    decline(CL_IMAGE_FORMAT_NOT_SUPPORTED);
  layout.order = order->second;
  layout.type = type->second;
}

cl_image_format format_of(const ImageLayout& layout) {
  return {.image_channel_order = std::ranges::find(orders, layout.order, &Order::second)->first,
          .image_channel_data_type = std::ranges::find(types, layout.type, &Type::second)->first};
}

std::vector<cl_image_format> supported_formats(ImageShape shape) {
  std::vector<cl_image_format> formats;
  for (const auto& [order_code, order] : orders)
    for (const auto& [type_code, type] : types)
      if (is_supported(shape, order, type))
        formats.push_back({.image_channel_order = order_code, .image_channel_data_type = type_code});
  return formats;
}

}  // namespace gridsan::opencl
