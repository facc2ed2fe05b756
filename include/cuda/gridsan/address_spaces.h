// Which memory a pointer leads to, and its address there.
#pragma once

#include "intrinsics.h"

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
