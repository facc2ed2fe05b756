// The scalar types. Each has its name both at global scope and in `metal`.
#pragma once

#define __GRIDSAN_TYPE_NAME(name, ...) \
  typedef __VA_ARGS__ name;            \
  namespace metal {                    \
  using ::name;                        \
  }

__GRIDSAN_TYPE_NAME(uchar, unsigned char)
__GRIDSAN_TYPE_NAME(ushort, unsigned short)
__GRIDSAN_TYPE_NAME(uint, unsigned int)
__GRIDSAN_TYPE_NAME(ulong, unsigned long)
__GRIDSAN_TYPE_NAME(half, _Float16)
__GRIDSAN_TYPE_NAME(bfloat, __bf16)

__GRIDSAN_TYPE_NAME(int8_t, signed char)
__GRIDSAN_TYPE_NAME(uint8_t, uchar)
__GRIDSAN_TYPE_NAME(int16_t, short)
__GRIDSAN_TYPE_NAME(uint16_t, ushort)
__GRIDSAN_TYPE_NAME(int32_t, int)
__GRIDSAN_TYPE_NAME(uint32_t, uint)
__GRIDSAN_TYPE_NAME(int64_t, long)
__GRIDSAN_TYPE_NAME(uint64_t, ulong)
__GRIDSAN_TYPE_NAME(size_t, ulong)
__GRIDSAN_TYPE_NAME(ptrdiff_t, long)
__GRIDSAN_TYPE_NAME(intptr_t, long)
__GRIDSAN_TYPE_NAME(uintptr_t, ulong)
__GRIDSAN_TYPE_NAME(nullptr_t, decltype(nullptr))

template <class To, class From>
constexpr To as_type(From value) {
  static_assert(sizeof(To) == sizeof(From), "as_type needs two types of the same size");
  return __builtin_bit_cast(To, value);
}

namespace metal {
using ::as_type;
}  // namespace metal
