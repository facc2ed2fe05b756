#pragma once

#include <CL/cl.h>

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "api/opencl/handle.hpp"
#include "api/opencl/info.hpp"

namespace gridsan::opencl {

struct Context : HandleOf<cl_context> {
  static constexpr HandleType type{
      .name = "cl_context", .invalid = CL_INVALID_CONTEXT, .kept_by_dependants = true};

  Properties<cl_context_properties> properties;
  std::function<void(const std::string&)> on_error;  ///< May be empty.
  DestructorCallbacks on_destruction;
};

/// Refuses the call unless `object`, whose context is `actual`, belongs to `expected`.
void require_context(const Object& object, const Context& actual, const Context& expected,
                     std::string_view argument);

/// A live object that belongs to `context`.
template <class T>
std::shared_ptr<T> live_in(const Context& context, typename T::Handle handle, std::string_view argument,
                           cl_int code = T::type.invalid) {
  std::shared_ptr<T> object = live<T>(handle, argument, code);
  require_context(*object, *object->context, context, argument);
  return object;
}

}  // namespace gridsan::opencl
