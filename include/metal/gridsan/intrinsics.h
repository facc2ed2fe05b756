// The engine's intrinsics, and how values travel through them.
#pragma once

#include "lanes.h"

namespace __gridsan {

// The declarations are written in OpenCL C.
#define uint4 Raw<uint, 4>
#define int4 Raw<int, 4>
#define generic
#define global device
extern "C" {
#include "engine/intrinsics.h"
}
#undef global
#undef generic
#undef int4
#undef uint4

using Word = ulong;

template <size_t Bytes>
using UnsignedOfSize = __type_pack_element<__builtin_ctzl(Bytes), uchar, ushort, uint, ulong>;

template <class T>
constexpr int type_code =
    __is_floating_point(T) ? (sizeof(T) == 2 ? gridsan_type_f16 : gridsan_type_f32)
                           : gridsan_type_i8 + 2 * __builtin_ctzl(sizeof(T)) + !__is_signed(T);

template <class T>
Word to_word(T value) {
  return __builtin_bit_cast(UnsignedOfSize<sizeof(T)>, value);
}

template <class T>
T from_word(Word word) {
  return __builtin_bit_cast(T, UnsignedOfSize<sizeof(T)>(word));
}

/// Stands for a result that gridsan cannot give. The launch ends here.
template <class Result = void>
Result unsupported(const char* what) {
  __gridsan_unsupported(what);
  return Result();
}

}  // namespace __gridsan
