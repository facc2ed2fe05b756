// Loads and stores with cache hints. A hint orders nothing, so these are plain accesses.
#pragma once

#include "intrinsics.h"

namespace __gridsan {

/// Keeps a parameter out of template deduction, so that its argument converts.
template <class Value>
struct Given {
  using Type = Value;
};

}  // namespace __gridsan

#define __GRIDSAN_LOAD(name)                          \
  template <class Value>                              \
  __GRIDSAN_DEVICE Value name(const Value* address) { \
    return *address;                                  \
  }
__GRIDSAN_LOAD(__ldg)
__GRIDSAN_LOAD(__ldca)
__GRIDSAN_LOAD(__ldcg)
__GRIDSAN_LOAD(__ldcs)
__GRIDSAN_LOAD(__ldcv)
__GRIDSAN_LOAD(__ldlu)
#undef __GRIDSAN_LOAD

#define __GRIDSAN_STORE(name)                                                                \
  template <class Value>                                                                     \
  __GRIDSAN_DEVICE void name(Value* address, typename __gridsan::Given<Value>::Type value) { \
    *address = value;                                                                        \
  }
__GRIDSAN_STORE(__stcg)
__GRIDSAN_STORE(__stcs)
__GRIDSAN_STORE(__stwb)
__GRIDSAN_STORE(__stwt)
#undef __GRIDSAN_STORE
