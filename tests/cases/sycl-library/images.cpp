// Images of SYCL 1.2.1 and of SYCL 2020, in kernels and on the host.
// RUN: gridsan run %s
// OUTPUT: flipped 30 20 10 0, sampled 1.5 0 2, volume 0.5 7
#include <cassert>
#include <cstdio>
#include <sycl/sycl.hpp>

using namespace sycl;

int main() {
  queue q;
  float4* const samples = malloc_shared<float4>(3, q);
  // Two rows of two texels, in rows that have room for four.
  float4 ramp[2][4] = {{float4(0), float4(1)}, {float4(2), float4(3)}};
  unsigned char flipped[4][4] = {};
  {
    image<2> in(ramp, image_channel_order::rgba, image_channel_type::fp32, range(2, 2),
                range(sizeof ramp[0]));
    image<1> out(flipped, image_channel_order::bgra, image_channel_type::unsigned_int8, 4);
    const sampler bordered(coordinate_normalization_mode::unnormalized, addressing_mode::clamp,
                           filtering_mode::linear);
    assert(in.get_pitch()[0] == 64 && in.get_count() == 4 && out.get_size() == 16);
    q.submit([&](handler& h) {
      auto from = in.get_access<float4, access::mode::read>(h);
      accessor<uint4, 1, access::mode::write, access::target::image> to(out, h);
      h.parallel_for(range(2, 2), [=](item<2> it) {
        to.write(3 - int(it.get_linear_id()), uint4(10 * from.read(int2(it[1], it[0])).x(), 0, 0, 0));
        if (it.get_linear_id() < 2) samples[it[1]] = from.read(float2(1 + 5 * it[1], 1), bordered);
      });
    });
    assert((out.get_access<uint4, access::mode::read>().read(1).x() == 20));
    assert((in.get_access<float4, access::mode::read>().read(float2(1, 0.5f), bordered).x() == 0.5f));
  }

  const image_sampler wraps{addressing_mode::repeat, coordinate_normalization_mode::normalized,
                            filtering_mode::nearest};
  sampled_image<1> tiled(static_cast<const void*>(ramp[1]), image_format::r32g32b32a32_sfloat, wraps,
                         range(2));
  unsampled_image<3> volume(image_format::r16b16g16a16_sfloat, range(2, 3, 4));
  q.submit([&](handler& h) {
    sampled_image_accessor<float4, 1> from(tiled, h);
    auto to = volume.get_access<half4, access_mode::write>(h);
    h.single_task([=] {
      samples[2] = from.read(3.25f);
      to.write(int4(1, 2, 3, 0), half4(0.5, 0, 0, 7));
      to.write(int4(3, 2, 1, 0), half4(0));  // EXPECT: out-of-bounds
    });
  });
  const half4 corner = volume.get_host_access<half4, access_mode::read>().read(int4(1, 2, 3, 0));
  assert(tiled.get_host_access<float4>().read(-0.25f).x() == 3);

  q.submit([&](handler& h) {
    auto from = volume.get_access<float4, access_mode::read>(h);
    h.single_task([=] { assert(from.read(int4(0)).x() < 1); });  // EXPECT: uninitialized
  });
  q.wait();
  std::printf("flipped %d %d %d %d, sampled %g %g %g, volume %g %g\n", flipped[0][2], flipped[1][2],
              flipped[2][2], flipped[3][2], samples[0].x(), samples[1].x(), samples[2].x(), float(corner.x()),
              float(corner.w()));
}
