// OpenCL C's values and enumerators, as the operands of intrinsics.
#pragma once

#include "builtin.h"

// For a type T: TYPE_T is its GridsanType, and to_bits and T_from_bits carry it in a ulong.
#define CARRY(T, BITS, TYPE)                                        \
  enum { TYPE_##T = gridsan_type_##TYPE };                          \
  HELPER ulong to_bits(T value) { return as_##BITS(value); }        \
  HELPER T T##_from_bits(ulong bits) { return as_##T((BITS)bits); }

CARRY(char, uchar, i8)
CARRY(uchar, uchar, u8)
CARRY(short, ushort, i16)
CARRY(ushort, ushort, u16)
CARRY(int, uint, i32)
CARRY(uint, uint, u32)
CARRY(long, ulong, i64)
CARRY(ulong, ulong, u64)
CARRY(half, ushort, f16)
CARRY(float, uint, f32)
CARRY(double, ulong, f64)

// A table of small numbers, four bits to each in one integer, so that a look-up needs no memory or branch.
#define ENTRY(key, value) ((uint)(value) << 4 * (key))
HELPER int look_up(uint table, uint key) { return table >> 4 * key & 3; }

HELPER int order_of(memory_order order) {
  return look_up(ENTRY(memory_order_acquire, gridsan_order_acquire) |
                     ENTRY(memory_order_release, gridsan_order_release) |
                     ENTRY(memory_order_acq_rel, gridsan_order_acq_rel) |
                     ENTRY(memory_order_seq_cst, gridsan_order_acq_rel),
                 order);
}

HELPER int scope_of(memory_scope scope) {
  return look_up(ENTRY(memory_scope_work_item, gridsan_scope_thread) |
                     ENTRY(memory_scope_sub_group, gridsan_scope_subgroup) |
                     ENTRY(memory_scope_work_group, gridsan_scope_group) |
                     ENTRY(memory_scope_device, gridsan_scope_device) |
                     ENTRY(memory_scope_all_svm_devices, gridsan_scope_device),
                 scope);
}
