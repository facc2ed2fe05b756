// Correct. Each builtin gives the right value, in a kernel and on the host.
// RUN: gridsan run %s --werror
// OUTPUT: checked
#include <cassert>
#include <cmath>
#include <cstdio>
#include <sycl/sycl.hpp>

using sycl::float3;
using sycl::float4;
using sycl::half;
using sycl::int2;

bool near(double got, double expected) { return std::fabs(got - expected) <= 1e-6 * std::fabs(expected); }

#define AS_IN_C(name, ...) assert(near(sycl::name(__VA_ARGS__), std::name(__VA_ARGS__)))

template <class T>
void test_math(T x, T y) {
  AS_IN_C(acos, x); AS_IN_C(acosh, y); AS_IN_C(asin, x); AS_IN_C(asinh, x); AS_IN_C(atan, x);
  AS_IN_C(atanh, x); AS_IN_C(cbrt, y); AS_IN_C(ceil, y); AS_IN_C(cos, x); AS_IN_C(cosh, x); AS_IN_C(erf, x);
  AS_IN_C(erfc, x); AS_IN_C(exp, x); AS_IN_C(exp2, x); AS_IN_C(expm1, x); AS_IN_C(fabs, -x);
  AS_IN_C(floor, y); AS_IN_C(lgamma, x); AS_IN_C(log, x); AS_IN_C(log10, x); AS_IN_C(log1p, x);
  AS_IN_C(log2, x); AS_IN_C(logb, y); AS_IN_C(rint, y); AS_IN_C(round, y); AS_IN_C(sin, x); AS_IN_C(sinh, x);
  AS_IN_C(sqrt, x); AS_IN_C(tan, x); AS_IN_C(tanh, x); AS_IN_C(tgamma, -y); AS_IN_C(trunc, y);
  AS_IN_C(atan2, x, y); AS_IN_C(copysign, x, -y); AS_IN_C(fdim, y, x); AS_IN_C(fmax, x, y);
  AS_IN_C(fmin, x, y); AS_IN_C(fmod, y, x + 1); AS_IN_C(hypot, x, y); AS_IN_C(pow, x, 3);
  AS_IN_C(remainder, y, x + 1); AS_IN_C(fma, x, y, y); AS_IN_C(ldexp, x, 3); AS_IN_C(ilogb, y);
  assert(sycl::sinpi(x) == 1 && sycl::cospi(2 * x) == -1 && near(sycl::tanpi(x / 2), 1) &&
         near(sycl::asinpi(x), 1 / 6.));
  assert(near(sycl::acospi(x), 1 / 3.) && near(sycl::atanpi(2 * x), 0.25) &&
         near(sycl::atan2pi(y, -y), 0.75));
  assert(near(sycl::exp10(4 * x), 100) && near(sycl::rsqrt(x / 2), 2) && near(sycl::rootn(16 * x, 3), 2));
  assert(sycl::pown(-x, 3) == -0.125 && near(sycl::powr(x, -1), 2) && sycl::mad(x, y, x) == 1.75);
  assert(sycl::maxmag(x, -y) == -y && sycl::minmag(x, -y) == x && sycl::nextafter(x, y) > x &&
         sycl::sign(-y) == -1);
  assert(sycl::clamp(y, 0, 1) == 1 && sycl::mix(x, y, x) == 1.5 && sycl::step(x, y) == 1 &&
         sycl::smoothstep(0, 1, x) == x);
  assert(near(sycl::radians(sycl::degrees(y)), y) && sycl::native::recip(x) == 2 &&
         sycl::half_precision::divide(y, x) == 5);

  T part;
  int whole;
  assert(sycl::fract(-y, &part) == x && part == -3 && sycl::modf(-y, sycl::raw_private_ptr<T>(&part)) == -x &&
         part == -2);
  assert(sycl::frexp(y, &whole) == 0.625 && whole == 2 && sycl::remquo(y, T(1.125), &whole) == 0.25 &&
         whole == 2);
  assert(near(sycl::sincos(x, &part), std::sin(x)) && near(part, std::cos(x)) &&
         sycl::lgamma_r(-x, &whole) > 0 && whole == -1);
}

