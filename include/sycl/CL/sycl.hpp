// SYCL under its names of version 1.2.1.
#pragma once

#include "../sycl/sycl.hpp"

#ifndef CL_SYCL_LANGUAGE_VERSION
#define CL_SYCL_LANGUAGE_VERSION 121
#endif

namespace sycl {
namespace legacy {

template <class T, class Allocator = std::allocator<T>>
using vector_class = std::vector<T, Allocator>;
using string_class = std::string;
template <class Signature>
using function_class = std::function<Signature>;
using mutex_class = std::mutex;
template <class T>
using shared_ptr_class = std::shared_ptr<T>;
template <class T>
using unique_ptr_class = std::unique_ptr<T>;
template <class T>
using weak_ptr_class = std::weak_ptr<T>;
template <class T>
using hash_class = std::hash<T>;
using exception_ptr_class = std::exception_ptr;

/// Kernels are compiled when they are first launched, so there is nothing to build.
class program : public detail::OnBackend {
 public:
  explicit program(const context& owner, const std::vector<device>& = {}) : context_(owner) {}

  template <class Name>
  void compile_with_kernel_type(const std::string& = {}) {}
  template <class Name>
  void build_with_kernel_type(const std::string& = {}) {}
  void link(const std::string& = {}) {}

  template <class Name>
  kernel get_kernel() const {
    return get_kernel_bundle<bundle_state::executable>(context_).get_kernel<Name>();
  }

  context get_context() const { return context_; }
  std::vector<device> get_devices() const { return context_.get_devices(); }

 private:
  context context_;
};

}  // namespace legacy

using namespace legacy;

}  // namespace sycl

namespace cl {
namespace sycl = ::sycl;
}
