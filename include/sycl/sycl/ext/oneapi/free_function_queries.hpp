// Where the calling work-item is, for a function that is not handed its `nd_item`.
#pragma once

#include "../../kernel/nd_item.hpp"

#define SYCL_EXT_ONEAPI_FREE_FUNCTION_QUERIES 1

namespace sycl::ext::oneapi {
namespace this_work_item {

template <int Dimensions>
nd_item<Dimensions> get_nd_item() {
  return {};
}

template <int Dimensions>
group<Dimensions> get_work_group() {
  return {};
}

inline sub_group get_sub_group() { return {}; }

}  // namespace this_work_item

/// Their earlier names.
namespace experimental {

template <int Dimensions>
nd_item<Dimensions> this_nd_item() {
  return this_work_item::get_nd_item<Dimensions>();
}

template <int Dimensions>
group<Dimensions> this_group() {
  return this_work_item::get_work_group<Dimensions>();
}

inline sub_group this_sub_group() { return this_work_item::get_sub_group(); }

}  // namespace experimental
}  // namespace sycl::ext::oneapi
