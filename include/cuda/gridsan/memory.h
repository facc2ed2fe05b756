// Loads and stores with cache hints, and address spaces. A hint orders nothing, so these are plain accesses.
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

#define __GRIDSAN_IS_IN(name, space)                          \
  __GRIDSAN_DEVICE unsigned name(const void* pointer) {       \
    return __gridsan_space(pointer) == gridsan_space_##space; \
  }
__GRIDSAN_IS_IN(__isGlobal, global)
__GRIDSAN_IS_IN(__isShared, shared)
__GRIDSAN_IS_IN(__isConstant, constant)
__GRIDSAN_IS_IN(__isLocal, thread)
#undef __GRIDSAN_IS_IN

__GRIDSAN_DEVICE __SIZE_TYPE__ __cvta_generic_to_shared(const void* pointer) {
  return __gridsan_shared_address(pointer);
}
__GRIDSAN_DEVICE void* __cvta_shared_to_generic(__SIZE_TYPE__ address) {
  return __gridsan_shared_pointer(static_cast<unsigned>(address));
}

#define __GRIDSAN_SAME_ADDRESS(space)                                             \
  __GRIDSAN_DEVICE __SIZE_TYPE__ __cvta_generic_to_##space(const void* pointer) { \
    return reinterpret_cast<__SIZE_TYPE__>(pointer);                              \
  }                                                                               \
  __GRIDSAN_DEVICE void* __cvta_##space##_to_generic(__SIZE_TYPE__ address) {     \
    return reinterpret_cast<void*>(address);                                      \
  }
__GRIDSAN_SAME_ADDRESS(global)
__GRIDSAN_SAME_ADDRESS(constant)
__GRIDSAN_SAME_ADDRESS(local)
#undef __GRIDSAN_SAME_ADDRESS
