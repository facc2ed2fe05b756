// Groups within one warp: coalesced groups, and tiles of up to 32 threads.
#pragma once

#include "../integer.h"
#include "block_and_grid.h"

namespace __gridsan {

/// Moves a value of any type. Piece by piece, so that padding or an unset member spoils nothing else.
template <class Value>
__GRIDSAN_DEVICE Value shuffle_object(unsigned mask, Value value, unsigned source) {
  unsigned char* const bytes = reinterpret_cast<unsigned char*>(&value);
  for (unsigned index = 0; index < sizeof value; ++index)
    bytes[index] = static_cast<unsigned char>(among<gridsan_collective_shuffle>(mask, bytes[index], source));
  return value;
}

template <class Value, int = Scalar<Value>::type>
__GRIDSAN_DEVICE Value shuffle(unsigned mask, Value value, unsigned source, int /*preferred*/) {
  return from_bits<Value>(among<gridsan_collective_shuffle>(mask, value, source));
}

template <class Value>
__GRIDSAN_DEVICE Value shuffle(unsigned mask, Value value, unsigned source, long /*fallback*/) {
  return shuffle_object(mask, value, source);
}

/// Where a group stands among those that its parent was cut into.
class Part {
 public:
  __GRIDSAN_DEVICE Part(unsigned rank, unsigned count) : rank_(rank), count_(count) {}

  template <class Parent>
  static __GRIDSAN_DEVICE Part of(const Parent& parent, unsigned size) {
    return {static_cast<unsigned>(parent.thread_rank() / size),
            static_cast<unsigned>((parent.size() + size - 1) / size)};
  }

  __GRIDSAN_DEVICE unsigned meta_group_rank() const { return rank_; }
  __GRIDSAN_DEVICE unsigned meta_group_size() const { return count_; }

 private:
  unsigned rank_, count_;
};

/// The mask of the aligned run of `size` lanes that holds the caller.
__GRIDSAN_DEVICE unsigned tile_lanes(unsigned size) { return ~0U >> (32 - size) << (lane() & ~(size - 1)); }

/// What such groups have in common. `Group` tells its size, and how its ranks and lanes correspond.
template <class Group>
class LaneGroup : public cooperative_groups::thread_group, public Part {
 public:
  __GRIDSAN_DEVICE void sync() const { __syncwarp(__lanes()); }

  template <class Value>
  __GRIDSAN_DEVICE Value shfl(Value value, unsigned rank) const {
    return shuffle(__lanes(), value, self().lane_of(rank % self().size()), 0);
  }
  template <class Value>
  __GRIDSAN_DEVICE Value shfl_down(Value value, unsigned delta) const {
    const unsigned rank = self().thread_rank();
    return shfl(value, delta < self().size() - rank ? rank + delta : rank);
  }
  template <class Value>
  __GRIDSAN_DEVICE Value shfl_up(Value value, unsigned delta) const {
    const unsigned rank = self().thread_rank();
    return shfl(value, delta <= rank ? rank - delta : rank);
  }

  __GRIDSAN_DEVICE int any(int predicate) const { return __any_sync(__lanes(), predicate); }
  __GRIDSAN_DEVICE int all(int predicate) const { return __all_sync(__lanes(), predicate); }
  __GRIDSAN_DEVICE unsigned ballot(int predicate) const {
    return self().ranks_of(__ballot_sync(__lanes(), predicate));
  }

  template <class Value>
  __GRIDSAN_DEVICE unsigned match_any(Value value) const {
    return self().ranks_of(__match_any_sync(__lanes(), value));
  }
  template <class Value>
  __GRIDSAN_DEVICE unsigned match_all(Value value, int& all_equal) const {
    return self().ranks_of(__match_all_sync(__lanes(), value, &all_equal));
  }

 protected:
  __GRIDSAN_DEVICE LaneGroup(unsigned mask, Part part) : thread_group(Kind::lanes, mask), Part(part) {}

 private:
  __GRIDSAN_DEVICE const Group& self() const { return static_cast<const Group&>(*this); }
};

template <unsigned Size>
class NarrowTile : public LaneGroup<NarrowTile<Size>> {
 public:
  static __GRIDSAN_DEVICE constexpr unsigned num_threads() { return Size; }
  static __GRIDSAN_DEVICE constexpr unsigned size() { return Size; }
  static __GRIDSAN_DEVICE unsigned thread_rank() { return __gridsan::thread_rank() % Size; }

  template <class Value>
  __GRIDSAN_DEVICE Value shfl_xor(Value value, unsigned flipped) const {
    return shuffle(this->__lanes(), value, lane_across(flipped, Size), 0);
  }

 protected:
  __GRIDSAN_DEVICE explicit NarrowTile(Part part) : LaneGroup<NarrowTile>(tile_lanes(Size), part) {}

  template <class Parent>
  static __GRIDSAN_DEVICE void prepare(const Parent&) {}

 private:
  friend LaneGroup<NarrowTile>;
  static __GRIDSAN_DEVICE unsigned lane_of(unsigned rank) { return lane_at(rank, Size); }
  static __GRIDSAN_DEVICE unsigned ranks_of(unsigned lanes) { return lanes >> lane_of(0); }
};

}  // namespace __gridsan

namespace cooperative_groups {

class coalesced_group : public __gridsan::LaneGroup<coalesced_group> {
 public:
  __GRIDSAN_DEVICE coalesced_group(unsigned mask, __gridsan::Part part) : LaneGroup(mask, part) {}

  __GRIDSAN_DEVICE unsigned num_threads() const { return __builtin_popcount(__lanes()); }
  __GRIDSAN_DEVICE unsigned size() const { return num_threads(); }
  __GRIDSAN_DEVICE unsigned thread_rank() const {
    return __builtin_popcount(__lanes() & __gridsan::lower_lanes());
  }

 private:
  friend LaneGroup;
  __GRIDSAN_DEVICE unsigned lane_of(unsigned rank) const {
    return __gridsan::nth_set_bit(__lanes(), rank + 1);
  }
  __GRIDSAN_DEVICE unsigned ranks_of(unsigned lanes) const {
    unsigned ranks = 0;
    for (unsigned rest = __lanes(), rank = 0; rest != 0; rest &= rest - 1, ++rank)
      ranks |= (lanes >> __builtin_ctz(rest) & 1) << rank;
    return ranks;
  }
};

__GRIDSAN_DEVICE coalesced_group coalesced_threads() { return {__activemask(), {0, 1}}; }

template <class Group, class Function, class... Arguments>
__GRIDSAN_DEVICE auto invoke_one_broadcast(const Group& group, Function&& function, Arguments&&... arguments)
    -> decltype(function(static_cast<Arguments&&>(arguments)...)) {
  decltype(function(static_cast<Arguments&&>(arguments)...)) result{};
  if (group.thread_rank() == 0) result = function(static_cast<Arguments&&>(arguments)...);
  return group.shfl(result, 0);
}

}  // namespace cooperative_groups
