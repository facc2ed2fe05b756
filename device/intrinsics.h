// The intrinsics of the kernel IR: all that a builtin can ask of the engine. Operands marked "constant"
// must be so once the builtin is inlined. Values of any scalar type travel in the low bits of a ulong.
#pragma once

#include "abi/intrinsics.h"

/// `what` is a constant GridsanQuery.
ulong __gridsan_query(int what, uint dimension);

/// The GridsanSpace of the object that `pointer` came from. It makes no access.
int __gridsan_space(generic void* pointer);

/// Waits for the `team` (constant), and orders the `fenced` memory within it.
/// A `scope` wider than the team makes it a fence of that scope too.
void __gridsan_barrier(int team, int fenced, int scope);

void __gridsan_fence(int fenced, int order, int scope);

/// Returns the old value. `op` and `type` are constant. Only a compare-and-exchange reads `expected` and
/// `failure_order`.
ulong __gridsan_atomic(generic void* address, int op, int type, ulong value, ulong expected, int order,
                       int failure_order, int scope);

/// Exchanges values within a team, and orders no memory. All but `value` and `operand` are constant; `op`
/// matters to reductions and scans. Members are named by lane, or in a group by local index.
ulong __gridsan_collective(int team, int what, int op, int type, ulong value, uint operand);

/// Names the lanes of the next barrier or collective, whose team is the masked lanes.
void __gridsan_lane_mask(ulong mask);

/// Starts a copy for the whole group, which must all call it alike. Strides are in elements, and
/// `element_bytes` is constant. Returns `event`, or a new one if that is 0.
ulong __gridsan_group_copy(generic void* to, const generic void* from, ulong element_bytes, ulong count,
                           ulong to_stride, ulong from_stride, ulong event);

/// Orders the copies of `event`, and nothing else, before what the group does next.
void __gridsan_group_wait(ulong event);

/// `type` (constant) is what the kernel takes the channels for: i32, u32 or f32. `coordinate_type`
/// (constant) is i32 or f32. Unused coordinates are 0, and an array's layer follows the last used one.
/// A read without a sampler passes 0 for it.
uint4 __gridsan_image_read(global void* image, uint sampler, uint4 coordinates, int coordinate_type,
                           int type);
void __gridsan_image_write(global void* image, int4 coordinates, uint4 texel, int type);
int __gridsan_image_query(global void* image, int what);

/// Gives back `element`, which is at (i0, i1, i2) in an array of `dimensions` (constant) with the extents
/// (n0, n1, n2). An access through the result is out of bounds if an index is not below its extent, even
/// where it lands inside the object. Only taking the element's address is no fault.
generic void* __gridsan_element(generic void* element, int dimensions, ulong i0, ulong i1, ulong i2, ulong n0,
                                ulong n1, ulong n2);

/// The 32-bit form of a pointer to shared memory, and back. Offsets can be added to either.
uint __gridsan_shared_address(generic void* pointer);
generic void* __gridsan_shared_pointer(uint address);

/// The device's heap. Gives null when that is used up.
generic void* __gridsan_allocate(ulong bytes);
void __gridsan_free(generic void* pointer);

/// Ends the launch with an `assertion` finding that quotes `condition`.
void __gridsan_assertion_failed(const generic char* condition);

/// Ends the launch with an `unsupported` finding that names `what`, a string literal.
void __gridsan_unsupported(const generic char* what);

/// Ends the thread, as a return from its kernel does.
void __gridsan_exit(void);

// A front end renames its language's printf to the variadic `__gridsan_printf`.
