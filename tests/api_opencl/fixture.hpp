#pragma once

#include <CL/cl.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <source_location>
#include <string>
#include <string_view>
#include <vector>

#include "findings/finding.hpp"

namespace gridsan {

using Ints = std::vector<cl_int>;
using Sizes = std::array<std::size_t, 3>;

/// A context and a queue on gridsan's device. A test fails if it leaves a finding that it did not take.
class OpenclTest : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  /// What has been reported since the last call.
  static std::vector<Finding> take_findings();

  /// Takes the one finding that there must be, which is of this kind and has `words` in its message.
  static Finding expect_finding(Kind kind, std::string_view words,
                                std::source_location where = std::source_location::current());

  /// The same, for a call that has returned `actual` and should have returned `expected`.
  static Finding expect_refusal(cl_int actual, cl_int expected, std::string_view words,
                                Kind kind = Kind::api_misuse,
                                std::source_location where = std::source_location::current());

  [[nodiscard]] cl_command_queue make_queue(cl_command_queue_properties properties = 0) const;
  [[nodiscard]] cl_mem make_buffer(Ints values, cl_mem_flags flags = 0) const;
  [[nodiscard]] Ints read(cl_mem buffer) const;
  [[nodiscard]] cl_program make_program(const char* source) const;
  [[nodiscard]] cl_program build(const char* source, const char* options = "") const;
  /// The kernel `k`.
  [[nodiscard]] cl_kernel make_kernel(const char* source, const char* options = "") const;
  cl_int launch(cl_kernel kernel, std::size_t threads) const;

  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;
  cl_int code = CL_SUCCESS;  ///< For `errcode_ret`.
};

template <class T>
cl_int set_argument(cl_kernel kernel, cl_uint index, const T& value) {
  return clSetKernelArg(kernel, index, sizeof(T), &value);
}

/// The answer of a clGet…Info call, whose arguments up to the name are given.
template <class T>
T query(auto call, auto... arguments) {
  T value{};
  std::size_t size = 0;
  EXPECT_EQ(call(arguments..., sizeof(T), &value, &size), CL_SUCCESS);
  EXPECT_EQ(size, sizeof(T));
  return value;
}

std::string query_text(auto call, auto... arguments) {
  std::size_t size = 0;
  EXPECT_EQ(call(arguments..., 0, nullptr, &size), CL_SUCCESS);
  std::string text(size, '?');
  EXPECT_EQ(call(arguments..., size, text.data(), nullptr), CL_SUCCESS);
  EXPECT_TRUE(text.ends_with('\0'));
  return text.substr(0, size - 1);
}

}  // namespace gridsan
