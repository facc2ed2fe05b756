// Which memory a generic pointer points into.
#include "builtin.h"

// Clang calls these for to_global, to_local and to_private.
#define TO_SPACE(SPACE, which)                                                              \
  SPACE void* __to_##SPACE(generic void* pointer) {                                         \
    return __gridsan_space(pointer) == gridsan_space_##which ? (SPACE void*)pointer : NULL; \
  }

TO_SPACE(global, global)
TO_SPACE(local, shared)
TO_SPACE(private, thread)

BUILTIN cl_mem_fence_flags get_fence(generic void* pointer) {
  return __gridsan_space(pointer) == gridsan_space_shared ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE;
}

BUILTIN cl_mem_fence_flags get_fence(const generic void* pointer) {
  return get_fence((generic void*)pointer);
}
