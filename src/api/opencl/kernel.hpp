#pragma once

#include <CL/cl.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "api/opencl/memory.hpp"
#include "api/opencl/program.hpp"

namespace gridsan::opencl {

struct LocalBytes {
  std::uint64_t size;
};

struct SvmPointer {
  const void* pointer;  ///< Also the null of a buffer parameter.
};

/// A kernel does not retain what it is given, so handles are looked up again at each launch.
using ArgumentValue =
    std::variant<std::monostate, std::vector<std::byte>, LocalBytes, SvmPointer, cl_mem, cl_sampler>;

struct Kernel : HandleOf<cl_kernel> {
  static constexpr HandleType type{.name = "cl_kernel", .invalid = CL_INVALID_KERNEL};

  std::shared_ptr<Context> context;
  std::shared_ptr<ProgramObject> program;
  std::shared_ptr<const bool> attachment;
  std::shared_ptr<Program> executable;
  std::size_t index = 0;
  Guarded<std::vector<ArgumentValue>> arguments;

  [[nodiscard]] const KernelSignature& signature() const { return executable->module().kernels.at(index); }

  /// Refuses an index that it has no parameter for.
  [[nodiscard]] const Parameter& parameter(cl_uint argument) const;
  /// "argument 1 (`global int *out`) of kernel `fill`"
  [[nodiscard]] std::string describe_argument(cl_uint argument) const;
  /// Points at the parameter's declaration.
  [[nodiscard]] Mention declaration(cl_uint argument) const;
};

/// The memory object behind `handle`. Refuses one that does not suit the parameter.
std::shared_ptr<MemObject> memory_argument(const Kernel& kernel, cl_uint argument, cl_mem handle);

}  // namespace gridsan::opencl
