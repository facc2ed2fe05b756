// The channel format of each type that a texture can hold.
#pragma once

#include "cuda_runtime_api.h"

#ifdef __cplusplus

namespace __gridsan {

template <class Channel>
cudaChannelFormatDesc channels(int count, cudaChannelFormatKind kind) {
  const int bits = 8 * sizeof(Channel);
  return cudaCreateChannelDesc(bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0, kind);
}

}  // namespace __gridsan

template <class T>
cudaChannelFormatDesc cudaCreateChannelDesc() {
  return cudaCreateChannelDesc(0, 0, 0, 0, cudaChannelFormatKindNone);
}

#define GRIDSAN_FORMAT(type, channel, count, kind)                           \
  template <>                                                                \
  inline cudaChannelFormatDesc cudaCreateChannelDesc<type>() {               \
    return __gridsan::channels<channel>(count, cudaChannelFormatKind##kind); \
  }
#define GRIDSAN_FORMATS(scalar, vector, kind) \
  GRIDSAN_FORMAT(scalar, scalar, 1, kind)     \
  GRIDSAN_FORMAT(vector##1, scalar, 1, kind)  \
  GRIDSAN_FORMAT(vector##2, scalar, 2, kind)  \
  GRIDSAN_FORMAT(vector##4, scalar, 4, kind)

GRIDSAN_FORMAT(char, char, 1, Signed)
GRIDSAN_FORMATS(signed char, char, Signed)
GRIDSAN_FORMATS(unsigned char, uchar, Unsigned)
GRIDSAN_FORMATS(short, short, Signed)
GRIDSAN_FORMATS(unsigned short, ushort, Unsigned)
GRIDSAN_FORMATS(int, int, Signed)
GRIDSAN_FORMATS(unsigned, uint, Unsigned)
GRIDSAN_FORMATS(float, float, Float)

#undef GRIDSAN_FORMATS
#undef GRIDSAN_FORMAT

inline cudaChannelFormatDesc cudaCreateChannelDescHalf() {
  return __gridsan::channels<short>(1, cudaChannelFormatKindFloat);
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf1() { return cudaCreateChannelDescHalf(); }
inline cudaChannelFormatDesc cudaCreateChannelDescHalf2() {
  return __gridsan::channels<short>(2, cudaChannelFormatKindFloat);
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf4() {
  return __gridsan::channels<short>(4, cudaChannelFormatKindFloat);
}

#endif
