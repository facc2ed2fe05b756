// Kernel IR to running code. This header is free of LLVM.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "abi/compiled_kernel.hpp"
#include "ir/kernel_module.hpp"

namespace gridsan {

class LoadedCode;

/// One kernel of a program. Its functions throw std::runtime_error, which says why it cannot be compiled.
class KernelCompiler {
 public:
  KernelCompiler(const KernelModule& module, const KernelSignature& kernel);
  ~KernelCompiler();

  [[nodiscard]] const KernelInfo& info() const { return info_; }

  /// Each variant is compiled once. Its code lives as long as this does.
  const CompiledKernel& compile(const Variant& variant);

 private:
  struct Compiled {
    CompiledKernel kernel;
    std::unique_ptr<LoadedCode> code;
  };

  KernelInfo info_;
  std::string prepared_bitcode_;
  std::map<Variant, Compiled> variants_;
};

}  // namespace gridsan
