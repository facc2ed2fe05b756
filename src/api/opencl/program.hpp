#pragma once

#include <CL/cl.h>

#include <cstdint>
#include <memory>
#include <string>

#include "api/opencl/binary.hpp"
#include "api/opencl/context.hpp"
#include "runtime/program.hpp"

namespace gridsan::opencl {

/// What the latest build, compile or link left.
struct Build {
  cl_build_status status = CL_BUILD_NONE;
  std::string options;
  std::string log;
  std::shared_ptr<const Binary> binary;
  std::shared_ptr<Program> executable;
  std::uint64_t global_variable_bytes = 0;
  LazyLocation caller;
};

struct ProgramObject : HandleOf<cl_program> {
  static constexpr HandleType type{
      .name = "cl_program", .invalid = CL_INVALID_PROGRAM, .kept_by_dependants = true};
  enum class Origin : std::uint8_t { source, binary, link };

  std::shared_ptr<Context> context;
  Origin origin = Origin::source;
  std::string name;  ///< Of its source, in diagnostics.
  std::string source;
  Guarded<Build> build;
  /// Each kernel made from it holds a copy, which keeps it from being built again.
  std::shared_ptr<const bool> attachment = std::make_shared<const bool>();
  DestructorCallbacks on_destruction;
};

/// Refuses a program that has none.
std::shared_ptr<Program> require_executable(const ProgramObject& program);

/// The names of the kernels, in order.
std::vector<std::string> kernel_names(const Program& executable);

}  // namespace gridsan::opencl
