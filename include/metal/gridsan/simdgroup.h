// The `simd_` and `quad_` functions. They act among the lanes that reach them together.
#pragma once

#include "relational.h"

namespace __gridsan {

inline uint simd_width() { return uint(__gridsan_query(gridsan_query_subgroup_size, 0)); }
inline uint simd_lane() { return uint(__gridsan_query(gridsan_query_local_index, 0)) & (simd_width() - 1); }

/// Moves a value between lanes, a word at a time. The engine keeps track of each undefined bit.
template <int Team, int What, class V>
V move_between_lanes(V value, uint operand) {
  if constexpr (Shape<V>::lanes == 3) {
    return move_between_lanes<Team, What>(metal::vec<Element<V>, 4>(value, 0), operand).xyz;
  } else if constexpr (sizeof(V) <= sizeof(Word)) {
    return from_word<V>(__gridsan_collective(Team, What, gridsan_op_or, type_code<UnsignedOfSize<sizeof(V)>>,
                                             to_word(value), operand));
  } else {
    constexpr int count = sizeof(V) / sizeof(Word);
    const auto words = as_type<Raw<Word, count>>(value);
    return as_type<V>(EachOf<count>::template generate<Raw<Word, count>>(
        [=](int index) { return move_between_lanes<Team, What>(words[index], operand); }));
  }
}

/// The runs of `Size` lanes in a SIMD-group, or with 0 the whole of it.
template <uint Size>
struct Cluster {
  static uint width() { return Size != 0 ? Size : simd_width(); }
  static uint lane() { return simd_lane() & (width() - 1); }
  static uint first() { return simd_lane() - lane(); }
  static Word all_lanes() { return ~Word(0) >> (64 - width()); }

  template <int What, int Op, class V>
  static V combine(V value) {
    if constexpr (Shape<V>::is_vector) {
      return EachOf<Shape<V>::lanes>::template generate<decltype(native(value))>(
          [=](int index) { return combine<What, Op>(Element<V>(value.__lanes[index])); });
    } else if constexpr (__is_same(V, bfloat) || __is_same(V, bool)) {
      return V(combine<What, Op>(AsNumber<V>(value)));
    } else {
      return from_word<V>(
          __gridsan_collective(gridsan_team_active_lanes, What, Op, type_code<V>, to_word(value), Size));
    }
  }

  static Word ballot(bool vote) {
    return __gridsan_collective(gridsan_team_active_lanes, gridsan_collective_ballot, gridsan_op_or,
                                gridsan_type_u32, vote, 0) >>
               first() &
           all_lanes();
  }

  template <class V>
  static V shuffle(V value, uint source) {
    return move_between_lanes<gridsan_team_active_lanes, gridsan_collective_shuffle>(value, member(source));
  }

  /// `argument` is what `source` was worked out from, which Metal wants the same in every lane.
  template <class V>
  static V uniform_shuffle(V value, uint source, ushort argument) {
    return move_between_lanes<gridsan_team_active_lanes, gridsan_collective_uniform_shuffle>(
        value, member(source) | Size << 8 | uint(argument) << 16);
  }

  /// A lane whose source lies beyond the edge keeps its own value.
  template <class V>
  static V shift(V value, int distance, ushort delta) {
    return uniform_shuffle(value, lane() + distance * (lane() + distance < width()), delta);
  }

  /// Turns each run of `period` lanes. What wraps around is taken from `filling`.
  template <class V>
  static V rotate(V value, V filling, int distance, ushort delta, uint period) {
    const uint place = lane() & (period - 1);
    return uniform_shuffle(metal::select(value, filling, place - distance >= period),
                           lane() - place + ((place + distance) & (period - 1)), delta);
  }

 private:
  static uint member(uint source) {
    constexpr uint nobody = 0xff;
    return source < width() ? first() + source : nobody;
  }
};

template <uint Size, class Bits>
class Vote {
 public:
  using vote_t = Bits;

  constexpr explicit Vote(vote_t votes = 0) : votes_(votes) {}
  constexpr explicit operator vote_t() const { return votes_; }
  bool all() const { return (~Word(votes_) & Cluster<Size>::all_lanes()) == 0; }
  bool any() const { return (votes_ & Cluster<Size>::all_lanes()) != 0; }

 private:
  vote_t votes_;
};

}  // namespace __gridsan

