// What device code has of the C and C++ libraries, printf and math aside. `__cuda_NAME` defines the function
// NAME, if the program does not.
#include "builtin.h"

#define HEAP(allocate, free)                                                       \
  generic void* __cuda_##allocate(ulong bytes) { return __gridsan_allocate(bytes); } \
  void __cuda_##free(generic void* pointer) { __gridsan_free(pointer); }

HEAP(malloc, free)
HEAP(_Znwm, _ZdlPv)  // new and delete
HEAP(_Znam, _ZdaPv)  // new[] and delete[]

void __cuda___assertfail(const generic char* condition, const generic char* file, uint line,
                         const generic char* function, ulong character_bytes) {
  (void)file, (void)line, (void)function, (void)character_bytes;
  __gridsan_assertion_failed(condition);
}

void __cuda___cxa_pure_virtual(void) { __builtin_trap(); }
