// vloadn, vstoren and their forms for half. Each touches just its elements, with just the alignment it needs.
#include "builtin.h"

#define PACKED(T, N) typedef T##N __attribute__((aligned(sizeof(T)))) packed_##T##N;
FOR_SCALARS(FOR_VECTOR_WIDTHS, PACKED)

#define FOR_WHOLE_WIDTHS(F, ...) F(__VA_ARGS__, 2) F(__VA_ARGS__, 4) F(__VA_ARGS__, 8) F(__VA_ARGS__, 16)

// Clang accesses a three-component vector as four, so that width goes in two parts throughout.
#define LOAD(T, SPACE, N)                                     \
  BUILTIN T##N vload##N(size_t offset, const SPACE T* base) { \
    return *(const SPACE packed_##T##N*)(base + N * offset);  \
  }
#define LOADS(T, SPACE)                                                \
  FOR_WHOLE_WIDTHS(LOAD, T, SPACE)                                     \
  BUILTIN T##3 vload3(size_t offset, const SPACE T* base) {            \
    return (T##3)(vload2(0, base + 3 * offset), base[3 * offset + 2]); \
  }

#define STORE(T, SPACE, N)                                           \
  BUILTIN void vstore##N(T##N value, size_t offset, SPACE T* base) { \
    *(SPACE packed_##T##N*)(base + N * offset) = value;              \
  }
#define STORES(T, SPACE)                                           \
  FOR_WHOLE_WIDTHS(STORE, T, SPACE)                                \
  BUILTIN void vstore3(T##3 value, size_t offset, SPACE T* base) { \
    vstore2(value.xy, 0, base + 3 * offset);                       \
    base[3 * offset + 2] = value.z;                                \
  }

FOR_SCALARS(FOR_SPACES, LOADS)
FOR_SCALARS(FOR_WRITABLE_SPACES, STORES)

// The aligned forms take three components to have the size and the alignment of four.
typedef half2 __attribute__((aligned(sizeof(half4)))) start_of_half3;

#define HALF_LOAD(SPACE, N)                                               \
  BUILTIN float##N vload_half##N(size_t offset, const SPACE half* base) { \
    return CONVERT(float, N, vload##N(offset, base));                     \
  }
#define ALIGNED_HALF_LOAD(SPACE, N)                                        \
  BUILTIN float##N vloada_half##N(size_t offset, const SPACE half* base) { \
    return CONVERT(float, N, ((const SPACE half##N*)base)[offset]);        \
  }
#define HALF_LOADS(SPACE)                                                                             \
  BUILTIN float vload_half(size_t offset, const SPACE half* base) { return base[offset]; }            \
  FOR_VECTOR_WIDTHS(HALF_LOAD, SPACE)                                                                 \
  FOR_WHOLE_WIDTHS(ALIGNED_HALF_LOAD, SPACE)                                                          \
  BUILTIN float3 vloada_half3(size_t offset, const SPACE half* base) {                                \
    return CONVERT(float, 3,                                                                          \
                   (half3)(*(const SPACE start_of_half3*)(base + 4 * offset), base[4 * offset + 2])); \
  }

FOR_SPACES(APPLY, HALF_LOADS)

#define HALF_STORE(mode, T, SPACE, N)                                              \
  BUILTIN void vstore_half##N##mode(T##N value, size_t offset, SPACE half* base) { \
    vstore##N(convert_half##N##mode(value), offset, base);                         \
  }
#define ALIGNED_HALF_STORE(mode, T, SPACE, N)                                       \
  BUILTIN void vstorea_half##N##mode(T##N value, size_t offset, SPACE half* base) { \
    ((SPACE half##N*)base)[offset] = convert_half##N##mode(value);                  \
  }
#define HALF_STORES_FROM(mode, T, SPACE)                                          \
  BUILTIN void vstore_half##mode(T value, size_t offset, SPACE half* base) {      \
    base[offset] = convert_half##mode(value);                                     \
  }                                                                               \
  FOR_VECTOR_WIDTHS(HALF_STORE, mode, T, SPACE)                                   \
  FOR_WHOLE_WIDTHS(ALIGNED_HALF_STORE, mode, T, SPACE)                            \
  BUILTIN void vstorea_half3##mode(T##3 value, size_t offset, SPACE half* base) { \
    *(SPACE start_of_half3*)(base + 4 * offset) = convert_half2##mode(value.xy);  \
    base[4 * offset + 2] = convert_half##mode(value.z);                           \
  }
#define HALF_STORES(SPACE, mode) HALF_STORES_FROM(mode, float, SPACE) HALF_STORES_FROM(mode, double, SPACE)

FOR_WRITABLE_SPACES(FOR_ROUNDINGS, HALF_STORES)
