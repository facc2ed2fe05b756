// The device code that a program's objects register as they are loaded. It is compiled when first needed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "api/cuda/call.hpp"

namespace gridsan::cuda {

struct Kernel {
  std::shared_ptr<Program> program;
  std::size_t index = 0;
  std::optional<std::uint64_t> dynamic_shared_limit;  ///< If the program has set one.

  [[nodiscard]] const KernelSignature& signature() const { return program->module().kernels.at(index); }
};

/// By the address of the host's stand-in for it. These refuse any other address.
Kernel find_kernel(const void* function);
Memory find_variable(const void* symbol);

void set_dynamic_shared_limit(const void* function, std::uint64_t bytes);

}  // namespace gridsan::cuda