void test_vectors() {
  assert(sycl::sqrt(half(6.25)) == 2.5 && sycl::fmax(sycl::half2(1, 5), half(3)).x() == 3 &&
         sycl::isnan(sycl::nan(1U)));
  assert(sycl::floor(sycl::mdouble2(1.5, -1.5))[1] == -2 &&
         sycl::ldexp(sycl::float2(1, 3), int2(1, 2)).y() == 12);
  int2 exponents;
  assert(sycl::frexp(sycl::float2(8, 0.25), &exponents).y() == 0.5 && exponents.x() == 4 &&
         exponents.y() == -1);

  const float3 v(3, 4, 12);
  assert(sycl::dot(v, v) == 169 && sycl::length(v) == 13 && sycl::distance(v.xy(), sycl::float2(0)) == 5);
  assert(near(sycl::normalize(v).z(), 12 / 13.) && near(sycl::length(v * 1e30f), 13e30) &&
         sycl::fast_length(v) == 13);
  assert(sycl::cross(float4(1, 0, 0, 9), float4(0, 1, 0, 9)).z() == 1 && sycl::length(-2.0) == 2);

  const float4 odd(-0.f, INFINITY, NAN, 1e-40f);
  const auto is = [](sycl::int4 truths, int bits) {
    return sycl::all(truths == -(bits >> sycl::int4(3, 2, 1, 0) & 1));
  };
  assert(is(sycl::isfinite(odd), 0b1001) && is(sycl::isinf(odd), 0b0100) && is(sycl::signbit(odd), 0b1000));
  assert(is(sycl::isnormal(odd), 0) && is(sycl::isordered(odd, odd), 0b1101) &&
         is(sycl::islessgreater(odd, float4(0)), 0b0101));
  assert(sycl::isless(1.f, 2.f) == 1 && !sycl::isnormal(half(1e-5)) &&
         sycl::isgreater(sycl::mfloat2(1, 3), sycl::mfloat2(2))[1]);
  assert(sycl::select(1, 2, 4) == 2 && sycl::select(int2(1), int2(2), int2(4, -1)).x() == 1 &&
         sycl::bitselect(1.f, -1.f, -0.f) == -1);
}

void test_integers() {
  using sycl::uchar;
  assert(sycl::abs(-3LL) == 3 && sycl::abs_diff(3U, 10U) == 7 &&
         sycl::add_sat(uchar(200), uchar(100)) == 255);
  assert(sycl::sub_sat(INT_MIN, 1) == INT_MIN && sycl::hadd(INT_MAX, INT_MAX) == INT_MAX &&
         sycl::rhadd(1, 2) == 2);
  assert(sycl::clz(short(1)) == 15 && sycl::ctz(8UL) == 3 && sycl::popcount('\3') == 2 &&
         sycl::rotate(uchar(0x81), uchar(1)) == 3);
  assert(sycl::mul_hi(1U << 31, 6U) == 3 && sycl::mad_hi(1 << 30, 8, 1) == 3 &&
         sycl::mad_sat(1 << 30, 8, 1) == INT_MAX);
  assert(sycl::mul24(-3, 5) == -15 && sycl::mad24(3U, 5U, 1U) == 16 &&
         sycl::upsample(short(-1), sycl::ushort(2)) == -65534);
  assert(sycl::min(sycl::id(4), size_t{9}) == 4 && sycl::max<long>(-1, 2) == 2 &&
         sycl::clamp(int2(-5, 5), 0, 3).y() == 3);
}

void test_all() {
  test_math(0.5f, 2.5f);
  test_math(0.5, 2.5);
  test_vectors();
  test_integers();
}

/// A program's own function may have the name and the type of a builtin.
int max(int, int) { return -1; }

int main() {
  test_all();
  sycl::queue()
      .single_task([] {
        test_all();
        using namespace sycl;
        using namespace std;
        assert(max(1, 2) == -1 && sycl::max(1, 2) == 2 && min(1.f, 2.f) == 1 && sqrt(4.0) == 2 &&
               pow(2.f, 2) == 4);
      })
      .wait();
  std::puts("checked");
}
