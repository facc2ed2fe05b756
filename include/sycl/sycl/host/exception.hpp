// Errors, synchronous and asynchronous.
#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <system_error>
#include <vector>

#include "declarations.hpp"

namespace sycl {

enum class errc {
  success,
  runtime,
  kernel,
  accessor,
  nd_range,
  event,
  kernel_argument,
  build,
  invalid,
  memory_allocation,
  platform,
  profiling,
  feature_not_supported,
  kernel_not_supported,
  backend_mismatch,
};

const std::error_category& sycl_category() noexcept;
std::error_code make_error_code(errc code) noexcept;

}  // namespace sycl

template <>
struct std::is_error_code_enum<sycl::errc> : std::true_type {};

namespace sycl {

class exception : public virtual std::exception {
 public:
  exception(std::error_code code, const std::string& what = {});
  exception(int value, const std::error_category& category, const std::string& what = {});
  exception(const context& owner, std::error_code code, const std::string& what = {});
  exception(const context& owner, int value, const std::error_category& category,
            const std::string& what = {});
  ~exception() override;

  const std::error_code& code() const noexcept { return code_; }
  const std::error_category& category() const noexcept { return code_.category(); }
  const char* what() const noexcept override;
  bool has_context() const noexcept { return context_ != nullptr; }
  context get_context() const;
  int get_cl_code() const noexcept { return -code_.value(); }

 private:
  std::error_code code_;
  std::shared_ptr<const std::string> what_;
  std::shared_ptr<const context> context_;
};

class exception_list {
 public:
  using value_type = std::exception_ptr;
  using reference = value_type&;
  using const_reference = const value_type&;
  using size_type = std::size_t;
  using iterator = std::vector<std::exception_ptr>::const_iterator;
  using const_iterator = iterator;

  exception_list() = default;
  explicit exception_list(std::vector<std::exception_ptr> errors) : errors_(std::move(errors)) {}

  size_type size() const { return errors_.size(); }
  iterator begin() const { return errors_.begin(); }
  iterator end() const { return errors_.end(); }

 private:
  std::vector<std::exception_ptr> errors_;
};

using async_handler = std::function<void(exception_list)>;

/// What only <CL/sycl.hpp> brings into `sycl`, since some of these names are also those of `std`.
namespace legacy {

#define __GRIDSAN_ERROR(name, base)                                            \
  class name : public base {                                                   \
   public:                                                                     \
    using base::base;                                                          \
    name(const std::string& what = {}, int = 0) : base(errc::runtime, what) {} \
  };
__GRIDSAN_ERROR(runtime_error, exception)
__GRIDSAN_ERROR(kernel_error, runtime_error)
__GRIDSAN_ERROR(accessor_error, runtime_error)
__GRIDSAN_ERROR(nd_range_error, runtime_error)
__GRIDSAN_ERROR(event_error, runtime_error)
__GRIDSAN_ERROR(invalid_parameter_error, runtime_error)
__GRIDSAN_ERROR(device_error, exception)
__GRIDSAN_ERROR(compile_program_error, device_error)
__GRIDSAN_ERROR(link_program_error, device_error)
__GRIDSAN_ERROR(invalid_object_error, device_error)
__GRIDSAN_ERROR(memory_allocation_error, device_error)
__GRIDSAN_ERROR(platform_error, device_error)
__GRIDSAN_ERROR(profiling_error, device_error)
__GRIDSAN_ERROR(feature_not_supported, device_error)
#undef __GRIDSAN_ERROR

}  // namespace legacy

namespace detail {

/// Reports a call that the standard forbids, and throws.
[[noreturn]] void refuse(const char* call, errc code, const char* message);

}  // namespace detail
}  // namespace sycl
