// What only drawing needs, or gridsan lacks. It is declared so that a file with vertex and fragment functions
// compiles; a thread that gets to any of it ends the launch with an `unsupported` finding.
#pragma once

#include "texture.h"

/// A function or a method that takes anything.
#define __GRIDSAN_ABSENT(what, name, qualifier, ...)  \
  template <class... __Arguments>                     \
  __VA_ARGS__ name(const __Arguments&...) qualifier { \
    return __gridsan::unsupported<__VA_ARGS__>(what); \
  }

namespace metal {

#define TEXTURE(name, usual_access, what, ...)                                                              \
  template <class T, access Access = access::usual_access, memory_coherence = memory_coherence_threadgroup> \
  struct name : __gridsan::TextureAtomics<__VA_ARGS__> {                                                    \
    __GRIDSAN_ABSENT(what, read, const, __VA_ARGS__)                                                        \
    __GRIDSAN_ABSENT(what, write, const, void)                                                              \
    __GRIDSAN_ABSENT(what, fence, const, void)                                                              \
    __GRIDSAN_ABSENT(what, sample, const, __VA_ARGS__)                                                      \
    __GRIDSAN_ABSENT(what, sample_compare, const, T)                                                        \
    __GRIDSAN_ABSENT(what, gather, const, vec<T, 4>)                                                        \
    __GRIDSAN_ABSENT(what, gather_compare, const, vec<T, 4>)                                                \
    __GRIDSAN_ABSENT(what, get_width, const, uint)                                                          \
    __GRIDSAN_ABSENT(what, get_height, const, uint)                                                         \
    __GRIDSAN_ABSENT(what, get_array_size, const, uint)                                                     \
    __GRIDSAN_ABSENT(what, get_num_mip_levels, const, uint)                                                 \
    __GRIDSAN_ABSENT(what, get_num_samples, const, uint)                                                    \
    device void* __image = nullptr;                                                                         \
  };
TEXTURE(texturecube, sample, "a cube texture", vec<T, 4>)
TEXTURE(texturecube_array, sample, "a cube texture", vec<T, 4>)
TEXTURE(depthcube, sample, "a cube texture", T)
TEXTURE(depthcube_array, sample, "a cube texture", T)
TEXTURE(texture2d_ms, read, "a multisampled texture", vec<T, 4>)
TEXTURE(texture2d_ms_array, read, "a multisampled texture", vec<T, 4>)
TEXTURE(depth2d_ms, read, "a multisampled texture", T)
TEXTURE(depth2d_ms_array, read, "a multisampled texture", T)
#undef TEXTURE

#define DERIVATIVE(name)                                                         \
  template <class A, class V = __gridsan::AsReal<__gridsan::Common<A>>>          \
  V name(A) {                                                                    \
    return __gridsan::unsupported<V>("`" #name "` outside a fragment function"); \
  }
DERIVATIVE(dfdx)
DERIVATIVE(dfdy)
DERIVATIVE(fwidth)
#undef DERIVATIVE

__GRIDSAN_ABSENT("`discard_fragment` outside a fragment function", discard_fragment, , void)
__GRIDSAN_ABSENT("multisampling", get_num_samples, , uint)
__GRIDSAN_ABSENT("multisampling", get_sample_position, , float2)

namespace interpolation {
struct perspective;
struct no_perspective;
}  // namespace interpolation

template <class T, class Interpolation>
struct interpolant {
  __GRIDSAN_ABSENT("an interpolant", interpolate_at_center, const, T)
  __GRIDSAN_ABSENT("an interpolant", interpolate_at_centroid, const, T)
  __GRIDSAN_ABSENT("an interpolant", interpolate_at_offset, const, T)
  __GRIDSAN_ABSENT("an interpolant", interpolate_at_sample, const, T)
};

template <class T>
struct patch_control_point {
  __GRIDSAN_ABSENT("tessellation", size, const, size_t)
  T operator[](size_t) const { return __gridsan::unsupported<T>("tessellation"); }
};

struct imageblock_layout_explicit;
struct imageblock_layout_implicit;

template <class T, class Layout = imageblock_layout_implicit>
struct imageblock {
  __GRIDSAN_ABSENT("an imageblock", data, const, threadgroup_imageblock T*)
  __GRIDSAN_ABSENT("an imageblock", read, const, T)
  __GRIDSAN_ABSENT("an imageblock", write, const, void)
  __GRIDSAN_ABSENT("an imageblock", get_width, const, ushort)
  __GRIDSAN_ABSENT("an imageblock", get_height, const, ushort)
  __GRIDSAN_ABSENT("an imageblock", get_num_samples, const, ushort)
};

template <class Function>
struct visible_function_table {
  __GRIDSAN_ABSENT("a visible function table", size, const, uint)
  __GRIDSAN_ABSENT("a visible function table", empty, const, bool)
  Function* operator[](uint) const { return __gridsan::unsupported<Function*>("a visible function table"); }
};

// Kernels write these to buffers, for a later draw or dispatch.
struct MTLDispatchThreadgroupsIndirectArguments {
  uint threadgroupsPerGrid[3];
};
struct MTLDrawPrimitivesIndirectArguments {
  uint vertexCount, instanceCount, vertexStart, baseInstance;
};
struct MTLDrawIndexedPrimitivesIndirectArguments {
  uint indexCount, instanceCount, indexStart;
  int baseVertex;
  uint baseInstance;
};
struct MTLTriangleTessellationFactorsHalf {
  half edgeTessellationFactor[3], insideTessellationFactor;
};
struct MTLQuadTessellationFactorsHalf {
  half edgeTessellationFactor[4], insideTessellationFactor[2];
};

}  // namespace metal
