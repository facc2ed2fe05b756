// thread_block_tile, and the ways to cut a group up.
#pragma once

#include "lanes.h"
#include "wide_tiles.h"

namespace __gridsan {

template <unsigned Size, bool = (Size > 32)>
struct TileOf {
  using Type = NarrowTile<Size>;
};

template <unsigned Size>
struct TileOf<Size, true> {
  using Type = WideTile<Size>;
};

}  // namespace __gridsan

namespace cooperative_groups {

/// The form with no parent is the base of the others, so all convert to it.
template <unsigned Size, class Parent = void>
class thread_block_tile;

template <unsigned Size>
class thread_block_tile<Size, void> : public __gridsan::TileOf<Size>::Type {
  static_assert(Size > 0 && Size <= 1024 && (Size & (Size - 1)) == 0,
                "a tile's size is a power of two, up to 1024");

 public:
  __GRIDSAN_DEVICE explicit thread_block_tile(__gridsan::Part part) : __gridsan::TileOf<Size>::Type(part) {}
};

template <unsigned Size, class Parent>
class thread_block_tile : public thread_block_tile<Size> {
 public:
  __GRIDSAN_DEVICE explicit thread_block_tile(const Parent& parent)
      : thread_block_tile<Size>(__gridsan::Part::of(parent, Size)) {
    this->prepare(parent);
  }
};

template <unsigned Size, class Parent>
__GRIDSAN_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
  return thread_block_tile<Size, Parent>(parent);
}

__GRIDSAN_DEVICE thread_block_tile<1> this_thread() { return tiled_partition<1>(this_thread_block()); }

/// Wide tiles bring their own memory, so this holds nothing.
template <unsigned MostThreads = 1024>
struct block_tile_memory {};

template <unsigned MostThreads>
__GRIDSAN_DEVICE thread_block this_thread_block(block_tile_memory<MostThreads>&) {
  return this_thread_block();
}

/// `size` is a power of two, up to 32.
__GRIDSAN_DEVICE coalesced_group tiled_partition(const thread_group& parent, unsigned size) {
  const unsigned first = __builtin_popcount(parent.__lanes() & __gridsan::lower_lanes()) / size * size;
  unsigned lanes = 0;
  for (unsigned rest = parent.__lanes(), rank = 0; rest != 0; rest &= rest - 1, ++rank)
    if (rank - first < size) lanes |= rest & -rest;
  return {lanes, __gridsan::Part::of(parent, size)};
}

template <class Group, class Label>
__GRIDSAN_DEVICE coalesced_group labeled_partition(const __gridsan::LaneGroup<Group>& parent, Label label) {
  const unsigned lanes = __match_any_sync(parent.__lanes(), (unsigned long long)label);
  const unsigned first = __builtin_ctz(lanes);
  const unsigned firsts = __ballot_sync(parent.__lanes(), __gridsan::lane() == first);
  return {lanes,
          {static_cast<unsigned>(__builtin_popcount(firsts & ((1U << first) - 1))),
           static_cast<unsigned>(__builtin_popcount(firsts))}};
}

template <class Group>
__GRIDSAN_DEVICE coalesced_group binary_partition(const __gridsan::LaneGroup<Group>& parent, bool side) {
  return {__match_any_sync(parent.__lanes(), side), {side, 2}};
}

}  // namespace cooperative_groups
