// The math that CUDA has and OpenCL C lacks, rounding modes, and the integer functions.
// RUN: gridsan launch %s --groups 1 --group-size 1
// OUTPUT: 0 wrong; 7 x 2.50 18446744073709551615 end
#include <cfloat>
#include <cmath>

#define CHECK(condition) wrong += (condition) ? 0 : (printf("wrong: %s\n", #condition), 1)

__device__ bool near(double got, double wanted) { return fabs(got - wanted) <= 1e-13 * fabs(wanted); }

__global__ void check() {
    int wrong = 0;
    CHECK(near(erfinv(0.5), 0.4769362762044699));
    CHECK(near(erfinv(-1e-10), -8.862269254527581e-11));
    CHECK(near(erfc(erfcinv(1e-20)), 1e-20) && isinf(erfinv(1.0)) && isnan(erfinv(2.0)));
    CHECK(near(normcdfinv(0.975), 1.959963984540054) && near(normcdf(1.0), 0.8413447460685429));
    CHECK(near(erfcx(1.0), 0.427583576155807) && near(erfcx(10.0), 0.05614099274382259));
    CHECK(near(cyl_bessel_i0(1.0), 1.2660658777520084) && near(cyl_bessel_i1(-1.0), -0.565159103992485));
    CHECK(norm3df(2, 3, 6) == 7 && std::pow(2.0f, 3) == 8 && __saturatef(2) == 1 && llroundf(-2.5f) == -3);

    CHECK(__fadd_ru(1, 1e-30f) == 1 + FLT_EPSILON && __fadd_rd(1, 1e-30f) == 1 && __fsub_rz(1, 1e-30f) < 1);
    CHECK(__dadd_ru(1, 1e-300) == 1 + DBL_EPSILON && signbit(__dadd_rd(1, -1)) && !signbit(__dadd_rz(1, -1)));
    CHECK(__fmul_rz(FLT_MAX, 2) == FLT_MAX && isinf(__fmul_ru(FLT_MAX, 2)) && __fmul_ru(1e-30f, 1e-30f) > 0);
    CHECK(__fdiv_rd(1, 3) < __fdiv_ru(1, 3) && __ddiv_rd(1, -4) == -0.25 && isinf(__frcp_rz(0)));
    CHECK(__dsqrt_rd(2) < __dsqrt_ru(2) && __fsqrt_ru(4) == 2 && __fma_rd(0.1, 0.1, 1) < __fma_ru(0.1, 0.1, 1));
    CHECK(__float2int_rn(2.5f) == 2 && __float2int_rd(-0.5f) == -1 && __float2uint_rz(-1) == 0);
    CHECK(__int2float_rz(16777219) == 16777218 && __double2float_rd(0.1) < 0.1);

    CHECK(__ffs(0) == 0 && __ffs(8) == 4 && __clzll(1) == 63 && __brev(1) == 0x80000000 && __popc(7) == 3);
    CHECK(__byte_perm(0x33221100, 0x77665544, 0x0527) == 0x00552277 && __mul24(0x1000002, -3) == -6);
    CHECK(__umulhi(1u << 31, 4) == 2 && __sad(-1, 2, 10) == 13 && __fns(0b101100, 0, 2) == 3);
    CHECK(__hiloint2double(__double2hiint(0.1), __double2loint(0.1)) == 0.1);

    for (long long start = clock64(); clock64() - start < 1000;) continue;
    printf("%d wrong; %d %c %.2f %llu %s\n", wrong, 7, 'x', 2.5f, ~0ull, "end");
}
