// The program's kernels. Those of a source are loaded when one of them is first needed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>

#include "api/sycl/call.hpp"
#include "frontend/sycl/compile.hpp"

namespace sycl {
class device;
}

namespace sycl::detail {

struct LoadedKernel {
  std::shared_ptr<gridsan::Program> program;
  std::size_t index = 0;
  gridsan::sycl::KernelTraits traits;

  [[nodiscard]] const gridsan::KernelSignature& signature() const { return program->module().kernels[index]; }
};

/// `copies` is as in gridsan::sycl::Aliasing. The result lasts for good. Throws std::runtime_error.
const LoadedKernel& load_kernel(const void* entry, const std::map<std::uint32_t, std::uint32_t>& copies = {});

/// What the kernel's attributes ask for and the device lacks.
std::optional<Misuse> incompatibility(const LoadedKernel& kernel, const device& target);

}  // namespace sycl::detail
