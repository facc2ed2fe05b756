// Correct. vec, swizzles, marray, half and span give the same values in a kernel and on the host.
// RUN: gridsan run %s --werror
// OUTPUT: lanes 0 1 2 3, points 2 4 6
#define SYCL_SIMPLE_SWIZZLES
#include <cassert>
#include <cstdio>
#include <sycl/sycl.hpp>

using namespace sycl;

static_assert(sizeof(float3) == 16 && alignof(float3) == 16 && alignof(double16) == 64 &&
              sizeof(mfloat3) == 12);
static_assert(std::is_trivially_copyable_v<half4> && std::is_same_v<cl_int4, vec<int, 4>>);
static_assert(std::is_same_v<decltype(double2() < 1), long2> &&
              std::is_same_v<decltype(mint2() < 1), mbool2>);
static_assert(std::is_same_v<decltype(half() * 2), half> && std::is_same_v<decltype(half() * 2.f), float>);
static_assert(known_identity_v<bit_and<>, uchar> == 255 && known_identity_v<maximum<>, half> < -65504);
static_assert(!has_known_identity_v<bit_or<>, float> && bit_cast<unsigned>(1.0f) == 0x3f800000);
constexpr float4 corner{1, 2, 3, 4};

template <class A, class B>
bool same(const A& a, const B& b) {
  return all(a == b);
}

void test_vec() {
  float4 v = corner;
  assert(same(v * 2 - corner / 1.f, corner) && same(-v + 5, v.wzyx()) && same(float4(v.lo(), 3, v.s3()), v));
  v.zx() = v.xy();
  v.odd() *= 10;
  v.swizzle<elem::w, elem::y>().y()++;
  assert(same(v, vec(2.f, 21.f, 1.f, 40.f)) && same(corner.bgr().hi().x(), vec<float, 1>(1)));
  assert(same(v < corner, int4(0, 0, -1, 0)) && same(!int2(0, 3), int2(-1, 0)) &&
         same(int2(1, 0) && 5, int2(-1, 0)));

  int3 n(7, -8, 9);
  assert(same(n++ % 4, int3(3, 0, 1)) && same(n >> 1, int3(4, -4, 5)) && same(~n & 1, int3(1, 0, 1)));
  assert(same(uchar2(200, 1) + uchar2(100) << 1, uchar2(88, 202)));

  const float4 halves(-1.5f, 2.5f, 0.5f, 3.7f);
  assert(same(halves.convert<int>(), int4(-1, 2, 0, 3)));
  assert(same(halves.convert<int, rounding_mode::rte>(), int4(-2, 2, 0, 4)));
  assert(same(halves.convert<short, rounding_mode::rtn>(), short4(-2, 2, 0, 3)));
  assert(same(int2(16777217, -16777217).convert<float, rounding_mode::rtp>(), float2(16777218, -16777216)));
  assert(same(float2(2049, 1e6).convert<half, rounding_mode::rtz>(), half2(2048, 65504)));
  assert((vec<unsigned, 1>(0x04030201).as<uchar4>().z() == 3));

  short memory[7] = {0, 1, 2, 3, 4, 5, 6};
  short3 three;
  three.load(1, raw_private_ptr<short>(memory + 1));
  three.zyx().store(0, memory);
  assert(memory[0] == 6 && memory[2] == 4 && memory[3] == 3);
}

void test_others() {
  marray<int, 5> m(marray(1, 2), 3, mint2(4));
  m += m * 2;
  assert(m[4] == 12 && any(m == 9) && !all(m > 3) && (marray<float, 20>(2) / 4)[19] == 0.5f);

  half h = 2048;
  assert(h + 1 == 2048 && h + 1.f == 2049 && (h *= -0.5) == -1024 && ++h == -1023 &&
         (half2(1, 2) / 4).y() == 0.5);

  int cells[] = {1, 2, 3, 4};
  const span whole(cells);
  assert(whole.extent == 4 && whole.subspan(1, 2).back() == 3 && as_bytes(whole.last<1>()).size() == 4);
}

int main() {
  test_vec();
  test_others();
  queue q{property::queue::in_order()};
  q.single_task([] {
    test_vec();
    test_others();
  });

  // Work-items write neighbouring lanes, and lanes that are never written are carried along.
  int4* const lanes = malloc_device<int4>(2, q);
  float3* const points = malloc_device<float3>(2, q);
  q.parallel_for(3, [=](id<1> i) {
    if (i == 0) lanes->wx() = int2(3, 0);
    if (i == 1) lanes->y() = 1;
    if (i == 2) (*lanes)[2] = 2;
    points[0][i] = i + 1;
  });
  q.single_task([=] {
    int4 partly;
    partly.x() = lanes->y();
    const int4 sum = sycl::max(partly + partly, 0);
    lanes[1].x() = (sum > 0).x();
    float3 copy;
    copy.x() = 1, copy.yz() = points->yz();
    points[1] = copy;
    points[1] += points[0];
  });
  int4 l;
  float3 p;
  q.copy(lanes, &l, 1);
  q.copy(points + 1, &p, 1).wait();
  std::printf("lanes %d %d %d %d, points %g %g %g\n", l.x(), l.y(), l.z(), l.w(), p.x(), p.y(), p.z());
}
