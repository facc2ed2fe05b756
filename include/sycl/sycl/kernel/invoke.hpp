// Makes a launch of each way to invoke a kernel.
#pragma once

#include <tuple>

#include "../detail/commands.hpp"
#include "closures.hpp"

namespace sycl::detail {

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

template <class Name, class Kernel, int Dimensions, class Closure>
void launch_groups(Commands commands, const nd_range<Dimensions>& shape, const Closure& closure) {
  commands.launch<Name, Kernel, KernelForm::nd_range, Dimensions>(
      shape_of(shape.get_global_range(), shape.get_local_range(), shape.get_offset()), closure);
}

template <class Name, class Kernel, int Dimensions, class Body, class... Reductions>
void launch_reducing(Commands commands, const nd_range<Dimensions>& shape, const Body& body,
                     const Reductions&... reductions) {
  // An empty launch may have groups of no size.
  const bool has_size = shape.get_local_range().size() != 0;
  ReducingClosure<Body, Reductions...> closure{reductions..., body,
                                               has_size ? shape.get_group_range().size() : 0};
  (static_cast<Reductions&>(closure).reserve(commands, closure.groups), ...);
  launch_groups<Name, Kernel>(commands, shape, closure);

  closure.concludes = true;
  const range<Dimensions> one_group = has_size ? shape.get_local_range() : all_ones<Dimensions>();
  launch_groups<Name, Kernel>(commands, nd_range(one_group, one_group), closure);
}

template <class Name, int Dimensions, class Kernel, class... Reductions>
void reduce_over(Commands commands, const nd_range<Dimensions>& shape, const Kernel& kernel,
                 const Reductions&... reductions) {
  const NdRangeClosure<Kernel, Dimensions, typename Reductions::Reducer...> body{{kernel}};
  launch_reducing<Name, Kernel>(commands, shape, body, reductions...);
}

/// Reductions need whole groups, so the range is rounded up.
template <class Name, int Dimensions, class Kernel, class... Reductions>
void reduce_over(Commands commands, const range<Dimensions>& sizes, const Kernel& kernel,
                 const Reductions&... reductions) {
  const PaddedRangeClosure<Kernel, Dimensions, typename Reductions::Reducer...> body{{kernel}, sizes};
  const range<Dimensions> local = group_within(sizes, usual_group_size);
  launch_reducing<Name, Kernel>(commands, nd_range((sizes + local - 1) / local * local, local), body,
                                reductions...);
}

/// A program passes the kernel after its reductions.
template <class Name, class Space, std::size_t... Indices, class... Rest>
void reduce_with_last(Commands commands, const Space& space, std::index_sequence<Indices...>,
                      const Rest&... rest) {
  const std::tuple<const Rest&...> all(rest...);
  reduce_over<Name>(
      commands, space, std::get<sizeof...(Indices)>(all),
      Numbered<Indices, std::tuple_element_t<Indices, std::tuple<Rest...>>>{std::get<Indices>(all)}...);
}

/// No overload of a handler's has both an offset and reductions.
template <class Name, int Dimensions, class... Rest>
void parallel_for(Commands commands, range<Dimensions> sizes, id<Dimensions> offset, const Rest&... rest) {
  if constexpr (sizeof...(Rest) == 1)
    (commands.launch<Name, Rest, KernelForm::range, Dimensions>(
         shape_of(sizes, all_ones<Dimensions>(), offset), RangeClosure<Rest, Dimensions>{{rest}}),
     ...);
  else
    reduce_with_last<Name>(commands, sizes, std::make_index_sequence<sizeof...(Rest) - 1>(), rest...);
}

template <class Name, int Dimensions, class... Rest>
void parallel_for(Commands commands, nd_range<Dimensions> shape, const Rest&... rest) {
  if constexpr (sizeof...(Rest) == 1)
    (launch_groups<Name, Rest>(commands, shape, NdRangeClosure<Rest, Dimensions>{{rest}}), ...);
  else
    reduce_with_last<Name>(commands, shape, std::make_index_sequence<sizeof...(Rest) - 1>(), rest...);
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
  launch_groups<Name, Kernel>(commands, nd_range(groups * local, local),
                              WorkGroupClosure<Kernel, Dimensions>{{kernel}});
}

}  // namespace sycl::detail
