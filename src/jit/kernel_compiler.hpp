// Kernel IR to running code. This header is free of LLVM.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "abi/compiled_kernel.hpp"
#include "ir/kernel_module.hpp"

namespace gridsan {

class LoadedCode;

/// A variable, and after it those that its initialiser can reach. Empty if the program has no such variable.
/// Throws std::runtime_error.
std::vector<ProgramVariable> find_variable(const KernelModule& module, const std::string& symbol);

/// One kernel of a program. Its functions throw std::runtime_error, which says why it cannot be compiled.
class KernelCompiler {
 public:
  KernelCompiler(const KernelModule& module, const KernelSignature& kernel, const CodeRules& rules);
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
