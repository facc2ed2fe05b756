// What each work-item of a launch runs: it builds the argument, and calls the user's function object. These
// are named classes, as the front end takes the members of a lambda for the user's.
#pragma once

#include "../host/kernel_handler.hpp"
#include "hierarchical.hpp"
#include "nd_item.hpp"
#include "reducer.hpp"

namespace sycl::detail {

struct NoHandler {};

/// The user's kernel, and the `kernel_handler` that it may take after `Arguments`.
template <class Kernel, class... Arguments>
struct Call {
  static constexpr bool is_const = std::is_invocable_v<const Kernel&, Arguments&...>;
  static constexpr bool takes_handler = !is_const && !std::is_invocable_v<Kernel&, Arguments&...>;

  void operator()(Arguments&... arguments) const {
    if constexpr (is_const) {
      kernel(arguments...);
    } else if constexpr (takes_handler) {
      kernel(arguments..., handler);
    } else {
      Kernel own = kernel;
      own(arguments...);
    }
  }

  Kernel kernel;
  std::conditional_t<takes_handler, kernel_handler, NoHandler> handler{};
};

template <class Result, class Class, class First, class... Rest>
std::decay_t<First> first_parameter(Result (Class::*)(First, Rest...) const);

/// What a kernel over a range is given. An id will do unless it takes an item, or may: a kernel that never
/// asks for the launch's size can be checked for incomplete coverage.
template <class Kernel, int Dimensions, class = void>
struct RangeArgument {
  using Type = item<Dimensions>;
};

template <class Kernel, int Dimensions>
struct RangeArgument<
    Kernel, Dimensions,
    std::enable_if_t<std::is_convertible_v<id<Dimensions>, decltype(first_parameter(&Kernel::operator()))>>> {
  using Type = id<Dimensions>;
};

template <class Kernel, int Dimensions>
struct RangeClosure {
  using Argument = typename RangeArgument<Kernel, Dimensions>::Type;

  void operator()() const {
    const nd_item<Dimensions> here;
    if constexpr (std::is_same_v<Argument, id<Dimensions>>) {
      Argument place = here.get_global_id();
      call(place);
    } else {
      Argument place(here.get_global_id(), here.get_global_range(), here.get_offset());
      call(place);
    }
  }

  Call<Kernel, Argument> call;
};

/// For a launch that is rounded up to whole groups.
template <class Kernel, int Dimensions, class... Reducers>
struct PaddedRangeClosure {
  void operator()(Reducers&... reducers) const {
    item<Dimensions> place(nd_item<Dimensions>().get_global_id(), range, {});
    const id<Dimensions> is_inside = place.get_id() < id(range);
    if (sycl::range<Dimensions>(is_inside).size() != 0) call(place, reducers...);
  }

  Call<Kernel, item<Dimensions>, Reducers...> call;
  sycl::range<Dimensions> range;
};

template <class Kernel, int Dimensions, class... Reducers>
struct NdRangeClosure {
  void operator()(Reducers&... reducers) const {
    nd_item<Dimensions> place;
    call(place, reducers...);
  }

  Call<Kernel, nd_item<Dimensions>, Reducers...> call;
};

template <class Kernel, int Dimensions>
struct WorkGroupClosure {
  void operator()() const {
    __gridsan_work_group_scope();
    group<Dimensions> team;
    call(team);
  }

  Call<Kernel, group<Dimensions>> call;
};

/// Lets a class have two reductions of one type as bases.
template <std::size_t Index, class Reduction>
struct Numbered : Reduction {};

/// It is launched twice: the first leaves totals for each of `groups`, and the second combines those.
template <class Body, class... Reductions>
struct ReducingClosure : Reductions... {
  void operator()() const {
    if (concludes)
      (Reductions::conclude(groups), ...);
    else
      detail::accumulate(body, typename Reductions::Reducer(static_cast<const Reductions&>(*this))...);
  }

  Body body;
  std::size_t groups;
  bool concludes = false;
};

}  // namespace sycl::detail
