#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "frontend/opencl/compile.hpp"
#include "profiles/device_profile.hpp"

namespace gridsan::opencl {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

inline const Target& cl30() {
  static const Target target = target_of(load_profile("generic-cl30"));
  return target;
}

inline Source source_of(const std::string& text, const std::string& options = "") {
  return {.name = "test.cl", .text = text, .options = split_options(options)};
}

inline BuildResult try_build(const std::string& text, const std::string& options = "") {
  return build(source_of(text, options), cl30());
}

/// The module of a step that must succeed, with an empty log.
inline KernelModule module_of(BuildResult result) {
  EXPECT_EQ(result.status, BuildStatus::ok);
  EXPECT_EQ(result.log, "");
  return std::move(result.module);
}

inline KernelModule built(const std::string& text, const std::string& options = "") {
  return module_of(try_build(text, options));
}

/// The log of a step that must fail.
inline std::string failure_of(BuildResult result) {
  EXPECT_EQ(result.status, BuildStatus::failed);
  return std::move(result.log);
}

}  // namespace gridsan::opencl
