// The macros for numbers and limits.
#pragma once

#define CHAR_BIT 8
#define SCHAR_MAX 127
#define SCHAR_MIN (-128)
#define CHAR_MAX SCHAR_MAX
#define CHAR_MIN SCHAR_MIN
#define UCHAR_MAX 255
#define SHRT_MAX 32767
#define SHRT_MIN (-32768)
#define USHRT_MAX 65535
#define INT_MAX 2147483647
#define INT_MIN (-INT_MAX - 1)
#define UINT_MAX 4294967295U
#define LONG_MAX 9223372036854775807L
#define LONG_MIN (-LONG_MAX - 1)
#define ULONG_MAX 18446744073709551615UL

#define INFINITY __builtin_inff()
#define NAN (__builtin_bit_cast(float, 0x7fc00000))
#define FP_ILOGB0 INT_MIN
#define FP_ILOGBNAN INT_MAX

#define FLT_DIG 6
#define FLT_MANT_DIG 24
#define FLT_MAX_10_EXP 38
#define FLT_MAX_EXP 128
#define FLT_MIN_10_EXP (-37)
#define FLT_MIN_EXP (-125)
#define FLT_RADIX 2
#define FLT_MAX 0x1.fffffep127F
#define FLT_MIN 0x1p-126F
#define FLT_EPSILON 0x1p-23F
#define MAXFLOAT FLT_MAX
#define HUGE_VALF INFINITY

#define HALF_DIG 3
#define HALF_MANT_DIG 11
#define HALF_MAX_10_EXP 4
#define HALF_MAX_EXP 16
#define HALF_MIN_10_EXP (-4)
#define HALF_MIN_EXP (-13)
#define HALF_RADIX 2
#define HALF_MAX static_cast<half>(0x1.ffcp15F)
#define HALF_MIN static_cast<half>(0x1p-14F)
#define HALF_EPSILON static_cast<half>(0x1p-10F)
#define MAXHALF HALF_MAX
#define HUGE_VALH static_cast<half>(INFINITY)

#define BFLT_DIG 2
#define BFLT_MANT_DIG 8
#define BFLT_MAX_10_EXP 38
#define BFLT_MAX_EXP 128
#define BFLT_MIN_10_EXP (-37)
#define BFLT_MIN_EXP (-125)
#define BFLT_RADIX 2
#define BFLT_MAX static_cast<bfloat>(0x1.fep127F)
#define BFLT_MIN static_cast<bfloat>(0x1p-126F)
#define BFLT_EPSILON static_cast<bfloat>(0x1p-7F)
#define MAXBFLOAT BFLT_MAX
#define HUGE_VALBF static_cast<bfloat>(INFINITY)

#define M_E_F 2.718281828459045F
#define M_LOG2E_F 1.4426950408889634F
#define M_LOG10E_F 0.4342944819032518F
#define M_LN2_F 0.6931471805599453F
#define M_LN10_F 2.302585092994046F
#define M_PI_F 3.141592653589793F
#define M_PI_2_F 1.5707963267948966F
#define M_PI_4_F 0.7853981633974483F
#define M_1_PI_F 0.3183098861837907F
#define M_2_PI_F 0.6366197723675814F
#define M_2_SQRTPI_F 1.1283791670955126F
#define M_SQRT2_F 1.4142135623730951F
#define M_SQRT1_2_F 0.7071067811865476F

#define M_E_H static_cast<half>(M_E_F)
#define M_LOG2E_H static_cast<half>(M_LOG2E_F)
#define M_LOG10E_H static_cast<half>(M_LOG10E_F)
#define M_LN2_H static_cast<half>(M_LN2_F)
#define M_LN10_H static_cast<half>(M_LN10_F)
#define M_PI_H static_cast<half>(M_PI_F)
#define M_PI_2_H static_cast<half>(M_PI_2_F)
#define M_PI_4_H static_cast<half>(M_PI_4_F)
#define M_1_PI_H static_cast<half>(M_1_PI_F)
#define M_2_PI_H static_cast<half>(M_2_PI_F)
#define M_2_SQRTPI_H static_cast<half>(M_2_SQRTPI_F)
#define M_SQRT2_H static_cast<half>(M_SQRT2_F)
#define M_SQRT1_2_H static_cast<half>(M_SQRT1_2_F)

#define M_E_BF static_cast<bfloat>(M_E_F)
#define M_LOG2E_BF static_cast<bfloat>(M_LOG2E_F)
#define M_LOG10E_BF static_cast<bfloat>(M_LOG10E_F)
#define M_LN2_BF static_cast<bfloat>(M_LN2_F)
#define M_LN10_BF static_cast<bfloat>(M_LN10_F)
#define M_PI_BF static_cast<bfloat>(M_PI_F)
#define M_PI_2_BF static_cast<bfloat>(M_PI_2_F)
#define M_PI_4_BF static_cast<bfloat>(M_PI_4_F)
#define M_1_PI_BF static_cast<bfloat>(M_1_PI_F)
#define M_2_PI_BF static_cast<bfloat>(M_2_PI_F)
#define M_2_SQRTPI_BF static_cast<bfloat>(M_2_SQRTPI_F)
#define M_SQRT2_BF static_cast<bfloat>(M_SQRT2_F)
#define M_SQRT1_2_BF static_cast<bfloat>(M_SQRT1_2_F)
