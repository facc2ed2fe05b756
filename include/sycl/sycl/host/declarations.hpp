// The host's classes, with their default arguments, for headers that need only their names.
#pragma once

#include <memory>
#include <type_traits>

#include "access.hpp"

namespace sycl {

class context;
class device;
class event;
class handler;
class kernel;
class platform;
class property_list;
class queue;

template <class T>
using buffer_allocator = std::allocator<T>;

template <class T, int Dimensions = 1, class Allocator = buffer_allocator<std::remove_const_t<T>>>
class buffer;

template <class T, int Dimensions = 1,
          access_mode Mode = (std::is_const_v<T> ? access_mode::read : access_mode::read_write),
          target Target = target::device, access::placeholder IsPlaceholder = access::placeholder::false_t>
class accessor;

template <class T, int Dimensions = 1>
class local_accessor;

template <class T, int Dimensions = 1,
          access_mode Mode = (std::is_const_v<T> ? access_mode::read : access_mode::read_write)>
class host_accessor;

}  // namespace sycl
