#pragma once

#include "../../kernel/group_functions.hpp"

#define SYCL_EXT_ONEAPI_SUB_GROUP_MASK 1

namespace sycl::ext::oneapi {

/// A bit for each work-item of a sub-group.
class sub_group_mask {
  using Bits = sycl::detail::Bits;

 public:
  static constexpr std::size_t max_bits = 64;

  class reference {
   public:
    reference(sub_group_mask& mask, id<1> place) : mask_(mask), place_(place) {}

    reference& operator=(bool value) { return mask_.set(place_, value), *this; }
    reference& operator=(const reference& other) { return *this = bool(other); }
    reference& flip() { return mask_.flip(place_), *this; }
    operator bool() const { return mask_.test(place_); }
    bool operator~() const { return !bool(*this); }

   private:
    sub_group_mask& mask_;
    id<1> place_;
  };

  sub_group_mask() = default;
  sub_group_mask(unsigned long long bits, std::uint32_t size = max_bits) : size_(size) { assign(bits); }

  std::uint32_t size() const { return size_; }
  bool test(id<1> place) const { return (bits_ & bit(place)) != 0; }
  bool operator[](id<1> place) const { return test(place); }
  reference operator[](id<1> place) { return {*this, place}; }
  bool all() const { return count() == size_; }
  bool any() const { return bits_ != 0; }
  bool none() const { return bits_ == 0; }
  std::uint32_t count() const { return __builtin_popcountl(bits_); }
  /// These give `size()` if no bit is set.
  id<1> find_low() const { return none() ? size_ : __builtin_ctzl(bits_); }
  id<1> find_high() const { return none() ? size_ : max_bits - 1 - __builtin_clzl(bits_); }

  template <class T, std::enable_if_t<std::is_integral_v<T>, int> = 0>
  void extract_bits(T& bits, id<1> place = 0) const {
    bits = static_cast<T>(place[0] < max_bits ? bits_ >> place[0] : 0);
  }

  template <class T, std::enable_if_t<std::is_integral_v<T>, int> = 0>
  void insert_bits(T bits, id<1> place = 0) {
    using Word = sycl::detail::Unsigned<sizeof(T)>;
    assign((bits_ & ~(Word(-1) * bit(place))) | Word(bits) * bit(place));
  }

  void set() { assign(~Bits()); }
  void set(id<1> place, bool value = true) { assign((bits_ & ~bit(place)) | value * bit(place)); }
  void reset() { bits_ = 0; }
  void reset(id<1> place) { set(place, false); }
  void reset_low() { reset(find_low()); }
  void reset_high() { reset(find_high()); }
  void flip() { assign(~bits_); }
  void flip(id<1> place) { assign(bits_ ^ bit(place)); }

  sub_group_mask& operator&=(const sub_group_mask& other) { return assign(bits_ & other.bits_); }
  sub_group_mask& operator|=(const sub_group_mask& other) { return assign(bits_ | other.bits_); }
  sub_group_mask& operator^=(const sub_group_mask& other) { return assign(bits_ ^ other.bits_); }
  sub_group_mask& operator<<=(std::size_t distance) { return assign(bits_ * bit(distance)); }
  sub_group_mask& operator>>=(std::size_t distance) {
    return assign(distance < max_bits ? bits_ >> distance : 0);
  }

  friend sub_group_mask operator~(sub_group_mask mask) { return mask.assign(~mask.bits_); }
  friend sub_group_mask operator&(sub_group_mask left, const sub_group_mask& right) { return left &= right; }
  friend sub_group_mask operator|(sub_group_mask left, const sub_group_mask& right) { return left |= right; }
  friend sub_group_mask operator^(sub_group_mask left, const sub_group_mask& right) { return left ^= right; }
  friend sub_group_mask operator<<(sub_group_mask mask, std::size_t distance) { return mask <<= distance; }
  friend sub_group_mask operator>>(sub_group_mask mask, std::size_t distance) { return mask >>= distance; }
  friend bool operator==(const sub_group_mask& left, const sub_group_mask& right) {
    return left.bits_ == right.bits_;
  }
  friend bool operator!=(const sub_group_mask& left, const sub_group_mask& right) { return !(left == right); }

 private:
  /// 0 past the last.
  static Bits bit(id<1> place) { return Bits(place[0] < max_bits) << place[0] % max_bits; }

  sub_group_mask& assign(Bits bits) {
    bits_ = bits & (bit(size_) - 1);
    return *this;
  }

  Bits bits_ = 0;
  std::uint32_t size_ = max_bits;
};

inline sub_group_mask group_ballot(sub_group team, bool holds = true) {
  group_barrier(team);
  return {sycl::detail::collective<sub_group, gridsan_collective_ballot, gridsan_op_add>(
              sycl::detail::Bits(holds)),
          static_cast<std::uint32_t>(team.get_max_local_range()[0])};
}

}  // namespace sycl::ext::oneapi
