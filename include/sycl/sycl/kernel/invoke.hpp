// Makes a launch of each way to invoke a kernel: the closure that builds a work-item's argument, and calls
// the user's function object with it.
#pragma once

#include <tuple>

#include "../detail/commands.hpp"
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

template <int Dimensions>
Shape shape_of(const range<Dimensions>& global, const range<Dimensions>& local,
               const id<Dimensions>& offset) {
  Shape shape;
  for (int dimension = 0; dimension < Dimensions; ++dimension) {
    shape.global[dimension] = global[dimension];
    shape.local[dimension] = local[dimension];
    shape.offset[dimension] = offset[dimension];
  }
  return shape;
}

template <int Dimensions>
constexpr range<Dimensions> all_ones() {
  return range<Dimensions>() + 1;
}

/// The shape of a group of at most `items` that fits into `sizes`, filled from the last dimension.
template <int Dimensions>
range<Dimensions> group_within(const range<Dimensions>& sizes, std::size_t items) {
  range<Dimensions> local = all_ones<Dimensions>();
  for (int dimension = Dimensions - 1; dimension >= 0; --dimension) {
    while (local[dimension] < sizes[dimension] && local.size() < items) local[dimension] *= 2;
  }
  return local;
}

/// The size of a group where the program leaves it open. Every device takes it.
inline constexpr std::size_t usual_group_size = 64;

/// Launches twice: the first leaves a total for each group, and the second, of one group, combines those.
/// `body` takes a reducer for each of `reductions`.
template <class Name, class Kernel, int Dimensions, class Body, class... Reductions>
void launch_reducing(Commands commands, const nd_range<Dimensions>& shape, const Body& body,
                     Reductions... reductions) {
  const range<Dimensions> local = shape.get_local_range();
  const std::size_t groups = local.size() == 0 ? 0 : (shape.get_global_range() / local).size();
  (reductions.reserve(commands, groups), ...);
  const auto closure_for = [&](bool is_second) {
    return [=] {
      if (is_second)
        (reductions.conclude(groups), ...);
      else
        accumulate(body, typename Reductions::Reducer(reductions)...);
    };
  };
  const auto launch = [&](const Shape& of, bool is_second) {
    commands.launch<Name, Kernel, KernelForm::nd_range, Dimensions>(of, closure_for(is_second));
  };
  launch(shape_of(shape.get_global_range(), local, shape.get_offset()), false);
  const range<Dimensions> one_group = local.size() == 0 ? all_ones<Dimensions>() : local;
  launch(shape_of(one_group, one_group, {}), true);
}

template <class Name, int Dimensions, class Kernel, class... Reductions>
void launch_over(Commands commands, const nd_range<Dimensions>& shape, const Kernel& kernel,
                 const Reductions&... reductions) {
  const auto body = [call = Call<Kernel, nd_item<Dimensions>, typename Reductions::Reducer...>{kernel}](
                        typename Reductions::Reducer&... reducers) {
    nd_item<Dimensions> place;
    call(place, reducers...);
  };
  if constexpr (sizeof...(Reductions) == 0)
    commands.launch<Name, Kernel, KernelForm::nd_range, Dimensions>(
        shape_of(shape.get_global_range(), shape.get_local_range(), shape.get_offset()), body);
  else
    launch_reducing<Name, Kernel>(commands, shape, body, reductions...);
}

template <class Name, int Dimensions, class Kernel>
void launch_over(Commands commands, const item<Dimensions>& whole, const Kernel& kernel) {
  using Argument = typename RangeArgument<Kernel, Dimensions>::Type;
  commands.launch<Name, Kernel, KernelForm::range, Dimensions>(
      shape_of(whole.get_range(), all_ones<Dimensions>(), whole.get_offset()),
      [call = Call<Kernel, Argument>{kernel}] {
        const nd_item<Dimensions> here;
        if constexpr (std::is_same_v<Argument, id<Dimensions>>) {
          Argument place = here.get_global_id();
          call(place);
        } else {
          Argument place(here.get_global_id(), here.get_global_range(), here.get_offset());
          call(place);
        }
      });
}

/// Reductions need whole groups, so the range is rounded up. The work-items beyond it add nothing.
template <class Name, int Dimensions, class Kernel, class First, class... Rest>
void launch_over(Commands commands, const item<Dimensions>& whole, const Kernel& kernel, const First& first,
                 const Rest&... rest) {
  const range<Dimensions> sizes = whole.get_range();
  const id<Dimensions> offset = whole.get_offset();
  const range<Dimensions> local = group_within(sizes, usual_group_size);
  const auto body =
      [sizes, offset,
       call = Call<Kernel, item<Dimensions>, typename First::Reducer, typename Rest::Reducer...>{kernel}](
          auto&... reducers) {
        item<Dimensions> place(nd_item<Dimensions>().get_global_id(), sizes, offset);
        if ((place.get_id() < offset + id(sizes)) == id(all_ones<Dimensions>())) call(place, reducers...);
      };
  launch_reducing<Name, Kernel>(commands, nd_range((sizes + local - 1) / local * local, local, offset), body,
                                first, rest...);
}

/// A program passes the kernel after its reductions.
template <class Name, class Space, class... Rest, std::size_t... Reductions>
void launch_with_last(Commands commands, const Space& space, std::index_sequence<Reductions...>,
                      const Rest&... rest) {
  const std::tuple<const Rest&...> all(rest...);
  launch_over<Name>(commands, space, std::get<sizeof...(Reductions)>(all), std::get<Reductions>(all)...);
}

template <class Name, int Dimensions, class... Rest>
void parallel_for(Commands commands, range<Dimensions> sizes, id<Dimensions> offset, const Rest&... rest) {
  const item<Dimensions> whole(offset, sizes, offset);
  if constexpr (sizeof...(Rest) == 1)
    launch_over<Name>(commands, whole, rest...);
  else
    launch_with_last<Name>(commands, whole, std::make_index_sequence<sizeof...(Rest) - 1>(), rest...);
}

template <class Name, int Dimensions, class... Rest>
void parallel_for(Commands commands, nd_range<Dimensions> shape, const Rest&... rest) {
  if constexpr (sizeof...(Rest) == 1)
    launch_over<Name>(commands, shape, rest...);
  else
    launch_with_last<Name>(commands, shape, std::make_index_sequence<sizeof...(Rest) - 1>(), rest...);
}

template <class Name, class Kernel>
void single_task(Commands commands, const Kernel& kernel) {
  commands.launch<Name, Kernel, KernelForm::single_task, 1>(Shape(), Call<Kernel>{kernel});
}

template <class Name, int Dimensions, class Kernel>
void parallel_for_work_group(Commands commands, range<Dimensions> groups, const range<Dimensions>* group_size,
                             const Kernel& kernel) {
  // Items of a logical range that one work-item runs cannot race, so the choice spreads over each dimension.
  constexpr std::size_t usual_side = Dimensions == 1 ? usual_group_size : Dimensions == 2 ? 8 : 4;
  const range<Dimensions> local = group_size != nullptr ? *group_size : all_ones<Dimensions>() * usual_side;
  commands.launch<Name, Kernel, KernelForm::nd_range, Dimensions>(
      shape_of(groups * local, local, {}), [call = Call<Kernel, group<Dimensions>>{kernel}] {
        __gridsan_work_group_scope();
        group<Dimensions> team;
        call(team);
      });
}

}  // namespace sycl::detail
