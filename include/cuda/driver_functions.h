#pragma once

#include "driver_types.h"

static inline cudaPitchedPtr make_cudaPitchedPtr(void* pointer, size_t pitch, size_t width, size_t height) {
  const cudaPitchedPtr pitched = {pointer, pitch, width, height};
  return pitched;
}

static inline cudaPos make_cudaPos(size_t x, size_t y, size_t z) {
  const cudaPos position = {x, y, z};
  return position;
}

static inline cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth) {
  const cudaExtent extent = {width, height, depth};
  return extent;
}
