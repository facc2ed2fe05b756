// Tiles of several warps. They meet and trade values in shared memory of their own.
#pragma once

#include "lanes.h"

namespace __gridsan {

template <unsigned Size>
class WideTile : public Part {
 public:
  static __GRIDSAN_DEVICE constexpr unsigned num_threads() { return Size; }
  static __GRIDSAN_DEVICE constexpr unsigned size() { return Size; }
  static __GRIDSAN_DEVICE unsigned thread_rank() { return __gridsan::thread_rank() % Size; }

  static __GRIDSAN_DEVICE void sync() {
    __syncwarp();
    if (lane() == 0) meet_at<gridsan_scope_group>(counter(), Size / 32, thread_rank() == 0);
    __syncwarp();
  }

  template <class Value>
  static __GRIDSAN_DEVICE Value shfl(Value value, unsigned rank) {
    if (thread_rank() == rank % Size) slots<Value>()[0] = value;
    sync();
    value = slots<Value>()[0];
    sync();
    return value;
  }

  static __GRIDSAN_DEVICE int any(int predicate) {
    return __fold(__any_sync(~0U, predicate), Size / 32, Either());
  }
  static __GRIDSAN_DEVICE int all(int predicate) { return !any(!predicate); }

  /// Combines the values that the last lanes of the tile's first `warps` warps give. With none, gives
  /// `value`.
  template <class Value, class Operator>
  static __GRIDSAN_DEVICE Value __fold(Value value, unsigned warps, Operator&& combine) {
    if (lane() == 31) slots<Value>()[thread_rank() / 32] = value;
    sync();
    if (warps > 0) value = slots<Value>()[0];
    for (unsigned warp = 1; warp < warps; ++warp) value = combine(value, slots<Value>()[warp]);
    sync();
    return value;
  }

 protected:
  __GRIDSAN_DEVICE explicit WideTile(Part part) : Part(part) {}

  /// Nobody may still wait at the counter when it is cleared, or use it before.
  template <class Parent>
  static __GRIDSAN_DEVICE void prepare(const Parent& parent) {
    if (__is_base_of(WideTile, Parent)) return;
    parent.sync();
    if (thread_rank() == 0) *counter() = 0;
    parent.sync();
  }

 private:
  struct Either {
    __GRIDSAN_DEVICE int operator()(int a, int b) const { return a | b; }
  };

  static __GRIDSAN_DEVICE unsigned* counter() {
    __shared__ unsigned tile_barriers[1024 / Size];
    return &tile_barriers[__gridsan::thread_rank() / Size];
  }

  /// One for each warp of the caller's tile.
  template <class Value>
  static __GRIDSAN_DEVICE Value* slots() {
    alignas(Value) __shared__ unsigned char tile_values[32 * sizeof(Value)];
    return reinterpret_cast<Value*>(tile_values) + __gridsan::thread_rank() / Size * (Size / 32);
  }
};

}  // namespace __gridsan
