// The kernel's side of a reduction. Each work-item keeps totals of its own, which its group combines once
// the user's kernel returns. An array under an operator that the engine has is instead totalled by atomics,
// as each work-item touches little of it. Either way a group leaves its totals in scratch memory, and nothing
// orders one group with another, so no race between the user's accesses is hidden.
#pragma once

#include "collectives.hpp"
#include "span.hpp"

namespace sycl {
namespace detail {

/// A total under an operation that has no identity, which may be of nothing yet.
template <class T>
struct Partial {
  Partial() = default;
  Partial(const T& first) : is_set(true) { room.set(first); }

  Room<T> room{};
  bool is_set = false;
};

template <class Operation>
struct OnPartials {
  template <class T>
  Partial<T> operator()(const Partial<T>& left, const Partial<T>& right) const {
    if (!left.is_set) return right;
    if (!right.is_set) return left;
    return T(operation(left.room.get(), right.room.get()));
  }

  Operation operation;
};

/// The shorthands for `combine`, each of which goes with one operation.
template <class Self, class T, class Operation>
class Shorthands {
 public:
  using value_type = T;
  using binary_operation = Operation;

#define __GRIDSAN_SHORTHAND(op, name)                                                    \
  Self& operator op(const T& partial) {                                                  \
    static_assert(is_of_kind<name, Operation, T> || is_of_kind<std::name, Operation, T>, \
                  "`" #op "` is for a reduction by `" #name "`");                        \
    return static_cast<Self*>(this)->combine(partial);                                   \
  }
  __GRIDSAN_SHORTHAND(+=, plus)
  __GRIDSAN_SHORTHAND(*=, multiplies)
  __GRIDSAN_SHORTHAND(&=, bit_and)
  __GRIDSAN_SHORTHAND(|=, bit_or)
  __GRIDSAN_SHORTHAND(^=, bit_xor)
#undef __GRIDSAN_SHORTHAND

  Self& operator++() { return *this += T(1); }
  void operator++(int) { *this += T(1); }
};

/// One element of a reducer for an array.
template <class T, class Operation, class Reduction>
class ElementReducer : public Shorthands<ElementReducer<T, Operation, Reduction>, T, Operation> {
 public:
  static constexpr int dimensions = 0;

  ElementReducer(const Reduction& reduction, Room<typename Reduction::Total>& total)
      : reduction_(reduction), total_(total) {}

  T identity() const { return reduction_.identity; }

  ElementReducer& combine(const T& partial) {
    if constexpr (Reduction::uses_atomics)
      __gridsan_atomic(&total_, operator_code<Operation, T>, type_code<T>, to_bits(partial), 0,
                       gridsan_order_relaxed, gridsan_order_relaxed, gridsan_scope_device);
    else
      total_.set(reduction_.combined(total_.get(), partial));
    return *this;
  }

 private:
  const Reduction& reduction_;
  Room<typename Reduction::Total>& total_;
};

template <class Body, class... Reducers>
void accumulate(const Body& body, Reducers&&... reducers) {
  body(reducers...);
  (reducers.leave_totals(), ...);
}

}  // namespace detail

template <class T, class Operation, int Dimensions, class Reduction>
class reducer : public detail::Shorthands<reducer<T, Operation, Dimensions, Reduction>, T, Operation> {
  static constexpr std::size_t count = Reduction::count;
  using Total = detail::Room<typename Reduction::Total>;

 public:
  static constexpr int dimensions = Dimensions;

  /// For the library: a program is given its reducers.
  explicit reducer(const Reduction& reduction) : reduction_(reduction) {
    if constexpr (Reduction::uses_atomics) {
      const group<3> team;
      for (std::size_t index = team.get_local_linear_id(); index < count;
           index += team.get_local_linear_range())
        group_totals()[index].set(reduction.identity);
      __gridsan_barrier(gridsan_team_group, gridsan_fence_global, gridsan_scope_group);
    } else {
      detail::for_each_index<count>([&](std::size_t index) { own_totals_[index].set(reduction.identity); });
    }
  }
  reducer(const reducer&) = delete;
  reducer& operator=(const reducer&) = delete;

  T identity() const { return reduction_.identity; }

  reducer& combine(const T& partial) {
    static_assert(Dimensions == 0, "subscript the reducer of an array first");
    own_totals_[0].set(reduction_.combined(own_totals_[0].get(), partial));
    return *this;
  }

  detail::ElementReducer<T, Operation, Reduction> operator[](std::size_t index) {
    static_assert(Dimensions == 1, "only the reducer of an array has elements");
    return {reduction_,
            detail::element_at(Reduction::uses_atomics ? group_totals() : own_totals_, index, count)};
  }

 private:
  template <class Body, class... Reducers>
  friend void detail::accumulate(const Body&, Reducers&&...);

  Total* group_totals() const { return reduction_.totals + group<3>().get_group_linear_id() * count; }

  void leave_totals() const {
    if constexpr (!Reduction::uses_atomics) {
      for (std::size_t index = 0; index < count; ++index) {
        const auto total =
            detail::reduce<group<3>>(own_totals_[count == 1 ? 0 : index].get(), reduction_.operation);
        if (group<3>().leader()) group_totals()[index].set(total);
      }
    }
  }

  const Reduction& reduction_;
  Total own_totals_[Reduction::uses_atomics ? 1 : count];
};

}  // namespace sycl
