// What generated code calls to round to bfloat. Debian 12's libgcc has no such functions.
#pragma once

namespace gridsan {

__bf16 round_float_to_bfloat(float value);
__bf16 round_double_to_bfloat(double value);

}  // namespace gridsan
