// Reads and writes of surface objects. They move bytes, whatever the array's format, and `x` counts bytes.
#pragma once

#include <surface_types.h>

#include "intrinsics.h"

namespace __gridsan {

/// A place in a surface.
class SurfacePlace {
 public:
  /// `z` is the slice or the layer.
  __GRIDSAN_DEVICE SurfacePlace(cudaSurfaceObject_t surface, int x, int y, int z, bool is_line_array = false)
      : image_(reinterpret_cast<char*>(surface)), x_(x), y_(y), z_(z), is_line_array_(is_line_array) {}

  template <class Value>
  __GRIDSAN_DEVICE Value read(cudaSurfaceBoundaryMode mode) {
    if (find(sizeof(Value), mode)) return *static_cast<const Value*>(address());
    if (mode == cudaBoundaryModeTrap)
      __gridsan_image_read(image_, gridsan_sampler_untyped, texel(sizeof(Value)), gridsan_type_i32,
                           gridsan_type_u32);
    return Value();
  }

  template <class Value>
  __GRIDSAN_DEVICE void write(const Value& value, cudaSurfaceBoundaryMode mode) {
    if (find(sizeof(Value), mode))
      *static_cast<Value*>(address()) = value;
    else if (mode == cudaBoundaryModeTrap)
      __gridsan_image_write(image_, texel(sizeof(Value)), Words{}, gridsan_type_u32);
  }

 private:
  template <GridsanImageQuery What>
  __GRIDSAN_DEVICE int query() const {
    return __gridsan_image_query(image_, What);
  }

  static __GRIDSAN_DEVICE bool fit(int& coordinate, int last, cudaSurfaceBoundaryMode mode) {
    if (mode == cudaBoundaryModeClamp)
      coordinate = __builtin_elementwise_max(0, __builtin_elementwise_min(coordinate, last));
    return coordinate >= 0 && coordinate <= last;
  }

  /// Whether the place is inside the surface, once the mode has had its say.
  __GRIDSAN_DEVICE bool find(int bytes, cudaSurfaceBoundaryMode mode) {
    const int row_bytes = query<gridsan_image_width>() * query<gridsan_image_texel_bytes>();
    return fit(x_, row_bytes - bytes, mode) && fit(y_, query<gridsan_image_height>() - 1, mode) &&
           fit(z_, query<gridsan_image_depth>() - 1, mode);
  }

  __GRIDSAN_DEVICE void* address() const {
    return image_ + x_ + long{y_} * query<gridsan_image_row_pitch>() +
           long{z_} * query<gridsan_image_slice_pitch>();
  }

  /// The outermost texel of an access that is outside the surface. Using it has the engine report that.
  __GRIDSAN_DEVICE Words texel(int bytes) const {
    // A dead surface has no texel size.
    const long texel_bytes = __builtin_elementwise_max(query<gridsan_image_texel_bytes>(), 1);
    const long column = x_ < 0 ? (x_ - texel_bytes + 1) / texel_bytes : (long{x_} + bytes - 1) / texel_bytes;
    return Words{static_cast<unsigned>(column), static_cast<unsigned>(is_line_array_ ? z_ : y_),
                 static_cast<unsigned>(z_), 0};
  }

  char* image_;
  int x_, y_, z_;
  bool is_line_array_;
};

}  // namespace __gridsan

#define __GRIDSAN_SURFACE(name, place, ...)                                                 \
  template <class Value>                                                                    \
  __GRIDSAN_DEVICE Value name##read(cudaSurfaceObject_t surface, __VA_ARGS__,               \
                                    cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {  \
    return __gridsan::SurfacePlace place.read<Value>(mode);                                 \
  }                                                                                         \
  template <class Value>                                                                    \
  __GRIDSAN_DEVICE void name##read(Value* result, cudaSurfaceObject_t surface, __VA_ARGS__, \
                                   cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {   \
    *result = __gridsan::SurfacePlace place.read<Value>(mode);                              \
  }                                                                                         \
  template <class Value>                                                                    \
  __GRIDSAN_DEVICE void name##write(Value value, cudaSurfaceObject_t surface, __VA_ARGS__,  \
                                    cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {  \
    __gridsan::SurfacePlace place.write(value, mode);                                       \
  }

__GRIDSAN_SURFACE(surf1D, (surface, x, 0, 0), int x)
__GRIDSAN_SURFACE(surf2D, (surface, x, y, 0), int x, int y)
__GRIDSAN_SURFACE(surf3D, (surface, x, y, z), int x, int y, int z)
__GRIDSAN_SURFACE(surf1DLayered, (surface, x, 0, layer, true), int x, int layer)
__GRIDSAN_SURFACE(surf2DLayered, (surface, x, y, layer), int x, int y, int layer)
__GRIDSAN_SURFACE(surfCubemap, (surface, x, y, face), int x, int y, int face)
__GRIDSAN_SURFACE(surfCubemapLayered, (surface, x, y, face), int x, int y, int face)

#undef __GRIDSAN_SURFACE