namespace metal {

using simd_vote = __gridsan::Vote<0, uint64_t>;
using quad_vote = __gridsan::Vote<4, ushort>;

/// What Apple's own `simd_` functions take. Programs ask, and add overloads for the rest.
template <class T>
using __is_valid_simdgroup_type =
    bool_constant<__gridsan::is_number<make_scalar_t<T>> && sizeof(make_scalar_t<T>) <= 4>;

#define OF_DATA(name, parameters, ...)               \
  template <class A, class V = __gridsan::Common<A>> \
  V name parameters {                                \
    return __VA_ARGS__;                              \
  }
#define COMBINE(Lanes, what, op, data) \
  Lanes::combine<__gridsan::gridsan_collective_##what, __gridsan::gridsan_op_##op>(data)
#define COMBINATION(Lanes, name, what, op) OF_DATA(name, (A data), COMBINE(Lanes, what, op, V(data)))

#define SHUFFLES(Lanes, name, direction, sign)                                                  \
  OF_DATA(name##_##direction, (A data, ushort delta), Lanes::shift(V(data), sign delta, delta)) \
  OF_DATA(name##_rotate_##direction, (A data, ushort delta),                                    \
          Lanes::rotate(V(data), V(data), sign delta, delta, Lanes::width()))                   \
  OF_DATA(name##_and_fill_##direction,                                                          \
          (A data, __gridsan::Given<V> filling, ushort delta, ushort modulo = Lanes::width()),  \
          Lanes::rotate(V(data), filling, sign delta, delta, modulo))

#define FUNCTIONS(Lanes, prefix)                                                                            \
  COMBINATION(Lanes, prefix##_sum, reduce, add)                                                             \
  COMBINATION(Lanes, prefix##_product, reduce, mul)                                                         \
  COMBINATION(Lanes, prefix##_min, reduce, min)                                                             \
  COMBINATION(Lanes, prefix##_max, reduce, max)                                                             \
  COMBINATION(Lanes, prefix##_and, reduce, and)                                                             \
  COMBINATION(Lanes, prefix##_or, reduce, or)                                                               \
  COMBINATION(Lanes, prefix##_xor, reduce, xor)                                                             \
  COMBINATION(Lanes, prefix##_prefix_inclusive_sum, scan_inclusive, add)                                    \
  COMBINATION(Lanes, prefix##_prefix_exclusive_sum, scan_exclusive, add)                                    \
  COMBINATION(Lanes, prefix##_prefix_inclusive_product, scan_inclusive, mul)                                \
  COMBINATION(Lanes, prefix##_prefix_exclusive_product, scan_exclusive, mul)                                \
  SHUFFLES(Lanes, prefix##_shuffle, down, +)                                                                \
  SHUFFLES(Lanes, prefix##_shuffle, up, -)                                                                  \
  OF_DATA(prefix##_shuffle, (A data, ushort lane), Lanes::shuffle(V(data), lane))                           \
  OF_DATA(prefix##_shuffle_xor, (A data, ushort mask),                                                      \
          Lanes::uniform_shuffle(V(data), Lanes::lane() ^ mask, mask))                                      \
  OF_DATA(prefix##_broadcast, (A data, ushort lane), Lanes::uniform_shuffle(V(data), lane, lane))           \
  OF_DATA(prefix##_broadcast_first, (A data), Lanes::shuffle(V(data), __builtin_ctzl(Lanes::ballot(true)))) \
  inline bool prefix##_all(bool vote) { return COMBINE(Lanes, reduce, and, vote); }                         \
  inline bool prefix##_any(bool vote) { return COMBINE(Lanes, reduce, or, vote); }                          \
  inline bool prefix##_is_first() { return COMBINE(Lanes, scan_exclusive, add, 1) == 0; }                   \
  inline bool prefix##_is_helper_thread() { return false; }                                                 \
  inline prefix##_vote prefix##_ballot(bool vote) { return prefix##_vote(Lanes::ballot(vote)); }            \
  inline prefix##_vote prefix##_active_threads_mask() { return prefix##_ballot(true); }

FUNCTIONS(__gridsan::Cluster<0>, simd)
FUNCTIONS(__gridsan::Cluster<4>, quad)

#undef FUNCTIONS
#undef SHUFFLES
#undef COMBINATION
#undef COMBINE
#undef OF_DATA

}  // namespace metal

// The builtins of Apple's compiler, which programs call to add overloads of their own.
inline ushort __metal_get_simdgroup_size(ushort) { return ushort(__gridsan::simd_width()); }
inline ushort __metal_get_thread_index_in_simdgroup(ushort) { return ushort(__gridsan::simd_lane()); }

#define COMPILER_BUILTIN(name)                  \
  template <class V, class... Rest>             \
  V __metal_simd_##name(V data, Rest... rest) { \
    return metal::simd_##name(data, rest...);   \
  }
COMPILER_BUILTIN(and)
COMPILER_BUILTIN(broadcast)
COMPILER_BUILTIN(broadcast_first)
COMPILER_BUILTIN(max)
COMPILER_BUILTIN(min)
COMPILER_BUILTIN(or)
COMPILER_BUILTIN(prefix_exclusive_product)
COMPILER_BUILTIN(prefix_exclusive_sum)
COMPILER_BUILTIN(prefix_inclusive_product)
COMPILER_BUILTIN(prefix_inclusive_sum)
COMPILER_BUILTIN(product)
COMPILER_BUILTIN(shuffle)
COMPILER_BUILTIN(shuffle_and_fill_down)
COMPILER_BUILTIN(shuffle_and_fill_up)
COMPILER_BUILTIN(shuffle_down)
COMPILER_BUILTIN(shuffle_rotate_down)
COMPILER_BUILTIN(shuffle_rotate_up)
COMPILER_BUILTIN(shuffle_up)
COMPILER_BUILTIN(shuffle_xor)
COMPILER_BUILTIN(sum)
COMPILER_BUILTIN(xor)
#undef COMPILER_BUILTIN
