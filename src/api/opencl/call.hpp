// The boundary between the host program and gridsan: every entry point runs inside `api_call`.
#pragma once

#include <CL/cl.h>

#include <functional>
#include <string_view>
#include <type_traits>

#include "api/common/boundary.hpp"
#include "api/opencl/error.hpp"

namespace gridsan::opencl {

/// Runs an entry point's body. A refusal becomes a finding at the caller's line, and an error code.
/// `name` must be a literal.
cl_int api_call(const char* name, const std::function<void()>& body) noexcept;

/// The same for an entry point that returns a handle or a pointer, and its code through `errcode_ret`.
template <class Body>
auto api_create(const char* name, cl_int* errcode_ret, const Body& body) noexcept {
  decltype(body()) result = nullptr;
  cl_int code = api_call(name, [&] { result = body(); });
  if (std::is_same_v<decltype(result), cl_mem> && code == CL_OUT_OF_HOST_MEMORY)
    code = CL_MEM_OBJECT_ALLOCATION_FAILURE;
  if (errcode_ret != nullptr) *errcode_ret = code;
  return result;
}

/// Reports a misuse for which the API has no error code, so the call goes ahead.
void report(const Misuse& misuse, std::string_view call, const LazyLocation& caller);

/// Stores `value` where the program asked for it, if it did.
template <class T>
void give(T* out, std::type_identity_t<T> value) {
  if (out != nullptr) *out = value;
}

}  // namespace gridsan::opencl
