#include "abi/intrinsics.h"
#include "api/metal/resource.hpp"

using namespace gridsan::metal;

namespace {

std::uint32_t address_bits(MTLSamplerAddressMode mode) {
  static constexpr std::array modes{gridsan_sampler_clamp_to_edge,   gridsan_sampler_mirror_once,
                                    gridsan_sampler_repeat,          gridsan_sampler_mirrored_repeat,
                                    gridsan_sampler_clamp_to_border, gridsan_sampler_clamp_to_border};
  require(mode < modes.size(), "{} is no address mode", NSUInteger{mode});
  return modes[mode];
}

}  // namespace

@implementation MTLSamplerDescriptor

- (instancetype)init {
  _normalizedCoordinates = YES;
  _maxAnisotropy = 1;
  _lodMaxClamp = FLT_MAX;
  return self;
}

@end

@implementation MTLSamplerState

/// Its GridsanSampler bits.
@synthesize gpuResourceID = bits_;

- (instancetype)initWithDescriptor:(MTLSamplerDescriptor*)descriptor {
  self.label = checked<MTLSamplerDescriptor>(descriptor, "the descriptor").label;
  std::uint64_t bits = gridsan_sampler_mode_per_axis;
  unsigned shift = 0;
  for (const MTLSamplerAddressMode mode :
       {descriptor.sAddressMode, descriptor.tAddressMode, descriptor.rAddressMode}) {
    bits |= address_bits(mode) << std::exchange(shift, shift + gridsan_sampler_axis_shift);
    if (mode != MTLSamplerAddressModeClampToBorderColor) continue;
    if (descriptor.borderColor != MTLSamplerBorderColorTransparentBlack)
      bits |= gridsan_sampler_opaque_border;
    if (descriptor.borderColor == MTLSamplerBorderColorOpaqueWhite) bits |= gridsan_sampler_white_border;
  }
  bits |=
      descriptor.magFilter == MTLSamplerMinMagFilterLinear ? gridsan_sampler_linear : gridsan_sampler_nearest;
  if (descriptor.minFilter == MTLSamplerMinMagFilterLinear) bits |= gridsan_sampler_shrinks_linearly;
  if (descriptor.mipFilter != MTLSamplerMipFilterNotMipmapped) bits |= gridsan_sampler_mipmapped;
  if (descriptor.normalizedCoordinates) bits |= gridsan_sampler_normalized;
  bits_ = {bits};
  return self;
}

@end
